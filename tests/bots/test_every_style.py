"""What holds for the bots of every game."""

import math
import random
from collections import Counter

import pytest

from app import bots
from app.bots.styles import Style, style_of
from app.rules.engine import Chance
from app.rules.engine.turn import Turn
from app.rules.registry import games
from app.testing.playing import MOST_MOVES, started
from tests.bots.tables import EXTREME_TABLES
from tests.bots.twins import cards_of


@pytest.mark.parametrize(("rules", "players", "options"), EXTREME_TABLES)
def test_normal_and_easy_bots_finish_a_match(rules, players, options):
    runner, dice = started(rules, players, options), random.Random(0)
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
    runner, dice, judgements = started(rules, players, options), random.Random(0), set()
    while runner.play_out(dice.random, 5):
        worths = style_of(rules).evaluate(runner.game)
        assert len(worths) == players
        assert all(map(math.isfinite, worths))
        judgements.add(tuple(worths))
    assert len(judgements) > 1


@pytest.mark.parametrize("rules", games().values(), ids=games())
def test_a_playout_that_is_cut_short_has_an_evaluation(rules):
    style = style_of(rules)
    plays_to_the_end = style.horizon in (0, Style().horizon) and style.round_of is Style().round_of
    assert style.evaluate or plays_to_the_end


@pytest.mark.parametrize(
    ("rules", "players", "options"),
    [table for table in EXTREME_TABLES if style_of(table.values[0]).suspect],
)
def test_a_suspicion_only_swaps_faces_that_the_seat_has_not_seen(rules, players, options):
    runner, dice = started(rules, players, options), random.Random(0)
    style, swaps = style_of(rules), 0
    while runner.question:
        seat = runner.asked[0]
        turn = Turn(bots.Knowledge(runner, seat).imagine(Chance("bot")), seat, dice)
        before = {card: card.face for card in cards_of(turn.game)}
        style.suspect(turn)
        changed = [card for card, face in before.items() if card.face is not face]
        assert not any(map(turn.knows, changed))
        assert Counter(card.face for card in changed) == Counter(map(before.get, changed))
        swaps += len(changed)
        runner.answer(seat, turn.index_of(style.choose(turn)))
    assert swaps
