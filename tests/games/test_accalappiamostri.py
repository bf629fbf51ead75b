from collections import Counter

import pytest

from app.rules.engine import Face
from app.rules.skattomostro.accalappiamostri.rules import AccalappiaMostri
from tavolata.testing import position

IDLE = "purple-1 purple-2 purple-4 yellow-1 yellow-2"
FOUR_REDS = "red-1 red-2 red-4 red-5 black-1"
FIVE_CARDS = "red-1 red-2 red-4 red-5 skatto-flash"


def on_red_3(hand, players=2, locked="", decks_used=0, **zones):
    state = {"locked": [Face.named(id) for id in locked.split()], "decks_used": decks_used}
    zones = {"matched": "red-3", "hand0": hand, "hand1": IDLE} | zones
    return position(AccalappiaMostri, players, state=state, **zones)


@pytest.mark.parametrize("players", [2, 6])
@pytest.mark.parametrize("seed", "0123456789")
def test_five_cards_each_from_64_and_a_first_monster_that_is_not_a_six(players, seed):
    match = position(AccalappiaMostri, players, seed=seed)
    faces = Counter(card.face.id for zone in match.game.all_zones for card in zone)
    actions = {"skatto-flash": 7, "prenditempo": 4, "mostrodispetto": 3, "catturamostri": 2}
    assert {face: n for face, n in faces.items() if n > 1} == actions
    assert faces.total() == 64
    assert [len(hand) for hand in match.game.hands] == [5] * players
    assert match["matched"][0][-1] in "12345"


def test_a_turn_opens_with_a_match_an_action_or_a_dump_that_is_not_a_six():
    match = on_red_3("red-6 blue-3 blue-6 green-1 skatto-flash")
    assert match.options(0) == {"red-6", "blue-3", "skatto-flash", "green-1 dump"}


def test_two_catches_and_a_steal_win():
    match = on_red_3("red-6 blue-3 blue-6 green-1 skatto-flash", caught1="pink-6")
    match.play(0, "red-6")
    assert match["matched"] == ["red-3"]
    match.play(0, "blue-3", "blue-6", "skatto-flash", "done")
    assert match["matched"][-1] == "blue-3"
    assert match["caught0"] == ["red-6", "blue-6", "pink-6"]
    assert (match.result.winners, match.result.scores) == ([0], [3, 0])


def test_the_third_six_wins_in_mid_run_and_locked_ones_count():
    match = on_red_3("red-6 red-1 red-2 red-4 red-5", caught0="pink-6 blue-6", locked="pink-6")
    match.play(0, "red-6")
    assert match.result.winners == [0]


def test_one_or_two_misfits_can_be_dumped_even_with_a_match_in_hand():
    match = on_red_3("red-1 red-2 green-1 blue-2 blue-6", deck="pink-1 pink-2 ...")
    dumps = {"green-1 dump", "blue-2 dump", "green-1 blue-2"}
    assert match.options(0) == {"red-1", "red-2", *dumps}
    match.play(0, "green-1 blue-2")
    assert match["waste"] == ["green-1", "blue-2"]
    assert match["hand0"] == ["red-1", "red-2", "blue-6", "pink-1", "pink-2"]
    assert match.asked == [1]


def test_sixes_can_be_dumped_only_with_no_other_move():
    sixes = "pink-6 blue-6 green-6 black-6"
    assert {"pink-6 dump", "pink-6 blue-6"} <= on_red_3(f"{sixes} orange-6").options(0)
    assert on_red_3(f"{sixes} skatto-flash").options(0) == {"skatto-flash"}
    assert on_red_3(f"{sixes} green-1").options(0) == {"green-1 dump"}


def test_a_flash_changes_nothing_and_a_run_waits_for_done_without_dumps_or_new_cards():
    match = on_red_3("skatto-flash green-1 green-2 blue-1 blue-2")
    match.play(0, "skatto-flash")
    assert match.options(0) == {"done"}
    assert (len(match["hand0"]), match["waste"]) == (4, ["skatto-flash"])


