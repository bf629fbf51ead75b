import pytest

from app.bots.hints import advise
from app.rules.skattomostro.monster_lands.rules import MonsterLands
from app.rules.skattomostro.monster_lands.tiles import land_points
from tavolata.testing import position

START = "prenditempo@0,0"
ROW = f"{START} red-2@1,0 blue-2@2,0"
SHUT_IN = f"{START} red-1@1,0 red-2@-1,0 blue-1@0,1 blue-2@0,-1"
SPLIT = f"{START} red-1@1,0 red-2@2,0 red-3@4,0 red-4@5,0 red-5@5,1 blue-4@0,1 blue-5@1,2"
ROUND_THE_START = {"-1,0", "0,-1", "0,1"}


def lands(tiles, deck="", *, skattos=(0, 0), movers=None, **more):
    """Seat 0 shows red and hides blue. Seat 1 shows green and hides pink."""
    sixes = {"banner0": "red-6", "secret0": "blue-6", "banner1": "green-6", "secret1": "pink-6"}
    purses = {f"skatto{seat}": "skatto-base " * count for seat, count in enumerate(skattos)}
    state = {"movers": movers}
    return position(MonsterLands, 2, map=tiles, deck=deck, state=state, **sixes, **purses, **more)


def column(family, x, values=(1, 2, 3, 4, 5)):
    return " ".join(f"{family}-{value}@{x},{value}" for value in values)


def purses(match):
    return [len(match["skatto0"]), len(match["skatto1"])]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_player_has_an_open_six_and_a_secret_one(players):
    game = MonsterLands(position(MonsterLands, players).game.setup)
    game.set_up()
    assert (len(game.deck), len(game.bonuses), len(game.sixes)) == (48, 5, 8 - 2 * players)
    assert [(card.face.id, card.at) for card in game.map] == [("prenditempo", "0,0")]
    assert all(zone.top.face.value == 6 for zone in game.banners + game.secrets)


def test_others_see_only_the_open_family_and_its_points():
    match = lands(f"{ROW} red-3@1,1 blue-3@2,1", "green-4 ...")
    assert (match.sees(1, "banner0"), match.sees(1, "secret0")) == (["red-6"], [])
    for viewer, shown in [(0, 10), (1, "5+?"), (None, "5+?")]:
        pieces = match.view(viewer)["pieces"].values()
        assert [piece["number"] for piece in pieces if piece["at"] == "seat0"] == [shown]


@pytest.mark.parametrize(
    ("card", "cells"),
    [
        ("green-4", set()),
        ("red-5", {"1,-1", "1,1"}),
        ("green-2", {"1,-1", "1,1", "2,-1", "2,1", "3,0"}),
        ("prenditempo", {"1,-1", "1,1", "2,-1", "2,1", "3,0"}),
    ],
)
def test_a_card_must_go_beside_a_prenditempo_its_colour_or_its_number(card, cells):
    match = lands(ROW, f"{card} ...")
    assert match.sees(1, "drawn") == [card]
    assert match.options(0) == ROUND_THE_START | cells


def test_a_card_that_fits_nowhere_is_held_and_placed_after_a_later_draw():
    match = lands(SHUT_IN, "green-4 green-1 skatto-base red-3 ...")
    assert match.sees(None, "held0") == ["green-4"]
    match.play(1, "2,0")
    assert (purses(match), match.options(0)) == ([1, 0], {"3,0", "2,-1", "2,1"})
    match.play(0, "3,0")
    assert (match["held0"], match.asked) == ([], [1])


def test_the_drawn_card_can_make_room_for_a_held_one_and_be_taken_back():
    match = lands(SHUT_IN, "green-1 ...", held0="green-4")
    match.play(0, "2,0")
    assert match.options(0) == {"3,0", "2,-1", "2,1"}
    match.back(0)
    assert match["drawn"] == ["green-1"]


def test_cards_that_both_fit_are_placed_in_either_order():
    match = lands(ROW, "green-1 ...", held0="green-4")
    assert {"green-1 0,1", "green-4 0,1"} <= match.options(0)


@pytest.mark.parametrize(
    ("values", "points"),
    [([5], 0), ([1, 2], 3), ([3, 4, 5], 15), ([1, 2, 3, 4], 14), ([1, 2, 3, 4, 5], 20)],
)
def test_a_land_scores_by_its_size(values, points):
    assert land_points(values) == points


