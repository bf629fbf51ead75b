"""Tables that play on with nobody connected."""

import asyncio

import pytest
from msgspec.structs import replace

from app.rules.engine.records import Record
from app.store import Store
from app.store.tables import wakings
from app.tables.live.cache import TableCache
from app.tables.live.viewers import Viewer
from app.tables.live.waking import wake_due
from app.tables.model import actions, turns, unattended
from app.tables.model.facts import as_fact
from tests.tables.evening import Ear, settled, until
from tests.tables.quiz import register
from tests.tables.relay import Relay

pytestmark = pytest.mark.anyio


class Week:
    """Ada, Bob and a bot at a slow table."""

    def __init__(self, database):
        self.store = Store(database)
        self.store.start()
        self.alerts = []
        self.restart()

    def restart(self, pace=0.01):
        if hasattr(self, "cache"):
            self.cache.close()
        self.cache = TableCache(self.store.log, pace)
        self.cache.alert = self.alerts.append

    async def begin(self, **house):
        self.ada, _ = await self.store.players.create("Ada")
        self.bob, _ = await self.store.players.create("Bob")
        table = await self.cache.create(self.ada, "quiz", 3, {}, first=0)
        await table.sit(self.bob)
        await table.add_bot(self.ada, "random")
        await table.reseat(lambda seating: seating.with_house(self.ada, {"slow": True, **house}))
        await table.start(self.ada)
        self.id, self.code = table.id, table.code

    @property
    def table(self):
        return self.cache.live[self.id]

    async def visit(self, player, moves=2):
        """Come, answer so many prompts, and go."""
        table, viewer = await self.cache.table(self.code), Viewer(Ear(), player.id)
        table.join(viewer)
        for _ in range(moves):
            await settled(table)
            table.play(viewer, table.state.current.match.prompts[viewer.seat]["id"], "0", None)
        table.leave(viewer)
        await settled(table)
        return viewer.line

    async def rests(self, player=None):
        """The table has stored that it waits for this player, or for nobody."""

        def resting():
            table = self.cache.live.get(self.id)
            awaited = {player.id} if player else set()
            at_rest = table and table.idle and not table._autoplay._caretaker._tasks
            return at_rest and table.state.awaited() == awaited

        await until(resting)

    async def wake(self):
        await wake_due(self.store.log.wakings, self.cache.live, self.cache.table)

    async def moves(self):
        facts = map(as_fact, (await self.store.log.load(self.id)).entries)
        return [fact.move for fact in facts if type(fact) is Record]


@pytest.fixture
async def week(database, monkeypatch):
    register(monkeypatch, Relay)
    monkeypatch.setattr(wakings, "HEAD_START_MS", 0)
    week = Week(database)
    yield week
    week.cache.close()
    await week.store.close()


@pytest.fixture
def days_pass(monkeypatch):
    def let_pass(days):
        later = wakings.now() + round(days * turns.DAY_MS)
        for module in ("store.tables.wakings", "store.tables.log", "tables.live.caretaker"):
            monkeypatch.setattr(f"app.{module}.now", lambda: later)

    return let_pass


async def test_bots_windows_and_pauses_go_on_until_a_person_is_awaited(week):
    await week.begin()
    await week.visit(week.ada)
    week.cache.sweep(), week.cache.sweep()
    await week.rests(week.bob)
    await week.visit(week.bob)
    await week.rests(week.ada)
    assert len(week.table.state.current.match.game.state.note) == 3
    assert await week.store.log.wakings.due() == {}
    week.cache.sweep(), week.cache.sweep()
    assert not week.cache.live


async def test_a_table_that_was_stopped_in_mid_window_goes_on_by_itself(week):
    week.restart(pace=100)
    await week.begin()
    await week.visit(week.ada)
    week.restart()
    await week.wake()
    await week.rests(week.bob)


@pytest.mark.parametrize("pace", [0, 0.0001, 0.01])
@pytest.mark.parametrize(("order", "option"), [("always", 0), ("never", 1)])
async def test_a_standing_order_answers_a_window_however_short(week, pace, order, option):
    week.restart(pace)
    await week.begin()
    await week.store.log.seat_notes.set_order(week.id, week.bob.id, order)
    await week.visit(week.ada)
    await week.rests(week.bob)
    (answer,) = (move for move in await week.moves() if move.seat == 1)
    assert (answer.option, answer.by_order) == (option, True)
    assert not week.table.state.current.taken_over


async def test_a_bot_plays_one_whole_turn_once_the_limit_has_passed(week, days_pass):
    await week.begin(turn_days=2)
    await week.rests(week.ada)
    week.restart()
    days_pass(1.9)
    await week.wake()
    assert not week.cache.live
    days_pass(0.2)
    await week.wake()
    await week.rests(week.bob)
    assert [move.stand_in for move in await week.moves() if move.seat == 0] == [True, True]
    assert not week.table.state.conduct.stand_ins


async def test_a_pause_stops_the_limit_and_does_not_refill_it(week, days_pass):
    await week.begin(turn_days=2)
    days_pass(1.5)
    await week.table.request(actions.pause, 0, True)
    days_pass(10)
    await week.wake()
    await week.table.request(actions.pause, 0, False)
    await week.rests(week.ada)
    days_pass(0.4)
    assert await week.store.log.wakings.due() == {}
    days_pass(0.2)
    await week.wake()
    await week.rests(week.bob)


async def test_there_is_one_alert_a_turn_whatever_comes_and_goes(week):
    await week.begin()
    await week.rests(week.ada)
    await week.visit(week.ada, moves=1)
    await week.rests(week.ada)
    week.restart()
    await week.visit(week.ada, moves=0)
    await week.rests(week.ada)
    await week.visit(week.ada, moves=1)
    await week.rests(week.bob)
    assert [alert.player for alert in week.alerts] == [week.ada.id, week.bob.id]


async def test_two_nodes_that_wake_one_table_make_each_move_and_alert_once(week):
    week.restart(pace=100)
    await week.begin()
    await week.rests(week.ada)
    await week.visit(week.ada)
    week.restart()
    other = TableCache(week.store.log, 0.01)
    other.alert = week.alerts.append
    await asyncio.gather(week.wake(), wake_due(week.store.log.wakings, other.live, other.table))
    await week.rests(week.bob)
    await until(
        lambda: other.live[week.id].idle and not other.live[week.id]._autoplay._caretaker._tasks
    )
    other.close()
    assert [alert.player for alert in week.alerts] == [week.ada.id, week.bob.id]
    assert sum(move.seat == 1 for move in await week.moves()) == 1


async def test_bots_finish_an_ordinary_table_that_is_left_to_them_even_after_a_restart(week):
    week.restart(pace=100)
    await week.begin(slow=False)
    assert await week.store.log.wakings.due() == {}
    await week.table.request(unattended.leave_to_bots)
    week.restart(pace=0.1)
    await week.wake()
    await week.rests()
    assert week.table.status == "finished"
    assert (await week.store.log.wakings.due(), week.alerts) == ({}, [])


async def test_a_table_that_is_no_longer_slow_stands_still_again(week):
    week.restart(pace=100)
    await week.begin()
    await week.visit(week.ada)
    assert not week.table.idle
    await week.table.reseat(lambda it: replace(it, house=replace(it.house, slow=False)))
    await week.rests()
    assert await week.store.log.wakings.due() == {}