@pytest.mark.parametrize(
    ("run", "taken"),
    [
        ("red-1", 0),
        ("red-1 red-2", 0),
        ("red-1 red-2 skatto-flash", 1),
        ("prenditempo", 1),
        ("skatto-flash skatto-flash prenditempo", 1),
        ("red-1 red-2 skatto-flash skatto-flash", 0),
    ],
)
def test_cards_come_from_a_rival_for_a_prenditempo_or_three_cards_with_a_monster(run, taken):
    match = on_red_3("red-1 red-2 skatto-flash skatto-flash prenditempo")
    match.play(0, *run.split(), "done")
    assert len(set(match["hand0"]) & set(IDLE.split())) == taken
    assert len(match["hand0"]) == len(match["hand1"]) == 5


def test_the_three_card_bonus_comes_on_top_of_a_prenditempo():
    match = on_red_3("green-5 prenditempo yellow-5 pink-1 pink-2", matched="green-2")
    before = len(match["deck"])
    match.play(0, "green-5", "prenditempo", "yellow-5", "done")
    assert [text["key"] for text in match.log()].count("takes_card") == 2
    assert len(match["hand0"]) == len(match["hand1"]) == 5
    assert (len(match["deck"]), match["matched"][-1]) == (before - 3, "yellow-5")


def test_each_take_names_a_rival_and_only_the_two_see_the_card():
    match = on_red_3("prenditempo prenditempo red-1 red-2 red-4", 3)
    match.play(0, "prenditempo", "prenditempo", "done", "seat1")
    assert match.options(0) == {"seat1", "seat2"}
    told = ["it_was" in [text["key"] for text in match.log(seat)] for seat in (0, 1, 2, None)]
    assert told == [True, True, False, False]


def test_four_cards_steal_any_unlocked_six_of_a_rival():
    caught = {"caught0": "black-6", "caught1": "pink-6 blue-6", "caught2": "green-6"}
    match = on_red_3(FOUR_REDS, 3, locked="blue-6", **caught)
    match.play(0, "red-1", "red-2", "red-4", "red-5", "done")
    assert match.options(0) == {"pink-6", "green-6"}


def test_four_action_cards_steal_nothing():
    match = on_red_3("skatto-flash " * 4 + "black-1", caught1="pink-6")
    match.play(0, *["skatto-flash"] * 4, "done")
    assert match["caught1"] == ["pink-6"]


def test_five_cards_lock_a_six_of_your_choice_and_steal_nothing():
    match = on_red_3(FIVE_CARDS, caught0="pink-6 blue-6", caught1="green-6")
    match.play(0, *FIVE_CARDS.split())
    assert match.options(0) == {"pink-6", "blue-6"}
    match.play(0, "blue-6")
    assert (match.state.locked, match["caught1"]) == ([Face.named("blue-6")], ["green-6"])


def test_a_catturamostri_takes_a_six_into_the_hand_even_in_a_run_that_locks():
    run = "red-1 red-2 red-4 red-6 catturamostri"
    match = on_red_3(run, caught1="green-6")
    match.play(0, *run.split())
    assert (match["caught0"], match["caught1"]) == (["red-6"], [])
    assert (match["hand0"][0], len(match["hand0"])) == ("green-6", 5)
    assert match.state.locked == [Face.named("red-6")]


def test_the_steal_comes_before_a_catturamostri():
    match = on_red_3("red-1 red-2 red-4 catturamostri black-1", caught1="green-6")
    match.play(0, "red-1", "red-2", "red-4", "catturamostri", "done")
    assert match["caught0"] == ["green-6"]


def test_a_catturamostri_cannot_take_a_locked_six_and_draws_instead():
    hand = "catturamostri red-1 red-2 red-4 red-5"
    match = on_red_3(hand, caught1="green-6", locked="green-6", deck="pink-1 ...")
    match.play(0, "catturamostri", "done")
    assert (match["caught1"], match["hand0"][-1]) == (["green-6"], "pink-1")


def test_a_mostrodispetto_forces_a_new_colour_and_the_run_goes_on():
    match = on_red_3("mostrodispetto black-4 black-6 black-2 orange-2", matched="pink-1")
    match.play(0, "mostrodispetto")
    assert match.options(0) == {"black-4", "black-2", "orange-2"}
    match.play(0, "black-4", "black-6", "black-2", "orange-2")
    assert (match["caught0"], match.state.locked) == (["black-6"], [Face.named("black-6")])
    assert (len(match["hand0"]), match["matched"][-1]) == (5, "orange-2")