def test_a_split_family_scores_each_land_and_corners_do_not_join():
    result = lands(SPLIT, movers=[]).result
    assert result.scores == [18, 0]
    assert [line.values for line in result.sheet] == [[3, 0], [15, 0], [0, 0], [0, 0]]


def test_a_prenditempo_does_not_join_a_land_and_held_cards_count_for_nothing():
    result = lands(SHUT_IN, movers=[], held0="red-5", skattos=(3, 0)).result
    assert (result.scores, result.winners) == ([0, 0], [0, 1])


def test_the_end_of_the_deck_shows_the_secrets_and_the_lowest_score_moves_first():
    match = lands(f"{SPLIT} green-1@9,9 black-1@9,8")
    assert match.sees(1, "secret0") == ["blue-6"]
    assert (purses(match), match.asked) == ([1, 1], [1])
    match.play(1, "done")
    match.play(0, "done")
    assert (match.result.scores, match.result.winners) == ([18, 0], [0])


def test_a_tie_gives_no_bonus():
    assert purses(lands(f"{START} red-1@1,0 pink-1@-1,-1 black-1@0,1")) == [0, 0]


def test_both_families_count_round_each_prenditempo():
    match = lands(f"{START} prenditempo@2,0 red-1@1,0 blue-1@1,1 green-1@1,-1")
    assert purses(match) == [2, 0]


def test_level_players_relocate_in_turn_order():
    tiles = f"{START} red-1@1,0 green-1@0,1"
    assert lands(tiles, skattos=(1, 1), first=1).asked == [1]


def test_relocation_spends_each_monsters_number_and_the_points_are_counted_again():
    match = lands(SPLIT, movers=[0, 1], skattos=(3, 0))
    assert {option.split()[0] for option in match.options(0)} == {"1,0", "2,0", "4,0", "done"}
    match.play(0, "1,0 4,1")
    assert "2,0 1,0" in match.options(0)
    match.play(0, "2,0 6,0")
    assert (match.result.scores, purses(match)) == ([20, 0], [0, 0])


def test_a_lifted_monster_needs_another_cell_that_suits_it():
    match = lands(f"{START} red-1@1,0 green-1@5,5", movers=[0], skattos=(1, 0))
    cells = ROUND_THE_START | {"4,5", "6,5", "5,4", "5,6"}
    assert match.options(0) == {f"1,0 {cell}" for cell in cells} | {"done"}


def test_two_whole_lands_win_at_once_even_by_a_rivals_card():
    match = lands(f"{column('green', 1)} {column('pink', 2, (1, 2, 3, 4))}", "pink-5 ...")
    match.play(0, "2,5")
    assert (match.result.winners, match.sees(0, "secret1")) == ([1], ["pink-6"])


def test_one_whole_land_each_does_not_win():
    match = lands(f"{column('red', 1)} {column('pink', 2, (1, 2, 3, 4))}", "pink-5 black-1 ...")
    match.play(0, "2,5")
    assert match.result is None


def test_a_relocation_can_win_at_once():
    tiles = f"{column('red', 1)} {column('blue', 2, (2, 3, 4, 5))} blue-1@9,9 green-1@0,1"
    match = lands(tiles, movers=[0, 1], skattos=(1, 1))
    match.play(0, "9,9 2,1")
    assert match.result.reason["key"] == "two_whole_lands"


def test_a_cell_says_what_the_card_needs_or_that_it_is_taken():
    match = lands(ROW, "green-4 ...")
    assert match.why_not(0, "3,0") == {"key": "why_needs", "family": "green", "value": 4}
    assert match.why_not(0, "red-2") == {"key": "why_taken"}


def test_a_monster_that_cannot_be_moved_says_why():
    match = lands(f"{SPLIT} green-1@-1,0", skattos=(3, 0), movers=[0])
    assert match.why_not(0, "red-4") == {"key": "why_too_dear", "value": 4, "purse": 3}
    assert match.why_not(0, "green-1")["families"] == ["red", "blue"]


def test_a_hint_says_that_a_card_joins_its_land():
    assert advise(lands(ROW, "red-5 ...").match.knowledge(0), "0")[1] == {"key": "hint_grow"}
