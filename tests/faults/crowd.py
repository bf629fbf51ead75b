"""People who keep playing through any fault, as the page does, and remember all that they saw."""

import asyncio
import json
import random
import threading
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import cycle, islice

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from app.rules.engine.views import apply_ops
from tests.support.server import HOST, PATIENCE, wait_until

#: One game of plain turns, and two with windows.
GAMES = ("leader", "mostro", "skattomostro")
#: What a player may be told when nothing is wrong but the fault.
EXCUSES = {"stale_prompt", "wrong_moment", "not_saved", "unavailable"}


def position(view):
    """What a view says of the match, less its clock."""
    seen = (view["zones"], view["prompt"] and view["prompt"]["id"], view["result"])
    return hash(json.dumps(seen, sort_keys=True))


class Person:
    def __init__(self, crowd, guest, code, seat, ports):
        self.crowd, self.guest, self.code, self.seat = crowd, guest, code, seat
        self.ports = cycle(ports)
        self.dice = random.Random(seat)
        #: By match: every position shown, in order, and every answer sent.
        self.saw, self.sent = defaultdict(list), defaultdict(set)
        self.errors, self.goodbyes = Counter(), Counter()
        self.view = self.rematch_after = None
        self.frames = 0
        self.done = False

    async def play(self):
        while True:
            url = f"ws://{HOST}:{next(self.ports)}/api/v1/tables/{self.code}/socket"
            with suppress(OSError, WebSocketException):
                async with connect(url, additional_headers=self.guest.headers, proxy=None) as line:
                    try:
                        await self._follow(line)
                    except ConnectionClosed:
                        self.goodbyes[line.close_code] += 1
            await asyncio.sleep(0.05)

    async def _follow(self, line):
        answered = None
        while True:
            frame = json.loads(await line.recv())
            if frame["type"] == "error":
                self.errors[frame["code"]] += 1
                continue
            if frame["type"] == "state":
                self.view, answered = frame["view"], None
            else:
                # The test has no use for who is present.
                apply_ops(self.view, [op for op in frame["ops"] if "/seats/" not in op["path"]])
            view, match = self.view, self.view["table"]["match"]
            if self.saw[match][-1:] != [position(view)]:
                self.saw[match].append(position(view))
                self.frames += 1
            reply = self._reply(view, match)
            if reply and (key := reply.get("prompt", match)) != answered:
                answered = key
                self.sent[match].add((reply.get("prompt"), reply.get("option")))
                await line.send(json.dumps(reply))

    def _reply(self, view, match):
        if view["result"] and self.seat == 0:
            if self.crowd.going_home and self.rematch_after != match:
                self.done = True
                return None
            self.rematch_after = match
            return {"type": "again"}
        prompt = view["prompt"]
        # The host leaves every window to its clock.
        if not prompt or (prompt["optional"] and self.seat == 0):
            return None
        return {
            "type": "move",
            "prompt": prompt["id"],
            "option": self.dice.choice(prompt["options"])["id"],
        }


class Crowd:
    """Tables of two people and a bot, who play match after match inside a `with`."""

    def __init__(self, nodes, tables):
        self.people, self.going_home = [], False
        ports = [node.port for node in nodes]
        for game in islice(cycle(GAMES), tables):
            ada, bob = nodes[0].guest("Ada"), nodes[-1].guest("Bob")
            code = ada.open_table(game, bob, bots=1)
            ada.start(code)
            self.people += [
                Person(self, ada, code, 0, ports),
                Person(self, bob, code, 1, ports[::-1]),
            ]
        self._loop = asyncio.new_event_loop()
        self._playing = self._loop.create_task(self._play())
        self._thread = threading.Thread(target=self._loop.run_until_complete, args=[self._playing])

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._playing.cancel)
        self._thread.join(PATIENCE)
        self._loop.close()

    async def _play(self):
        with suppress(asyncio.CancelledError):
            async with asyncio.TaskGroup() as tasks:
                for person in self.people:
                    tasks.create_task(person.play())

    def wait(self, condition, what):
        wait_until(lambda: self._playing.done() or condition(), what)
        if self._playing.done():
            self._playing.result()

    def plays_on(self):
        """Wait until everyone has seen their match move."""
        marks = [(person, person.frames + 2) for person in self.people]
        self.wait(lambda: all(person.frames >= mark for person, mark in marks), "play to go on")

    def is_told(self, code):
        """Wait until someone at each table has had this error."""
        tables = {person.code for person in self.people}
        self.wait(lambda: {p.code for p in self.people if p.errors[code]} == tables, code)

    def finish(self):
        """Wait for the end of every match, however long it lasts, as long as it moves."""
        self.going_home = True
        for host in self.people[::2]:
            while not host.done:
                self.wait(lambda p=host, seen=host.frames: p.done or p.frames > seen, "a move")
        assert {code for person in self.people for code in person.errors} <= EXCUSES
