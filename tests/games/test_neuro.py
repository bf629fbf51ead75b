import json

import pytest

from app.bots.hints import advise
from app.rules.engine import Face, checkpoint
from app.rules.skattomostro.neuro.lines import GRID, line_points
from app.rules.skattomostro.neuro.rules import Neuro
from tavolata.testing import position

A = "green-1 green-2 green-5  orange-3 pink-3 black-3  blue-4 yellow-6 blue-2"
B = "pink-2 blue-3 green-3  red-4 red-3 orange-6  black-2 yellow-3 purple-3"
NOTHING = "pink-6 blue-5 green-6  black-5 blue-6 yellow-4  purple-5 black-6 pink-4"


def grids(*faces, players=None, thrown=0, **more):
    """These grids, after that many cards have gone from the deck to the discards."""
    laid = {
        f"grid{seat}": " ".join(
            f"{face}@{square}-{seat}"
            for face, square in zip(cards.split(), GRID.squares, strict=True)
        )
        for seat, cards in enumerate(faces)
    }

    def throw(game):
        game.move_all(game.deck[:thrown], game.discards)

    return position(Neuro, players or len(faces), state=throw, **laid, **more)


def draw_and_discard(match, seat):
    match.play(seat, "deck", "discards")


@pytest.mark.parametrize(
    ("players", "deck", "skattos"), [(1, 39, 0), (2, 30, 2), (3, 21, 2), (4, 12, 2)]
)
def test_each_player_has_nine_cards_on_show(players, deck, skattos):
    match = position(Neuro, players)
    assert len(match.sees(None, "grid0")) == 9
    assert (len(match["deck"]), len(match["skatto0"])) == (deck, skattos)


@pytest.mark.parametrize(("grid", "lines"), [(A, [1, 1, 2]), (B, [1] * 6), (NOTHING, [])])
def test_a_colour_a_number_or_eight_scores_one_and_a_colour_of_eight_two(grid, lines):
    assert sorted(filter(None, line_points([*map(Face.named, grid.split())]))) == lines


def test_a_drawn_card_is_shown_and_replaces_a_card_or_is_discarded():
    match = grids(A, B, deck="red-1 red-6 ...")
    assert match.options(0) == {"deck", "skatto0"}
    match.play(0, "deck")
    assert match.sees(1, "drawn") == ["red-1"]
    match.play(0, "b3-0")
    assert (match.game.faces(0)[7].id, match["discards"]) == ("red-1", ["yellow-6"])
    draw_and_discard(match, 1)
    assert match.sees(0, "discards") == ["red-6"]


def test_taking_the_card_that_completes_the_grid_wins_at_once():
    match = grids(B, A, discards="red-2")
    match.play(0, "discards c2-0")
    assert (match.result.winners, match.result.reason["key"]) == ([0], "all_eight")


def test_a_take_uncovers_no_older_discard():
    match = grids(A, B, discards="red-1 red-6")
    match.play(0, "discards a1-0")
    assert match["discards"] == ["red-1", "green-1"]
    assert "red-1" not in str(match.sent(1))


def test_a_swap_spends_a_skatto_and_the_turn_and_leaves_no_discard_to_take():
    match = grids(A, B, discards="red-1")
    match.play(0, "skatto0", "a1-0 c3-0")
    faces = match.game.faces(0)
    assert (faces[0].id, faces[8].id, len(match["skatto0"])) == ("blue-2", "green-1", 1)
    assert match["discards"] == ["red-1"]
    assert match.options(1) == {"deck", "skatto1"}


def test_only_the_previous_players_fresh_discard_can_be_taken():
    match = grids(A, B)
    draw_and_discard(match, 0)
    match.play(1, "skatto1", "a1-1 c3-1")
    assert match.options(0) == {"deck", "skatto0"}
    assert match.why_not(0, "discards") == {"key": "why_old_discard"}
    draw_and_discard(match, 0)
    assert "discards a1-1" in match.options(1)


def test_a_position_stored_before_swaps_were_remembered_resumes():
    stored = json.loads(checkpoint.save(grids(A, B, discards="red-1").game))
    stored[0]["options"], stored[5] = {}, {"takes": [0, 0], "turns": 1}
    assert checkpoint.load(Neuro, json.dumps(stored).encode()).may_take(1)


def test_choosing_to_swap_can_be_taken_back():
    match = grids(A, B)
    match.play(0, "skatto0")
    match.back(0)
    assert "deck" in match.options(0)


