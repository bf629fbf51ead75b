"""A move is stored before anyone sees it, and a table is the same when it is loaded again."""

import asyncio
import json

import pytest

from app.rules.engine import ask
from tests.tables.evening import hand, until
from tests.tables.quiz import DRAW, END, OPTIONS, WINDOW_SECONDS, Quiz, register

pytestmark = pytest.mark.anyio


async def test_nobody_sees_a_move_until_it_is_stored_not_even_a_newcomer(evening):
    held = evening.hold_writes()
    evening.send("draw")
    newcomer = evening.watch(evening.ada)
    assert (evening.host.line.kinds(), newcomer.line) == (["state"], [])
    evening.allow_writes(held)
    await until(lambda: newcomer.line)
    assert evening.host.line.kinds() == ["state", "patch"]
    assert len(hand(newcomer.line[0])) == 4


async def test_a_move_sent_twice_before_it_is_stored_counts_once(evening):
    held = evening.hold_writes()
    for _ in range(2):
        evening.table.play(evening.host, "1.0.1", OPTIONS["draw"], None)
    assert len(held) == 1
    evening.allow_writes(held)
    await until(lambda: len(evening.host.line) == 3)
    assert evening.host.line.kinds() == ["state", "patch", "stale_prompt"]


async def test_a_table_loaded_again_shows_the_same_view_and_log(evening):
    for _ in range(20):
        await evening.choose("draw")
    before = await evening.fresh_state(evening.ada)
    await evening.load_again()
    assert await evening.fresh_state(evening.ada) == before
    assert len(before["log"]) == 30
    bobs = await evening.fresh_state(evening.bob)
    assert [line["text"]["key"] for line in bobs["log"]] == ["drew"] * 20


async def test_a_state_gives_the_time_left_and_an_interrupted_window_reopens_in_full(
    evening, monkeypatch
):
    await evening.choose("window")
    loop = asyncio.get_running_loop()
    now = loop.time()
    with monkeypatch.context() as later:
        later.setattr(loop, "time", lambda: now + 0.5 + WINDOW_SECONDS / 4)
        view = evening.watch(evening.bob).line[0]["view"]
    assert view["prompt"]["closes_in"] == view["waiting"]["closes_in"]
    assert view["prompt"]["closes_in"] < 750 * WINDOW_SECONDS
    await evening.load_again()
    view = (await evening.fresh_state(evening.bob))["view"]
    assert 990 * WINDOW_SECONDS < view["prompt"]["closes_in"] <= 1000 * WINDOW_SECONDS


class Corrected(Quiz):
    def step(self):
        yield ask(self.first, "choose", [DRAW, END])


async def test_corrected_rules_restart_the_step_once_and_players_are_told(evening, monkeypatch):
    await evening.choose("window")
    register(monkeypatch, Corrected)
    for _ in range(2):
        await evening.load_again()
        state = await evening.fresh_state(evening.ada)
        assert state["log"] == [{"type": "shout", "text": {"key": "step_restarted"}}]
        assert state["view"]["prompt"]["id"] == "1.0.3"


async def test_corrected_rules_do_not_reopen_a_finished_match(evening, monkeypatch):
    await evening.choose("end")
    before = await evening.fresh_state(evening.ada)
    register(monkeypatch, Corrected)
    await evening.load_again()
    assert await evening.fresh_state(evening.ada) == before
    assert before["view"]["table"]["status"] == "finished"


async def test_bots_and_the_clock_wait_for_someone_with_a_seat(evening, monkeypatch):
    await evening.choose("window")
    evening.watch()
    evening.table.leave(evening.host)
    held = evening.hold_writes()
    loop = asyncio.get_running_loop()
    now = loop.time

    async def a_window_later(windows):
        monkeypatch.setattr(loop, "time", lambda: now() + windows * 2 * WINDOW_SECONDS)
        for _ in range(3):
            await asyncio.sleep(0)

    await a_window_later(1)
    assert not held
    evening.watch(evening.bob)
    await a_window_later(2)
    assert json.loads(held[0].entries[0]["body"]) == {"kind": "answer", "seat": 2, "option": 0}


async def test_only_an_idle_table_leaves_memory(evening):
    cache, code = evening.cache, evening.table.code
    for _ in range(2):
        cache.sweep()
    evening.table.leave(evening.host)
    cache.sweep()
    assert evening.table.id in cache.live
    cache.sweep()
    assert not cache.live
    first, second = await asyncio.gather(cache.table(code), cache.table(code.upper()))
    assert first is second
    assert first.status == "playing"


async def test_a_finished_table_leaves_memory_with_its_last_viewer(evening):
    await evening.choose("end")
    evening.table.leave(evening.host)
    assert not evening.cache.live
