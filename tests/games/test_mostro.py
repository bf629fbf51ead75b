from collections import Counter

import pytest

from app.rules.skattomostro.mostro.rules import Mostro
from tavolata.testing import position

#: Hands that can always play, and are far from their last card.
USUAL = {
    "hand1": "red-2 yellow-1 yellow-3",
    "hand2": "red-3 orange-1 orange-3",
    "hand3": "red-6 purple-1 purple-3",
}
DECK = "pink-1 pink-3 pink-5 pink-6 black-1 black-5"


def table(players=3, **given):
    """Seat 0 is to play on the red 4, and nothing in the deck fits it."""
    usual = {id: cards for id, cards in USUAL.items() if int(id[-1]) < players}
    return position(Mostro, players, **({"monsters": "red-4", "deck": DECK} | usual | given))


def played(card, players=3, **given):
    match = table(players, **({"hand0": f"{card} blue-4 blue-1 blue-3"} | given))
    match.play(0, card)
    return match


def locked(on, players=4, **given):
    match = played("skatto-flash", players, **given)
    match.play(0, on)
    return match


def hands(match):
    return [len(match[f"hand{seat}"]) for seat in match.game.seats]


@pytest.mark.parametrize("players", range(2, 9))
def test_five_cards_each_and_a_monster_to_match(players):
    for seed in "abcd":
        match = position(Mostro, players, seed=seed, timed=True)
        assert (hands(match), len(match["deck"])) == ([5] * players, 79 - 5 * players)
        assert [card.face.kind for card in match.game.monsters] == ["monster"]
        assert (match["actions"], match.state.penalty, match.state.direction) == ([], 0, 1)


def test_the_eighty_cards():
    faces = [card.face for zone in position(Mostro, 2).game.all_zones for card in zone]
    assert Counter(face.id if face.kind != "monster" else "monster" for face in faces) == {
        "monster": 48, "skatto-base": 8, "skatto-doppio": 4, "skatto-flash": 4, "skatto-zoom": 4,
        "skatto-selfie": 4, "ladrodirullini": 3, "mostrodispetto": 3, "catturamostri": 2,
    }  # fmt: skip


# A turn


def test_a_monster_must_match_colour_or_number_and_whoever_can_play_may_not_draw():
    match = table(hand0="red-1 blue-4 green-2 skatto-zoom")
    assert match.options(0) == {"red-1", "blue-4", "skatto-zoom"}


def test_an_action_card_must_be_played_if_nothing_else_fits_and_has_its_own_pile():
    match = table(hand0="green-2 black-3 catturamostri")
    assert match.options(0) == {"catturamostri"}
    match.play(0, "catturamostri")
    assert (match["monsters"], match["actions"]) == (["red-4"], ["catturamostri"])
    assert (hands(match), match.asked, match.options(1)) == ([2, 3, 3], [1], {"red-2"})


@pytest.mark.parametrize(("answer", "left"), [("red-1", 2), ("keep", 3)])
def test_a_drawn_card_that_fits_may_be_played_or_kept(answer, left):
    match = table(hand0="green-2 black-3", deck="red-1 pink-1")
    assert match.options(0) == {"red-1", "keep"}
    match.play(0, answer)
    assert (len(match["hand0"]), match.asked) == (left, [1])


def test_a_drawn_card_that_does_not_fit_is_kept_in_secret_after_the_same_question():
    match = table(hand0="green-2 black-3")
    assert match.options(0) == {"keep"}
    match.play(0, "keep")
    assert (match["hand0"][-1], match.asked) == ("pink-1", [1])
    assert "pink-1" not in str([match.view(1), match.log(1)])


def test_both_piles_but_the_top_monster_become_the_deck_when_a_draw_needs_it():
    match = played("skatto-doppio", deck="pink-1", monsters="green-1 green-4 red-4")
    assert match["deck"] == ["pink-1"]
    match.play(1, "deck")
    assert (match["monsters"], match["actions"], len(match["hand1"])) == (["red-4"], [], 5)
    assert sorted(match["deck"] + match["hand1"][4:]) == ["green-1", "green-4", "skatto-doppio"]


def test_with_nothing_to_draw_the_turn_passes():
    match = table(hand0="green-2 black-3", deck="")
    assert (hands(match), match.asked) == ([2, 3, 3], [1])


# Action cards


@pytest.mark.parametrize(("card", "owed"), [("skatto-base", 1), ("skatto-doppio", 2)])
def test_the_next_player_is_always_asked_takes_the_cards_and_still_plays(card, owed):
    match = played(card, hand1="red-2 skatto-base skatto-doppio")
    assert match.options(1) == {"deck"}
    match.play(1, "deck")
    assert hands(match) == [3, 3 + owed, 3]
    assert match.options(1) == {"red-2", "skatto-base", "skatto-doppio"}


def test_catturamostri_cancels_the_draw_and_is_the_whole_turn():
    match = played("skatto-doppio", hand1="catturamostri red-1 skatto-base")
    assert match.options(1) == {"deck", "catturamostri"}
    match.play(1, "catturamostri")
    assert (hands(match), match.asked, match.options(2)) == ([3, 2, 3], [2], {"red-3"})


