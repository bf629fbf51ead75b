"""What single games do to keep their levels in order."""

import random

import pytest

from app import bots
from app.bots.search import Budget
from app.bots.simulation import Series, simulate
from app.bots.styles import style_of
from app.rules.engine import Chance, Face, Turn
from app.rules.registry import game_named
from app.rules.skattomostro.accalappiamostri.rules import AccalappiaMostri
from app.rules.skattomostro.fitwell import hard_bot as fitwell
from app.rules.skattomostro.fitwell.clues import codes_that_fit, judge
from app.rules.skattomostro.monster_lands import hard_bot as lands
from app.rules.skattomostro.mostro.rules import Mostro
from app.rules.skattomostro.neuro import hard_bot as neuro
from app.rules.skattomostro.neuro.lines import is_complete
from app.rules.skattomostro.proteggimostro.rules import ProteggiMostro
from app.testing.playing import started
from tavolata.testing import position
from tests.bots.tables import EXTREME_TABLES


def faces(names):
    return [Face.named(name) for name in names.split()]


def hard_move(match):
    """Seat 0's answer by the game's own `hard_bot.py`, before any search."""
    knowledge = match.match.knowledge(0)
    turn = Turn(knowledge.imagine(Chance("bot")), 0, random.Random(0))
    return own_hard_bot(knowledge.rules)(turn)


def own_hard_bot(rules):
    return style_of(rules).choose_hard or style_of(rules).choose_own


@pytest.mark.parametrize(
    ("rules", "players", "options"),
    [table for table in EXTREME_TABLES if own_hard_bot(table.values[0])],
)
def test_a_games_own_hard_bot_goes_on_from_any_move_to_the_end(rules, players, options):
    runner, dice = started(rules, players, options), random.Random(0)
    while not runner.result:
        seat, level = runner.asked[0], dice.choice(["random", "hard"])
        knowledge = bots.Knowledge(runner, seat)
        index = bots.choose(level, knowledge, str(dice.random()), budget=Budget(1))
        assert index in knowledge.choices
        runner.answer(seat, index)


@pytest.mark.parametrize(
    ("game", "better", "worse"),
    [("findout-monsters", "easy", "random"), ("skattomostro", "hard", "normal")],
)
def test_the_higher_level_wins_most_matches(game, better, worse):
    rules = game_named(game)
    series = Series(rules, [better, worse], rules.check_options(2, {}), repeats=2)
    assert simulate(series, 30, jobs=1).wins[0] > 15


@pytest.mark.parametrize(
    ("held", "played", "best"),
    [
        ("red-2 blue-4", "red-1 red-3 red-5", "red-2"),
        ("red-2 blue-4", "blue-1 blue-3 blue-5", "blue-4"),
    ],
)
def test_in_mostro_it_leaves_the_monster_that_fewest_can_follow(held, played, best):
    match = position(Mostro, 2, hand0=held, hand1="pink-6 black-6", monsters=f"{played} red-4")
    assert hard_move(match).face.id == best


def test_in_mostro_it_saves_an_attack_for_a_rivals_last_card():
    def move(rivals):
        hand = "red-2 blue-3 pink-3 skatto-doppio"
        return hard_move(position(Mostro, 2, hand0=hand, hand1=rivals, monsters="red-4")).face.id

    assert move("pink-6 black-6") == "red-2"
    assert move("pink-6") == "skatto-doppio"


def test_in_proteggimostro_it_keeps_a_swap_for_its_last_card():
    hands = {"hand0": "ladrodirullini green-1", "hand1": "pink-1 pink-2"}
    match = position(ProteggiMostro, 2, **hands, pile1="red-1 red-2 red-3", deck="")
    assert hard_move(match)[0].face.id == "green-1"


def test_in_accalappiamostri_it_ends_on_a_colour_whose_six_is_caught():
    def move(caught):
        hand = "blue-3 green-3 pink-1 black-2 yellow-4"
        match = position(AccalappiaMostri, 2, hand0=hand, matched="red-3", caught1=caught)
        first = hard_move(match).face.id
        match.play(0, first)
        return first, hard_move(match).face.id

    assert move("blue-6") == ("green-3", "blue-3")
    assert move("green-6") == ("blue-3", "green-3")


def test_in_neuro_alone_it_finds_the_takes_that_make_a_whole_grid():
    goal = faces("red-1 blue-4 blue-3 green-4 red-2 green-2 pink-3 pink-2 red-3")
    assert is_complete(goal)
    *grid, discard = random.Random(0).sample([*goal, Face.named("yellow-6")], 10)
    found = neuro.whole_grids(frozenset([*grid, discard]))
    assert tuple(goal) in found
    assert all(map(is_complete, found))
    for cell in neuro.takes_to(tuple(goal), grid, discard):
        grid[cell], discard = discard, grid[cell]
    assert grid == goal


def test_in_fitwell_it_tries_only_a_possible_code_when_it_must_win_with_this_row():
    code = ("red", "blue", "green")
    attempts = (judge(("red", "pink", "black"), code), judge(("blue", "pink", "orange"), code))
    rival_took_three = (*attempts, judge(code, code))
    rows = fitwell.best_rows(attempts, fitwell.chances_against(rival_took_three))
    assert rows
    assert set(rows) <= set(codes_that_fit(attempts))


def test_in_monster_lands_the_family_that_was_joined_up_is_taken_for_the_secret():
    rules = game_named("monster-lands")
    game = started(rules, 2, rules.check_options(2, {})).game
    joined, apart, *_ = (card.face.family for card in game.sixes)
    laid = faces(f"{joined}-1 {joined}-2 {apart}-1 {apart}-2")
    stakes = lands.stakes(game, 0, dict(zip(["1,0", "2,0", "0,1", "2,1"], laid, strict=True)))
    assert stakes[joined] < -0.5
    assert -0.1 < stakes[apart] < 0


def test_in_fitwell_the_colours_chosen_one_by_one_make_one_of_the_best_rows():
    rules = game_named("fitwell")
    runner, dice = started(rules, 2, rules.check_options(2, {})), random.Random(0)
    while not runner.result:
        seat = runner.asked[0]
        runner.answer(seat, bots.choose("hard", bots.Knowledge(runner, seat), str(dice.random())))
    second = runner.game.guesser
    halves = runner.game.state.attempts
    for half, rivals in (halves[1 - second], ()), (halves[second], halves[1 - second]):
        assert len(half) > 2
        for count in range(1, len(half)):
            best = fitwell.best_rows(half[:count], fitwell.chances_against(rivals))
            assert half[count].row in best