def test_a_complete_grid_wins_as_dealt():
    assert grids(NOTHING, B.replace("orange-6", "red-2")).result.winners == [1]


def test_eight_tris_with_no_colour_do_not_stop_play():
    match = grids("pink-2 blue-3 green-3  red-3 orange-3 red-2  black-3 yellow-2 purple-3", NOTHING)
    assert (line_points(match.game.faces(0)), match.result) == ([1] * 8, None)


@pytest.mark.parametrize(("players", "draws"), [(2, 16), (3, 11), (4, 7)])
def test_play_stops_when_the_discards_outgrow_the_deck(players, draws):
    match = position(Neuro, players)
    for turn in range(draws):
        draw_and_discard(match, turn % players)
    assert match.prompt(draws % players) == "last_swap"


def test_a_sixth_take_waits_until_someone_draws():
    match = grids(A, NOTHING, discards="red-6")
    for _ in range(5):
        match.play(0, "discards b3-0")
        match.play(1, "discards a1-1")
    assert match.options(0) == {"deck", "skatto0"}
    draw_and_discard(match, 0)
    assert "discards a1-1" in match.options(1)


def count(*faces):
    return grids(*faces, thrown=16, skatto0="", skatto1="").result


def test_nobody_wins_without_a_colour_tris():
    result = count(A, B)
    assert (result.scores, result.winners, result.ranks) == ([4, 6], [0], [1, 2])
    assert count(NOTHING, B).winners == []


def test_a_tie_goes_to_the_higher_sum():
    higher = "red-1 red-2 red-5  yellow-3 green-3 blue-3  pink-4 black-6 pink-6"
    result = count(A, higher)
    assert (result.scores, result.winners) == ([4, 4], [1])
    assert result.sheet[-1].values == ["(29)", "(33)"]


def test_last_swaps_count_for_points_but_do_not_win_at_once():
    nearly = "blue-3 pink-2 green-3  red-4 red-3 red-2  black-2 yellow-3 purple-3"
    match = grids(nearly, A, thrown=16)
    match.play(0, "a1-0 b1-0", "done")
    assert match.result is None
    match.play(1, "a3-1 b3-1", "a3-1 b3-1")
    assert (match.result.scores, match.result.reason["key"]) == ([8, 4], "most_with_colour")


def test_alone_the_discard_can_be_taken_twenty_times_running():
    match = grids(NOTHING, discards="red-6")
    match.play(0, *["discards a1-0"] * 20)
    assert match.options(0) == {"deck"}


def test_alone_the_house_rule_allows_one_take_for_each_draw():
    match = grids(NOTHING, discards="red-6", options={"one_take": True})
    match.play(0, "discards a1-0")
    assert match.options(0) == {"deck"}
    assert match.why_not(0, "discards") == {"key": "why_took_enough", "n": 1}
    draw_and_discard(match, 0)
    assert "discards a1-0" in match.options(0)


def test_alone_under_five_points_loses_at_the_twentieth_draw_with_no_further_take():
    match = grids(A, thrown=19)
    draw_and_discard(match, 0)
    assert (match.result.winners, match.result.reason["key"]) == ([], "too_few_points")


def test_alone_five_points_at_the_twentieth_draw_may_then_be_given_up():
    match = grids(B, thrown=19, deck="black-6 ...")
    draw_and_discard(match, 0)
    match.play(0, "discards b2-0")
    assert "deck" in match.options(0)


def test_alone_five_points_play_on_and_are_not_checked_again():
    match = grids(B, thrown=20, deck="red-2 ...")
    match.play(0, "deck", "c2-0")
    assert match.result.winners == [0]
    assert "deck" in grids(NOTHING, thrown=21).options(0)


def test_alone_the_end_of_the_deck_loses_when_the_takes_run_out():
    match = grids(NOTHING, thrown=39)
    assert "finish" in match.options(0)
    match.play(0, *["discards a1-0"] * 20)
    assert (match.result.winners, match.result.reason["key"]) == ([], "deck_ran_out")


def test_a_drawn_card_must_be_placed_in_ones_own_grid_before_anything_else():
    match = grids(A, B, deck="red-1 ...")
    match.play(0, "deck")
    assert match.why_not(0, "skatto0") == {"key": "why_place_drawn", "card": "red-1"}
    assert match.why_not(0, "a1-1") == {"key": "why_rivals_grid"}


def test_a_hint_names_the_win():
    match = grids(B, A, discards="red-2")
    assert advise(match.match.knowledge(0), "0")[1] == {"key": "hint_all_eight"}