def test_catturamostri_after_taking_the_cards_undoes_nothing():
    match = played("skatto-doppio", hand1="catturamostri red-1 skatto-base")
    match.play(1, "deck", "catturamostri")
    assert (hands(match), match.asked) == ([3, 4, 3], [2])


def test_zoom_makes_a_chosen_rival_draw_and_cannot_be_cancelled():
    match = played("skatto-zoom", hand1="catturamostri red-1")
    assert match.options(0) == {"seat1", "seat2"}
    match.play(0, "seat1")
    assert (hands(match), match.asked) == ([3, 3, 3], [1])


@pytest.mark.parametrize(
    ("direction", "cards"), [(1, ["pink-1", "pink-3"]), (-1, ["pink-3", "pink-1"])]
)
def test_mostrodispetto_makes_every_rival_draw_in_playing_order(direction, cards):
    match = played("mostrodispetto", state={"direction": direction})
    assert (hands(match), [match["hand1"][-1], match["hand2"][-1]]) == ([3, 4, 4], cards)


def test_mostrodispetto_cannot_be_cancelled():
    match = played("mostrodispetto", hand1="catturamostri red-1")
    assert (len(match["hand1"]), match.prompt(1)) == (3, "play_matching")


def test_selfie_reverses_play():
    match = played("skatto-selfie", 4)
    match.play(3, "red-6")
    assert match.asked == [2]


def test_with_two_players_selfie_makes_the_other_miss_a_turn():
    assert played("skatto-selfie", 2).asked == [0]


def test_the_thief_swaps_hands_and_each_sees_only_the_new_one():
    match = played("ladrodirullini")
    match.play(0, "seat2")
    assert match.sees(0, "hand0") == ["orange-1", "orange-3", "red-3"]
    assert (match.sees(2, "hand2"), match.sees(0, "hand2")) == (["blue-1", "blue-3", "blue-4"], [])


# Flash


def test_flash_names_any_colour_or_number():
    colours = {"pink", "orange", "red", "blue", "green", "yellow", "purple", "black"}
    assert played("skatto-flash").options(0) == colours | {f"number_{n}" for n in range(1, 7)}


def test_under_a_lock_only_the_named_monsters_fit_and_catturamostri_only_at_once():
    match = locked(
        "number_2",
        hand1="red-5 green-2 skatto-zoom catturamostri",
        hand2="green-6 catturamostri skatto-base",
    )
    assert match.options(1) == {"green-2", "catturamostri"}
    assert match.prompt(1) == "play_locked_number"
    match.play(1, "green-2")
    assert (len(match["hand2"]), match.options(2)) == (4, {"keep"})


def test_catturamostri_ends_the_lock_for_everybody_even_after_a_draw():
    match = locked("green", hand2="catturamostri red-3 green-1")
    match.play(1, "keep")
    match.play(2, "catturamostri")
    assert match.options(3) == {"red-6"}


def test_the_lock_ends_as_its_owners_turn_starts():
    match = locked("yellow", 2)
    match.play(1, "yellow-3")
    assert (match.options(0), match.state.lock) == ({"blue-3"}, None)


def test_another_flash_locks_a_full_round_from_its_own_player():
    match = locked("green", 3, hand1="skatto-flash red-2 yellow-1", hand2="blue-6 red-3 orange-1")
    match.play(1, "skatto-flash", "blue")
    match.play(2, "blue-6")
    assert match.options(0) == {"blue-1", "blue-3", "blue-4"}
    match.play(0, "blue-1")
    assert match.options(1) == {"yellow-1"}


def test_a_new_flash_can_be_broken_again():
    zones = {"hand2": "skatto-flash red-3 orange-1", "hand3": "catturamostri red-6 purple-1"}
    match = locked("yellow", **zones)
    match.play(1, "yellow-1")
    match.play(2, "skatto-flash", "green")
    assert match.options(3) == {"catturamostri"}


def test_a_new_deck_leaves_the_lock_in_force():
    match = locked("green", deck="", hand2="green-1 red-3 orange-1")
    match.play(1, "keep")
    assert (match["actions"], match.options(2)) == ([], {"green-1"})


# Calling and winning


def test_play_waits_three_seconds_for_the_call_and_goes_on_as_soon_as_it_is_made():
    match = played("red-1", hand0="red-1 red-5", timed=True)
    assert (match.asked, match.view(0)["prompt"]["closes_in"]) == ([0], 3000)
    match.play(0, "call0")
    assert (hands(match), match.asked) == ([1, 3, 3], [1])


def test_a_missed_call_draws_a_card():
    match = played("red-1", hand0="red-1 red-5", timed=True)
    match.time_up()
    assert (hands(match), match.asked) == ([2, 3, 3], [1])


def test_the_call_button_is_always_there_unless_the_table_calls():
    assert "call1" in table(hand0="red-1 red-5").view(1)["pieces"]
    match = played("red-1", hand0="red-1 red-5", options={"auto_call": True})
    assert (hands(match), match.asked) == ([1, 3, 3], [1])
    assert "call1" not in match.view(1)["pieces"]


