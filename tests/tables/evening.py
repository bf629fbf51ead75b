"""A live table on a real store, with no sockets. The tests decide when a write goes through."""

import asyncio
import json

from sqlalchemy.exc import OperationalError

from app.store.database.writer import Writer
from app.tables.live.cache import TableCache
from app.tables.live.viewers import Viewer
from tests.support.server import PATIENCE
from tests.tables.quiz import OPTIONS


class Ear(list):
    hung_up = False

    def write(self, frame):
        self.append(json.loads(frame))

    def hang_up(self):
        self.hung_up = True

    def kinds(self):
        return [frame.get("code", frame["type"]) for frame in self]


class Evening:
    """Ada, Bob and a bot, in a match of Quiz that Ada leads."""

    async def begin(self, store, cache=None):
        self.store, self.cache = store, cache or TableCache(store.log, pace=1)
        self.ada, _ = await store.players.create("Ada")
        self.bob, _ = await store.players.create("Bob")
        self.table = await self.cache.create(self.ada, "quiz", 3, {}, first=0)
        await self.table.sit(self.bob)
        await self.table.add_bot(self.ada, "random")
        self.match = await self.table.start(self.ada)
        self.host = self.watch(self.ada)
        self.prompt = 0

    def watch(self, player=None, reading=False):
        viewer = Viewer(Ear(), player and player.id, reading)
        self.table.join(viewer)
        return viewer

    def send(self, option):
        self.prompt += 1
        self.table.play(self.host, f"1.0.{self.prompt}", OPTIONS[option], None)

    async def choose(self, option):
        heard = len(self.host.line)
        self.send(option)
        await until(lambda: len(self.host.line) > heard)

    def hold_writes(self):
        held, submit = [], self.store.writer.submit
        self.store.writer.submit = lambda write: (held.append if write.entries else submit)(write)
        return held

    def allow_writes(self, held=()):
        del self.store.writer.submit
        for write in held:
            self.store.writer.submit(write)

    def fail_commits(self, times, stored=False):
        """The next commits of entries end in an error: before they are stored, or after."""
        writer, left = self.store.writer, [times]

        def commit(group):
            fails = left[0] and any(write.entries for write in group)
            left[0] -= bool(fails)
            if stored or not fails:
                Writer._commit(writer, group)
            if fails:
                raise OperationalError("COMMIT", None, OSError("the connection was lost"))

        writer._commit = commit

    async def load_again(self):
        self.cache.close()
        self.table = await self.cache.table(self.table.code)

    async def fresh_state(self, player):
        viewer = self.watch(player)
        await until(lambda: viewer.line)
        return viewer.line[0]


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.001)


def hand(state):
    return state["view"]["zones"]["hand0"]["cards"]


async def settled(table):
    await until(lambda: not table._queue.held)