def test_a_mostrodispetto_with_no_other_colour_does_nothing():
    match = on_red_3("mostrodispetto red-1 red-2 blue-6 green-6")
    match.play(0, "mostrodispetto")
    assert match.options(0) == {"red-1", "red-2", "done"}


def run_out(players, decks_used, **zones):
    hand = "green-1 red-1 red-2 red-4 red-5"
    match = on_red_3(hand, players, decks_used=decks_used, deck="pink-1", **zones)
    match.play(0, "green-1 dump")
    return match


@pytest.mark.parametrize(("players", "decks"), [(2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_the_most_sixes_wins_when_the_last_deck_runs_out(players, decks):
    assert run_out(players, decks - 1, caught1="red-6").result.winners == [1]
    if decks > 1:
        assert not run_out(players, decks - 2, caught1="red-6").result


def test_a_tie_for_the_lead_rebuilds_the_deck_from_all_but_the_top_monster():
    match = run_out(2, 0, caught0="pink-6", caught1="red-6", matched="blue-3 red-3")
    assert (sorted(match["deck"]), match["matched"]) == (["blue-3", "green-1"], ["red-3"])
    assert match.asked == [1]


def test_in_an_extra_deck_the_lead_counts_only_when_it_runs_out():
    match = on_red_3("red-6 red-1 red-2 red-4 red-5", decks_used=1)
    match.play(0, "red-6", "done")
    assert not match.result


def test_the_turn_that_empties_the_deck_is_completed():
    match = on_red_3(FOUR_REDS, deck="pink-1", caught1="pink-6", waste="blue-1 blue-2 blue-4")
    match.play(0, "red-1", "red-2", "red-4", "red-5", "done")
    assert (match.result.winners, len(match["hand0"])) == ([0], 5)


def test_the_leaders_share_the_win_after_five_extra_decks():
    assert not run_out(2, 4).result
    assert run_out(2, 5).result.winners == [0, 1]


def test_the_table_speaks_of_a_tie_break_only_after_a_tie():
    assert "extra_deck" in str(run_out(2, 0).view(0)["pieces"])
    assert "extra_deck" not in str(run_out(2, 0, caught1="red-6").view(0)["pieces"])


@pytest.mark.parametrize(
    ("house_rule", "theirs", "locks"), [(False, "pink-6", 1), (True, "pink-6", 0), (True, "", 1)]
)
def test_by_house_rule_five_cards_that_take_a_six_do_not_lock(house_rule, theirs, locks):
    hand = "red-1 red-2 red-4 red-6 catturamostri"
    match = on_red_3(hand, caught1=theirs, options={"take_or_lock": house_rule})
    match.play(0, *hand.split())
    assert (len(match.state.locked), match["caught1"]) == (locks, [])


# Teaching


@pytest.mark.parametrize(
    ("hand", "prompt"),
    [
        (FOUR_REDS, "play_matching"),
        (FIVE_CARDS, "play_monster"),
        ("green-1 green-2 green-4 green-5 skatto-flash", "action_or_dump"),
        ("green-6 blue-6 pink-6 black-6 skatto-flash", "play_action"),
        ("green-1 green-2 green-4 green-5 black-1", "must_dump"),
    ],
)
def test_the_prompt_names_only_what_can_be_done(hand, prompt):
    assert on_red_3(hand).prompt(0) == prompt


def test_each_refused_card_has_its_own_reason():
    match = on_red_3("red-1 green-6 green-2 red-5 mostrodispetto")
    assert match.why_not(0, "green-6") == {"key": "why_six_needs", "family": "green"}
    assert match.why_not(0, "red-1", "green-2") == {"key": "why_dump_misfits"}
    match.play(0, "red-1")
    assert match.why_not(0, "green-2") == {"key": "why_needs", "family": "red", "n": 1}
    match.play(0, "mostrodispetto")
    assert match.why_not(0, "red-5") == {"key": "why_same_colour", "family": "red"}
    assert match.why_not(0, "green-6") == {"key": "why_change_needs"}
