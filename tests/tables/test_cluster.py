"""Two nodes on one PostgreSQL database, each with its own store and hall, and no sockets."""

import asyncio
import json

import pytest
from sqlalchemy import func, select, text

from app.store import Store
from app.store.database.schema import presence
from app.store.tables import nodes
from app.tables.live import cluster, timers
from app.tables.live.cache import TableCache
from app.tables.live.viewers import Viewer
from app.tables.model import undo
from tests.tables import quiz
from tests.tables.evening import Ear, Evening, until

pytestmark = pytest.mark.anyio


class Node:
    def __init__(self, database):
        self.store = Store(database)
        self.store.start()
        self.cache = TableCache(self.store.log, 1, self.store.nodes)
        self.upkeep = asyncio.create_task(self.cache.run())

    async def watch(self, code, player=None):
        self.table = await self.cache.table(code)
        viewer = Viewer(Ear(), player and player.id)
        self.table.join(viewer)
        await until(lambda: viewer.line)
        return viewer

    async def sql(self, statement):
        found = []
        await self.store.writer.run(lambda connection: found.extend(connection.execute(statement)))
        return found

    async def stop(self):
        self.upkeep.cancel()
        self.cache.close()
        await self.store.close()


@pytest.fixture
async def pair(postgresql_database, monkeypatch):
    """An evening on one node, and another node. Only notices connect them: no beat comes."""
    quiz.register(monkeypatch)
    monkeypatch.setattr(cluster, "BEAT_SECONDS", 1000)
    monkeypatch.setattr(nodes, "LEASE_SECONDS", 1000)
    first, second, evening = Node(postgresql_database), Node(postgresql_database), Evening()
    await evening.begin(first.store, first.cache)
    yield evening, second
    await first.stop()
    await second.stop()


async def joined(evening, other, player=None):
    """Someone on the other node, once it knows that Ada is at the table."""
    # Her node's writes are stored in order.
    await evening.store.writer.run(lambda _: None)
    assert (await other.cache.table(evening.table.code)).state.present()
    return await other.watch(evening.table.code, player)


async def moves(evening):
    entries = (await evening.store.log.load(evening.table.id)).entries
    return [json.loads(entry.body) for entry in entries if entry.kind == "move"][1:]


async def test_a_viewer_on_another_node_gets_the_same_patches_and_events(pair):
    evening, other = pair
    there = await joined(evening, other, evening.ada)
    for option in ("draw", "draw", "end"):
        await evening.choose(option)
    await until(lambda: len(there.line) == 4)
    assert there.line == evening.host.line
    assert [event["type"] for event in there.line[1]["events"]] == ["move", "log", "log"]


async def left_unread(evening, other):
    """The other node's copy of the table, once it has heard of a move that nobody there sees."""
    there = await joined(evening, other)
    other.table.leave(there)
    await evening.choose("draw")
    await until(lambda: evening.table.id in other.cache._cluster._unread)
    return other.table


async def test_a_node_runs_no_moves_of_a_table_that_nobody_is_at_there_until_it_is_asked(pair):
    evening, other = pair
    copy = await left_unread(evening, other)
    await evening.choose("draw")
    await other.sql(select(func.now()))
    assert copy.state.length < evening.table.state.length
    assert await other.cache.table(evening.table.code) is copy
    assert copy.state.length == evening.table.state.length


async def test_someone_who_joins_just_after_an_unread_move_is_sent_it(pair):
    evening, other = pair
    copy = await left_unread(evening, other)
    copy.join(Viewer(Ear(), evening.bob.id))
    await until(lambda: copy.state.length == evening.table.state.length)


async def test_a_table_that_stays_unread_for_a_whole_beat_is_dropped(pair):
    evening, other = pair
    await left_unread(evening, other)
    for is_kept in (True, False):
        other.cache._cluster._drop_the_unread()
        assert (evening.table.id in other.cache.live) == is_kept
    bob = await other.watch(evening.table.code, evening.bob)
    assert bob.line[0]["view"]["table"]["status"] == "playing"


async def test_a_request_sees_what_another_node_has_just_stored_even_with_no_notice(pair):
    evening, other = pair
    lobby = await evening.cache.create(evening.ada, "quiz", 3, {})
    await other.cache.table(lobby.code)
    evening.store.writer._node = None
    await lobby.sit(evening.bob)
    await lobby.add_bot(evening.ada, "random")
    assert await (await other.cache.table(lobby.code)).start(evening.ada)


async def test_a_replaced_link_is_known_on_a_node_that_is_in_mid_write(pair):
    evening, other = pair
    await joined(evening, other)
    queue = other.table._queue
    queue.hold()
    await evening.table.reseat(lambda seating: seating.relinked(evening.ada))
    asking = asyncio.create_task(other.cache.table(evening.table.code))
    await until(lambda: asking.done() or any(asker for asker, *_ in queue.waiting))
    queue.release()
    assert (await asking).code == evening.table.code


async def test_people_on_other_nodes_are_present_until_they_leave(pair):
    evening, other = pair
    bob, _ = await joined(evening, other, evening.bob), await joined(evening, other)
    await until(lambda: evening.table.summary()["spectators"] == 1)
    assert evening.table.state.present() == {0, 1}
    other.table.leave(bob)
    await until(lambda: evening.table.state.present() == {0})
    other.cache.close()
    await until(lambda: evening.table.summary()["spectators"] == 0)


