"""The hard bot at a table: in other processes, on time, and never without an answer."""

import asyncio
import os
import subprocess
import sys
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from unittest.mock import Mock

import pytest

from app import bots
from app.bots import workers
from app.bots.search import FULL_BUDGET
from app.rules.registry import game_named
from app.tables.live.thinking import Thinker
from app.testing.playing import start
from tests.support.server import PATIENCE, ROOT

LEADER = game_named("leader")
KNOWLEDGE = start(LEADER, 2, LEADER.check_options(2, {}), 0)[0].knowledge(0)


@pytest.fixture
def new_pool(monkeypatch):
    """Makes pools whose searches never end, unless a test says how."""
    new_pool = Mock()
    new_pool.return_value.submit.side_effect = lambda *_: Future()
    monkeypatch.setattr(workers, "new_pool", new_pool)
    return new_pool


def ending(outcome):
    future = Future()
    (future.set_exception if isinstance(outcome, Exception) else future.set_result)(outcome)
    return future


def answers(thinker, level="hard", seconds=PATIENCE, count=1):
    async def ask():
        waits = [asyncio.get_running_loop().create_future() for _ in range(count)]
        for wait in waits:
            thinker.think(level, KNOWLEDGE, "Ada", wait.set_result, seconds)
        return await asyncio.wait_for(asyncio.gather(*waits), 2 * PATIENCE)

    return asyncio.run(ask())


@pytest.mark.parametrize("level", ["random", "easy", "normal"])
def test_no_process_starts_without_a_hard_bot(new_pool, level):
    assert answers(Thinker(), level)[0] in KNOWLEDGE.choices
    new_pool.assert_not_called()


def test_the_answer_is_the_one_that_the_search_found(new_pool):
    new_pool.return_value.submit.side_effect = [ending(2), ending(0)]
    assert answers(Thinker(), count=2) == [2, 0]
    new_pool.assert_called_once()


def test_a_search_that_overruns_gives_way_to_the_normal_bot(new_pool, monkeypatch):
    monkeypatch.setattr(bots, "choose", lambda level, *_: {"normal": 1}[level])
    assert answers(Thinker(), seconds=0.01) == [1]


def test_under_load_bots_think_less(new_pool):
    thinker = Thinker()
    answers(thinker, seconds=0.01, count=10 * thinker.size)
    budgets = [call.args[3] for call in new_pool.return_value.submit.call_args_list]
    assert budgets[0] == pytest.approx(FULL_BUDGET / 10)


def test_a_pool_that_lost_a_process_is_replaced(new_pool, caplog):
    new_pool.return_value.submit.side_effect = [ending(BrokenProcessPool()), ending(2)]
    thinker = Thinker()
    assert answers(thinker)[0] in KNOWLEDGE.choices
    assert "BrokenProcessPool" in caplog.text
    assert answers(thinker) == [2]
    assert new_pool.call_count == 2


def test_when_everything_fails_the_move_is_legal_and_the_log_names_no_card(
    new_pool, monkeypatch, caplog
):
    fault = KeyError("red-6")
    new_pool.return_value.submit.side_effect = [ending(fault)]
    monkeypatch.setattr(bots, "choose", Mock(side_effect=fault))
    assert answers(Thinker())[0] in KNOWLEDGE.choices
    assert "KeyError" in caplog.text
    assert "red-6" not in caplog.text


def test_a_real_worker_searches_at_low_priority(monkeypatch, caplog):
    monkeypatch.setattr("app.tables.live.thinking.FULL_BUDGET", 500)
    monkeypatch.setattr("app.tables.live.thinking._choose", lambda *_: "the fallback")
    thinker = Thinker()
    try:
        assert answers(thinker, seconds=2 * PATIENCE)[0] in KNOWLEDGE.choices
        assert thinker._pool.submit(os.nice, 0).result() == min(19, os.nice(0) + workers.NICENESS)
    finally:
        thinker.close()


def test_workers_end_when_their_parent_is_killed():
    script = (
        "import os; from app.bots.workers import new_pool; pool = new_pool(1, gives_way=False); "
        "print(pool.submit(os.getpid).result(), flush=True); input()"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, **pipes) as parent:
        assert int(parent.stdout.readline()) != parent.pid
        parent.kill()
        # The worker holds the same pipe, which ends only when it does.
        assert parent.communicate(timeout=PATIENCE)[0] == b""
