"""The figures in docs/bots.md, and how they are made."""

import json
import random
import runpy

import pytest

from app.bots.simulation import Series, paired_interval
from app.rules.registry import game_named
from tests.support.server import ROOT


def test_equal_bots_that_swap_seats_on_one_deal_play_the_same_match():
    rules = game_named("leader")
    series = Series(rules, ["easy"] * 2, rules.check_options(2, {}), repeats=2)
    winners = [series.play(number).shares for number in range(12)]
    assert winners[::2] == winners[1::2]
    assert any(each != winners[0] for each in winners)


@pytest.mark.parametrize("odds", [(1, 2, 1), (1, 16, 3), (0, 1, 9)], ids=str)
def test_the_paired_interval_holds_the_truth_nineteen_times_in_twenty(odds):
    """`odds` are those of winning neither match of a pair, one, or both."""
    dice, truth, held = random.Random(0), (odds[1] / 2 + odds[2]) / sum(odds), 0
    for _ in range(1000):
        pairs = dice.choices(range(3), odds, k=30)
        low, high = paired_interval(sum(pairs), sum(wins * wins for wins in pairs), len(pairs))
        held += low <= truth <= high
    assert 930 <= held < 1000


def test_the_page_shows_the_saved_results_and_no_cell_is_empty():
    benchmark = runpy.run_path(str(ROOT / "benchmarks/bots.py"))
    page = benchmark["PAGE"].read_text("utf-8")
    results = json.loads(benchmark["RESULTS"].read_text())
    # A game that has not been measured yet may be left out.
    assert set(page.splitlines()) <= set(benchmark["with_tables"](page, results).splitlines())
    assert "|  |" not in page