async def test_people_on_a_node_whose_lease_ran_out_are_away_and_later_cleared(pair):
    evening, other = pair
    await joined(evening, other, evening.bob)
    await until(lambda: evening.table.state.present() == {0, 1})
    await other.sql(
        text(f"UPDATE nodes SET expires_at = 0 WHERE id = {other.store.nodes.me} RETURNING id")
    )
    assert (await evening.cache.table(evening.table.code)).state.present() == {0}
    await evening.store.nodes.renew()
    assert await other.sql(select(presence.c.node_id)) == [(evening.store.nodes.me,)]


async def test_a_node_that_was_cut_off_reads_what_it_missed(pair):
    evening, other = pair
    there = await joined(evening, other, evening.ada)
    evening.store.writer._node = None
    await evening.choose("draw")
    holder = text(
        "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory' AND granted"
        " AND mode = 'ExclusiveLock' AND (classid::bigint << 32 | objid::bigint) = :node"
    )
    while not await other.sql(holder.bindparams(node=other.store.nodes.me)):
        pass
    await until(lambda: len(there.line) == 2)
    assert there.line[1]["events"] == evening.host.line[1]["events"]


async def test_a_connection_that_was_cut_just_after_its_last_use_is_replaced(pair):
    evening, other = pair
    with other.store.engine.connect() as connection:
        pid = connection.scalar(select(func.pg_backend_pid()))
    with evening.store.engine.connect() as connection:
        assert connection.scalar(select(func.pg_terminate_backend(pid, 10_000)))
    assert await other.store.log.find(evening.table.code) == evening.table.id


@pytest.mark.parametrize("give_way", [0, timers.GIVE_WAY])
async def test_a_clock_and_a_bot_that_run_on_two_nodes_fire_once(pair, monkeypatch, give_way):
    evening, other = pair
    monkeypatch.setattr(quiz, "WINDOW_SECONDS", 0.05)
    monkeypatch.setattr(timers, "GIVE_WAY", give_way)
    bob = await joined(evening, other, evening.bob)
    for window in range(3):
        evening.prompt = 2 * window
        evening.send("window")
        await until(lambda: prompt_of(evening.table) == f"1.0.{evening.prompt + 2}")
    await until(lambda: other.table.state.length == evening.table.state.length)
    made = " ".join(f"{move['kind']}{move.get('seat', '')}" for move in await moves(evening))
    # On a slow machine the window may close before the bot has answered.
    assert made.replace("answer2 time_up", "time_up").split() == ["answer0", "time_up"] * 3
    assert set(bob.line.kinds()[1:] + evening.host.line.kinds()[1:]) == {"patch"}


def prompt_of(table):
    prompt = not table._queue.held and table.state.current.match.prompts.get(0)
    return prompt and prompt["id"]


@pytest.mark.parametrize("someone_stayed", [True, False])
async def test_a_window_reopens_in_full_only_if_nobody_sat_through_it(pair, someone_stayed):
    evening, other = pair
    await evening.choose("window")
    await joined(evening, other)
    if not someone_stayed:
        evening.table.leave(evening.host)
        await until(lambda: not other.table.state.present())
    other.cache.live.popitem()[1].close()
    for earlier in ("log SET at = at", "presence SET since = since"):
        await other.sql(text(f"UPDATE {earlier} - 40000 RETURNING 1"))
    bob = await other.watch(evening.table.code, evening.bob)
    left = bob.line[0]["view"]["prompt"]["closes_in"] / 1000
    assert (30 < left <= 60) if someone_stayed else (90 < left <= quiz.WINDOW_SECONDS)
    assert len(await moves(evening)) == 1


async def test_a_node_with_only_spectators_makes_no_move(pair, monkeypatch):
    evening, other = pair
    monkeypatch.setattr(quiz, "WINDOW_SECONDS", 0.01)
    monkeypatch.setattr(evening.table._timers, "_time_up", lambda _: None)
    monkeypatch.setattr(evening.table._timers, "_answer", lambda _: None)
    await joined(evening, other)
    await evening.choose("window")
    await until(lambda: other.table.state.length == evening.table.state.length)
    await until(lambda: other.table._timers.seconds_left is None)
    await other.sql(select(func.now()))
    assert len(await moves(evening)) == 1
    await other.watch(evening.table.code, evening.bob)
    await until(lambda: prompt_of(other.table) == "1.0.3")


async def test_an_undo_is_asked_on_one_node_and_agreed_on_another(pair):
    evening, other = pair
    bob = await joined(evening, other, evening.bob)
    await evening.choose("draw")
    evening.table.act(evening.host, undo.ask_or_agree)
    await until(lambda: other.table.summary()["undo"])
    other.table.act(bob, undo.ask_or_agree)
    await until(lambda: evening.table.state.current.undone)
    evening.prompt += 1
    await evening.choose("end")
    await until(lambda: other.table.status == "finished")
    assert [move["kind"] for move in await moves(evening)] == ["answer", "undo", "answer"]
