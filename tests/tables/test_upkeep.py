"""What a table does unasked: it waits for a newcomer's goal card, and ends an agreed time."""

import pytest

from app.rules.engine import Info, TableOption
from app.tables.live import upkeep
from app.tables.model import actions
from app.tables.model.playing_time import LONGEST_GAP_MS, PlayingTime
from tests.tables.evening import settled, until
from tests.tables.quiz import Quiz, register

pytestmark = pytest.mark.anyio


async def reader_arrives(evening):
    await evening.choose("window")
    bob = evening.watch(evening.bob, reading=True)
    await until(lambda: evening.table.summary()["reading"] == [1])
    return bob


async def test_bots_and_the_clock_wait_for_a_reader_and_the_others_are_told(evening):
    bob = await reader_arrives(evening)
    assert evening.host.line[-1]["ops"] == [
        {"op": "replace", "path": "/table/reading", "value": [1]}
    ]
    assert (evening.table._timers.seconds_left, evening.table._timers._turns) == (None, {})
    evening.table.has_read(bob)
    await until(lambda: not evening.table.summary()["reading"])
    assert evening.table._timers.seconds_left
    assert evening.host.line[-1]["view"]["table"]["reading"] == []


async def test_other_people_wait_only_so_long_and_only_once(evening, monkeypatch):
    monkeypatch.setattr(upkeep, "READING_SECONDS", 0)
    await evening.choose("window")
    evening.watch(evening.bob, reading=True)
    await until(lambda: evening.table.state.conduct.briefed and evening.table._timers.seconds_left)
    evening.watch(evening.bob, reading=True)
    await settled(evening.table)
    assert evening.table.summary()["reading"] == []
    assert evening.table._timers.seconds_left


async def test_a_reader_who_is_alone_with_bots_has_all_the_time(evening):
    await reader_arrives(evening)
    evening.table.leave(evening.host)
    assert evening.table._upkeep.reading._alarm is None
    assert evening.table.summary()["reading"] == [1]


async def test_a_reader_who_leaves_is_not_waited_for(evening):
    evening.table.leave(await reader_arrives(evening))
    assert evening.table.summary()["reading"] == []
    assert evening.table._timers.seconds_left


async def test_a_script_is_neither_waited_for_nor_held_up(evening):
    evening.watch(evening.bob, reading=True)
    await settled(evening.table)
    await evening.choose("draw")
    assert evening.table.summary()["reading"] == [1]
    assert evening.host.line.kinds()[-1] == "patch"


def timed(seconds):
    class Timed(Quiz):
        def __init__(self, setup):
            super().__init__(setup)
            self.match_seconds = seconds

    return Timed


async def test_the_end_of_an_agreed_time_is_a_stored_move(evening, monkeypatch):
    register(monkeypatch, timed(0.01))
    await evening.load_again()
    evening.watch(evening.ada)
    await until(lambda: evening.table.state.current.match.game.out_of_time)
    await settled(evening.table)
    await evening.load_again()
    assert evening.table.state.current.match.game.out_of_time
    assert (await evening.fresh_state(evening.ada))["view"]["table"]["ends_in"] == 0


async def test_an_agreed_time_stands_still_in_a_pause(evening, monkeypatch):
    register(monkeypatch, timed(600))
    await evening.load_again()
    evening.table.act(evening.watch(evening.ada), actions.pause, True)
    await settled(evening.table)
    left = evening.table.summary()["ends_in"]
    monkeypatch.setattr("app.tables.model.state.now", lambda: 2**60)
    assert 0 < left == evening.table.summary()["ends_in"] <= 600_000
    assert evening.table._upkeep.match_clock._alarm is None


def test_playing_time_comes_back_from_the_log_without_its_pauses_and_breaks():
    time = PlayingTime()
    time.restore([(0, False), (5000, True), (90_000, False), (92_000, False), (10**9, False)])
    assert time.spent(now=0) == 5000 + 2000 + LONGEST_GAP_MS


class WithAnOption(Quiz):
    info = Info(
        id="quiz", name="Quiz", deck=Quiz.info.deck, players=(3,), age=0, minutes=(1, 1),
        options=(TableOption("rounds", 2, (1, 2, 3)),),
    )  # fmt: skip

    def __init__(self, setup):
        super().__init__(setup)
        self.rounds = self.options["rounds"]


async def test_stored_lobbies_and_matches_take_the_default_of_a_new_option(evening, monkeypatch):
    lobby = await evening.cache.create(evening.ada, "quiz", 3, {})
    await evening.choose("draw")
    register(monkeypatch, WithAnOption)
    await evening.load_again()
    assert (await evening.cache.table(lobby.code)).summary()["options"] == {"rounds": 2}
    evening.host = evening.watch(evening.ada)
    assert evening.host.line[0]["view"]["table"]["options"] == {"rounds": 2}
    await evening.choose("end")
    assert (await evening.store.matches.get(evening.match)).options == {"rounds": 2}
