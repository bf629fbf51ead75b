"""A second copy of a table, as another server would hold it, kept up by the log alone."""

import asyncio

import pytest

from app.store.tables.nodes import RemotePresence
from app.tables.live import upkeep
from app.tables.live.cache import TableCache
from app.tables.live.viewers import Viewer
from app.tables.model import actions
from tests.tables.evening import Ear, settled, until

pytestmark = pytest.mark.anyio


async def test_a_copy_that_follows_the_log_tells_its_viewers_the_same(evening):
    table, log, host = evening.table, evening.store.log, evening.host
    copy = await TableCache(log, pace=1).table(table.code)
    bob = evening.watch(evening.bob)
    here, there = evening.watch(), Viewer(Ear(), None)
    copy.meet(RemotePresence([evening.ada.id, evening.bob.id]))
    copy.join(there)

    async def followed():
        await settled(table)
        copy.catch_up(await log.since_savepoint(table.id, copy.state.length))
        assert there.line == here.line

    for step in (
        lambda: evening.send("draw"),
        lambda: table.act(host, actions.remark, "Ciao", None),
        lambda: table.act(bob, actions.pause, True),
        lambda: table.act(host, actions.pause, False),
        lambda: table.act(bob, actions.resign, evening.match),
        lambda: evening.send("end"),
    ):
        step()
        await followed()
    assert copy.state.current.result.winners == [0, 2]
    await table.start(evening.ada)
    await followed()
    for viewer in (host, bob):
        table.act(viewer, actions.vote_to_abandon, True)
        await followed()
    assert (copy.status, len(there.line)) == ("finished", 10)
    copy.close()


async def test_a_copy_that_misses_an_entry_loads_the_table_again(evening):
    log = evening.store.log
    copy = await TableCache(log, pace=1).table(evening.table.code)
    for _ in range(2):
        await evening.choose("draw")
    copy.catch_up((await log.load(copy.id)).entries[-1:])
    await until(lambda: copy.state.length == evening.table.state.length)


async def test_a_host_who_stays_away_is_succeeded(evening, monkeypatch):
    monkeypatch.setattr(upkeep, "HOST_AWAY_SECONDS", 0)
    evening.watch(evening.bob)
    await asyncio.sleep(0)
    assert evening.table.seating.host == evening.ada.id
    evening.table.leave(evening.host)
    await until(lambda: evening.table.seating.host == evening.bob.id)
    await evening.load_again()
    assert (evening.table.seating.host, evening.table.status) == (evening.bob.id, "playing")


async def test_open_tables_say_whose_move_it_is_without_being_loaded(evening):
    async def listed(player):
        log = evening.store.log
        tables = await TableCache(log, pace=1).open_tables(player.id)
        log.reminders.flush()
        await evening.store.writer.run(lambda _: None)
        assert await TableCache(log, pace=1).open_tables(player.id) == tables
        return [(table.code, table.playing, table.waiting) for table in tables]

    code = evening.table.code
    lobby = await evening.cache.create(evening.ada, "quiz", 3, {})
    evening.table.leave(evening.host)
    assert await listed(evening.ada) == [(code, True, True), (lobby.code, False, False)]
    assert await listed(evening.bob) == [(code, True, False)]
    evening.host = evening.watch(evening.ada)
    await evening.choose("end")
    assert await listed(evening.bob) == []
    await evening.table.start(evening.ada)
    assert await listed(evening.bob) == [(code, True, True)]
