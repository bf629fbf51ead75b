from collections import Counter

import pytest

from app.rules.engine import Chance
from app.rules.lessons.player import LessonPlayer
from app.rules.lessons.script import script_of
from app.rules.skattomostro.caccia_al_ladro.rules import CacciaAlLadro
from tavolata.testing import position
from tests.support.hints import hint

THIEF, SKATTO = "ladrodirullini", "skatto-base"
IDLE = "purple-1 yellow-2 orange-3"


def holding(cards, players=2, **more):
    """Seat 0 has just drawn the last of these cards."""
    *held, drawn = cards.split()
    zones = {"hand0": " ".join(held), "hand1": IDLE, "deck": f"{drawn} yellow-6 yellow-5"}
    return position(CacciaAlLadro, players, **zones | more)


def buttons(match):
    return {option for option in match.options(0) if option.startswith(("lay_", "go_out"))}


def test_six_cards_each_from_60_and_never_both_thieves():
    for seed in range(150):
        match = position(CacciaAlLadro, 6, seed=str(seed))
        dealt = [hand[:6] for hand in match.game.hands]
        assert all([card.face.id for card in hand].count(THIEF) < 2 for hand in dealt)
    assert [len(hand) for hand in match.game.hands] == [7, 6, 6, 6, 6, 6]
    faces = Counter(card.face.id for zone in match.game.all_zones for card in zone)
    assert (faces.total(), faces[SKATTO], faces[THIEF]) == (60, 10, 2)


def test_a_turn_draws_and_discards_and_play_goes_clockwise():
    match = holding("red-1 blue-2 green-3 pink-4")
    match.play(0, "blue-2")
    assert (match["hand0"], match["discards"]) == (["red-1", "green-3", "pink-4"], ["blue-2"])
    assert (match.asked, match["hand1"][-1]) == ([1], "yellow-6")


def test_a_triple_needs_a_closing_monster_and_a_thief_is_never_discarded():
    match = holding(f"red-1 red-3 red-5 {SKATTO} {SKATTO} {SKATTO} {THIEF}")
    assert match.options(0) == {"red-1", "red-3", "red-5", SKATTO}


def test_a_triple_and_its_closing_card_leave_three_cards():
    match = holding(f"red-1 red-3 red-5 blue-1 green-2 {SKATTO} {THIEF}")
    match.play(0, "lay_triple red")
    assert match.options(0) == {"blue-1", "green-2"}
    match.back(0)
    match.play(0, "lay_triple red", "green-2")
    assert match["discards"] == ["red-1", "red-3", "red-5", "green-2"]
    assert match["hand0"] == ["blue-1", SKATTO, THIEF]


def test_with_four_of_a_colour_any_three_make_the_triple_and_the_fourth_can_close():
    match = holding(f"red-1 red-2 red-3 red-4 blue-1 {SKATTO} {THIEF}")
    match.play(0, "lay_triple red")
    assert len(match.options(0)) == 5
    match.play(0, "red-1 red-2 red-3 red-4")
    assert match["hand0"] == ["blue-1", SKATTO, THIEF]


@pytest.mark.parametrize(
    "hand",
    [
        "blue-1 blue-2 blue-6 green-4",
        "blue-1 blue-2 blue-6 blue-4",
        "pink-4 orange-4 red-4 blue-4 green-4 black-4 red-2",
        "red-1 blue-1 red-2 green-5 blue-2 red-3 blue-3",
        "red-1 red-2 red-3 red-4 blue-1 blue-2 blue-3",
        "red-1 red-2 red-3 red-4 red-5 red-6 blue-1",
    ],
)
def test_a_set_and_a_closing_monster_that_empty_the_hand_win(hand):
    match = holding(hand)
    match.play(0, "go_out")
    assert (match.result.winners, match.result.scores) == ([0], [0, 3])


@pytest.mark.parametrize(
    "hand",
    [
        f"blue-1 blue-2 blue-6 {SKATTO}",
        f"blue-1 blue-2 blue-6 {THIEF}",
        f"pink-4 orange-4 red-4 blue-4 green-4 black-4 {THIEF}",
        "pink-4 red-4 blue-4 green-1",
    ],
)
def test_these_hands_have_no_set(hand):
    match = holding(hand)
    assert match.options(0) == set(hand.split()) - {THIEF}


def test_of_two_triples_with_no_closing_card_only_one_can_be_laid():
    match = holding(f"red-1 red-2 red-3 blue-1 blue-2 blue-3 {SKATTO}")
    assert buttons(match) == {"lay_triple red", "lay_triple blue"}


