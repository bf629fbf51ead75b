"""What holds for the bots of every game."""

import math
import random

import pytest

from app import bots
from app.bots.styles import Style, style_of
from app.rules.engine import Setup
from app.rules.engine.runner import Runner
from app.rules.registry import games
from tests.support.playing import MOST_MOVES, table_name, tables


def extreme_tables(rules):
    allowed = list(tables(rules))
    return [allowed[0], allowed[-1]]


EXTREME_TABLES = [
    pytest.param(rules, *table, id=table_name(rules, *table))
    for rules in games().values()
    for table in extreme_tables(rules)
]


@pytest.mark.parametrize(("rules", "players", "options"), EXTREME_TABLES)
def test_normal_and_easy_bots_finish_a_match(rules, players, options):
    game = rules(Setup(players, options, "seed"))
    game.set_up()
    runner, dice = Runner(game), random.Random(0)
    for move in range(MOST_MOVES):
        if runner.result:
            break
        seat = runner.asked[0]
        index = bots.choose(
            dice.choice(["normal", "easy"]), bots.Knowledge(runner, seat), str(move)
        )
        runner.answer(seat, index)
    assert runner.result


@pytest.mark.parametrize(
    ("rules", "players", "options"),
    [table for table in EXTREME_TABLES if style_of(table.values[0]).evaluate],
)
def test_an_evaluation_judges_every_seat_from_start_to_finish(rules, players, options):
    game = rules(Setup(players, options, "seed"))
    game.set_up()
    runner, dice, judgements = Runner(game, keeps_position=False), random.Random(0), set()
    while runner.play_out(dice.random, 5):
        worths = style_of(rules).evaluate(game)
        assert len(worths) == players
        assert all(map(math.isfinite, worths))
        judgements.add(tuple(worths))
    assert len(judgements) > 1


@pytest.mark.parametrize("rules", games().values(), ids=games())
def test_a_playout_that_is_cut_short_has_an_evaluation(rules):
    style = style_of(rules)
    assert style.evaluate or style.horizon in (0, Style().horizon)