def test_a_thief_who_takes_one_card_calls_and_a_player_who_is_handed_one_does_not():
    assert played("ladrodirullini", 2, hand1="red-2").prompt(0) == "anything_to_say"
    match = played("ladrodirullini", 2, hand0="ladrodirullini red-1")
    match.play(1, "red-1")
    assert match.result.winners == [1]


def test_after_a_missed_call_a_last_monster_does_not_win_for_one_turn():
    zones = {
        "hand0": "red-1 green-2",
        "hand1": "ladrodirullini red-5",
        "deck": "red-2 red-3 pink-1",
    }
    match = played("red-1", 2, **zones)
    match.play(0, "say_nothing")
    match.play(1, "ladrodirullini")
    match.play(0, "red-5")
    assert (match.result, match["hand0"]) == (None, ["red-3"])
    match.play(0, "call0")
    match.play(1, "red-2", "call1")
    match.play(0, "red-3")
    assert match.result.winners == [0]


def test_a_last_monster_wins_and_the_others_rank_by_cards_left():
    result = played("red-1", hand0="red-1", hand2="red-3 skatto-zoom").result
    assert (result.winners, result.scores, result.ranks) == ([0], [0, 3, 2], [1, 3, 2])
    assert [line.values for line in result.sheet] == [[0, 3, 1], [0, 0, 1]]


@pytest.mark.parametrize(("answer", "left"), [("call0", 1), ("say_nothing", 2)])
def test_a_last_action_card_draws_one_needs_a_call_and_still_works(answer, left):
    match = played("skatto-base", hand0="skatto-base")
    match.play(0, answer)
    match.play(1, "deck")
    assert (match.result, hands(match)) == (None, [left, 4, 3])


def test_a_last_thief_hands_over_the_card_just_drawn():
    match = played("ladrodirullini", hand0="ladrodirullini")
    match.play(0, "seat2")
    assert (match["hand2"], len(match["hand0"])) == (["pink-1"], 3)


def test_after_a_thousand_turns_the_fewest_cards_win():
    assert played("red-1", state={"turns_played": 998}).result is None
    match = played("red-1", hand1="red-2 red-5 yellow-1 yellow-3", state={"turns_played": 999})
    assert match.result.winners == [0, 2]


@pytest.mark.parametrize(("card", "choice"), [("skatto-flash", "green"), ("skatto-zoom", "seat2")])
def test_a_call_counts_while_a_colour_or_a_rival_is_still_to_be_picked(card, choice):
    match = played(card, hand0=f"{card} red-5", hand1="green-1 red-2 red-1", timed=True)
    match.play(0, "call0")
    assert match.why_not(0, "call0") == {"key": "why_called"}
    match.play(0, choice)
    assert (match["hand0"], match.asked) == (["red-5"], [1])
    assert match.log().count({"key": "called", "seat": 0}) == 1


def test_one_call_does_not_count_for_the_next_player():
    match = played("red-1", hand0="red-1 red-5", hand1="red-2 yellow-1")
    match.play(0, "call0")
    match.play(1, "red-2")
    assert match.prompt(1) == "anything_to_say"


def test_with_two_cards_left_it_is_too_early_to_call():
    match = played("skatto-flash", hand0="skatto-flash red-5 red-1")
    assert match.why_not(0, "call0") == {"key": "why_call_later"}


def test_by_house_rule_catturamostri_stops_a_flash_even_after_a_monster():
    zones = {"hand2": "catturamostri green-6 green-1", "options": {"cancel_any_time": True}}
    match = locked("yellow", **zones)
    match.play(1, "yellow-1")
    match.play(2, "catturamostri")
    assert (match.state.lock, match.options(3)) == (None, {"purple-1"})


# Teaching


@pytest.mark.parametrize(
    ("hand", "prompt"),
    [
        ("red-1 skatto-zoom", "play_matching"),
        ("red-1 green-2", "play_monster"),
        ("green-2 skatto-zoom", "play_action"),
    ],
)
def test_the_prompt_names_only_what_can_be_played(hand, prompt):
    assert table(hand0=hand).prompt(0) == prompt


def test_under_a_flash_the_prompt_names_catturamostri_if_nothing_else_fits():
    match = locked("purple", hand1="catturamostri red-2 skatto-zoom")
    assert match.view(1)["prompt"]["say"] == {
        "key": "play_against_flash",
        "cards": ["catturamostri"],
    }
    assert match.why_not(1, "red-2") == {"key": "why_flash_needs", "what": "purple"}
    assert match.why_not(1, "skatto-zoom") == {"key": "why_flash_bars", "what": "purple"}


def test_a_monster_that_does_not_fit_is_told_what_would():
    match = table(hand0="red-1 green-2")
    assert match.why_not(0, "green-2") == {"key": "why_needs", "family": "red", "n": 4}
    assert match.why_not(0, "deck") == {"key": "why_must_play"}
