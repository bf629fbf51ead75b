"""What holds for the bots of every game."""

import random

import pytest

from app import bots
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