def test_a_skatto_shows_one_hand_to_its_player_who_may_then_rob_another():
    match = holding(f"{SKATTO} red-1 blue-2 green-3", 3, hand2="black-1 black-2 pink-6")
    match.play(0, f"{SKATTO} seat1")
    assert match.sees(0, "hand1") == sorted(IDLE.split())
    assert match.sees(2, "hand1") == match.sees(None, "hand1") == []
    assert match.options(0) == {"seat1", "seat2"}
    match.play(0, "seat2")
    assert match.sees(0, "hand1") == []
    assert (len(match["hand0"]), len(match["hand2"]), match.asked) == (3, 3, [1])
    told = [[text["key"] for text in match.log(seat)].count("it_was") for seat in range(3)]
    assert told == [2, 0, 2]


def test_thieves_count_only_once_the_exchange_is_complete_for_either_player():
    outcomes = set()
    for seed in range(60):
        match = holding(
            f"{SKATTO} {THIEF} red-1 blue-2", hand1=f"{THIEF} green-3 pink-5", seed=str(seed)
        )
        match.play(0, SKATTO, "seat1")
        takes = [text["card"] == THIEF for text in match.log(0) if text["key"] == "it_was"]
        outcomes.add((*takes, match.result and match.result.winners[0]))
    assert outcomes == {
        (True, False, 0),
        (True, True, None),
        (False, True, 1),
        (False, False, None),
    }


def test_drawing_the_second_thief_wins_whatever_is_left():
    match = holding(f"red-1 red-2 blue-3 blue-4 pink-5 {THIEF} {THIEF}")
    assert match.options(0) == {"declare"}
    match.play(0, "declare")
    assert (match.result.winners, match.result.ranks) == ([0], [1, 2])
    assert match.sees(1, "hand0").count(THIEF) == 2


def test_an_empty_deck_is_rebuilt_from_all_the_discards():
    match = holding("red-1 blue-2 green-3 pink-4", deck="pink-4", discards="black-1")
    match.play(0, "red-1")
    assert match["discards"] == []
    assert {*match["deck"], match["hand1"][-1]} == {"black-1", "red-1"}


def test_after_600_turns_the_fewest_cards_wins():
    match = holding("red-1 red-2 blue-1 blue-2 pink-1 pink-2 black-1", state={"turns_played": 599})
    match.play(0, "black-1")
    assert (match.result.winners, match.result.scores) == ([1], [6, 3])


def test_a_bot_never_imagines_both_thieves_in_a_rivals_hand():
    knowledge = position(CacciaAlLadro, 6, hand0="red-1 red-2", deck="red-4").match.knowledge(0)
    for seed in range(100):
        hands = knowledge.imagine(Chance(str(seed))).game.hands
        assert all([face.id for face in hand.faces].count(THIEF) < 2 for hand in hands)


def test_the_lessons_trade_wins():
    player = LessonPlayer(CacciaAlLadro, script_of(CacciaAlLadro))
    player.play()
    assert player.position.result.reason == {"key": "won_by_thieves", "seat": 0}


def test_why_a_card_cannot_be_discarded_or_close_a_triple():
    match = holding(f"red-1 red-3 red-5 blue-1 green-2 {SKATTO} {THIEF}")
    assert match.why_not(0, THIEF) == {"key": "why_thief"}
    match.play(0, "lay_triple red")
    assert match.why_not(0, SKATTO) == {"key": "why_monster_closes"}
    assert match.why_not(0, "red-1") == {"key": "why_in_triple"}


def test_four_cards_to_lay_hold_only_one_of_another_colour():
    match = holding(f"red-1 red-2 red-3 red-4 blue-1 green-2 {THIEF}")
    match.play(0, "lay_triple red")
    assert match.why_not(0, "green-2", "blue-1") == {"key": "why_needs_family", "family": "red"}


@pytest.mark.parametrize(
    ("hand", "prompt", "advice"),
    [
        ("red-1 red-2 red-3 blue-1", "lay_and_win", ("go_out", "hint_win")),
        (
            "red-1 red-2 blue-1 blue-2 pink-1 pink-2 black-1",
            "discard",
            ("black-1", "hint_only_one"),
        ),
        (f"red-1 red-2 blue-1 {SKATTO}", "discard_or_look", (SKATTO, "hint_use_skatto")),
    ],
)
def test_the_prompt_and_the_hint_fit_the_hand(hand, prompt, advice):
    match = holding(hand)
    assert (match.prompt(0), hint(match, 0)) == (prompt, advice)
