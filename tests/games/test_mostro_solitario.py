import pytest

from app.rules.skattomostro.mostro_solitario.piles import POSITIONS
from app.rules.skattomostro.mostro_solitario.rules import MostroSolitario
from tavolata.testing import position

CROSS = {"n": "red-3 blue-4", "e": "green-2", "s": "pink-5 black-4", "w": "yellow-6"}
SIXES = dict(
    zip(
        POSITIONS[1:],
        ["pink-6", "orange-6", "red-6", "blue-6", "green-6", "yellow-6", "purple-6", "black-6"],
        strict=True,
    )
)


def table(corners=0, **zones):
    return position(MostroSolitario, 1, state={"open_positions": 5 + corners}, **zones)


def run(colour, length):
    return " ".join(f"{colour}-{value}" for value in range(1, length + 1))


def offered(match):
    return {option.replace("place-", "") for option in match.options(0)}


def places_for(card, corners=0, **zones):
    match = table(corners, deck=f"{card} ...", **zones)
    match.play(0, "deck")
    return offered(match)


def test_the_table_starts_empty_with_all_monsters_in_the_deck():
    match = table()
    assert (len(match["deck"]), match.sees(0, "deck"), offered(match)) == (48, [], {"deck"})


@pytest.mark.parametrize(
    ("card", "places"),
    [
        ("blue-3", {"e", "s"}),
        ("red-5", {"s", "w"}),
        ("purple-4", {"ne"}),
        ("green-1", {"centre", "ne"}),
        ("orange-1", {"centre", "e"}),
    ],
)
def test_a_drawn_card_goes_one_up_or_down_in_a_new_colour_or_else_on_a_diagonal(card, places):
    assert places_for(card, **CROSS) == places


def test_an_empty_position_takes_any_card():
    assert places_for("red-4", n="blue-1") == {"e", "s", "w"}


def test_the_centre_follows_the_family_of_its_first_card():
    assert "centre" in places_for("red-2", centre="red-1")
    for card in "blue-2", "red-3", "blue-1":
        assert "centre" not in places_for(card, centre="red-1")


def test_cards_and_blocks_move_between_mixed_piles():
    zones = {"n": "red-3 blue-4 pink-5", "e": "green-3", "s": "pink-3", "w": "black-6"}
    match = table(centre="yellow-1", **zones)
    assert offered(match) == {"deck", "n w", "n e", "w n"}
    match.play(0, "place-n place-e")
    assert (match["n"], match["e"]) == (["red-3"], ["green-3", "blue-4", "pink-5"])


def test_a_button_picks_among_blocks_and_a_whole_pile_never_moves_to_an_empty_place():
    match = table(n="red-3 blue-4 pink-5", s="black-1 green-2", w="yellow-1 orange-2")
    to_east = {option for option in offered(match) if option.startswith("n e")}
    assert to_east == {"n e block 1 pink-5", "n e block 2 blue-4"}


def test_a_lone_one_and_its_two_make_a_family_row_that_gives_nothing_back():
    assert "n" in places_for("red-2", n="red-1")
    assert "n" in places_for("blue-2", n="red-1")
    assert "n" not in places_for("red-2", n="blue-2 red-1")
    assert "n" in places_for("red-3", n="red-1 red-2")
    assert "n" not in places_for("blue-3", n="red-1 red-2")
    assert offered(table(n="red-1 red-2", centre="blue-1")) == {"deck"}


def test_the_centre_and_family_rows_take_single_cards_only():
    full = {"s": "black-6", "w": "purple-6"}
    assert offered(table(centre="red-1", n="red-2 blue-3", e="pink-6", **full)) == {"deck"}
    assert offered(table(centre="pink-1", n="red-2 blue-3", e="red-1", **full)) == {"deck"}
    assert offered(table(n="blue-4 red-3", e="red-1 red-2", **full)) == {"deck", "n e"}


def test_diagonals_open_in_order_and_stay_open():
    cross = {name: SIXES[name] for name in "nesw"}
    match = table(deck="red-1 red-3 blue-3 pink-2 ...", **cross)
    match.play(0, "deck", "place-ne", "deck", "place-se", "deck", "place-sw")
    match.play(0, "place-ne place-centre", "deck")
    assert offered(match) == {"ne", "se", "sw"}


def test_a_card_that_fits_nowhere_loses_once_all_eight_are_in_use():
    match = table(4, deck="red-3 ...", **SIXES)
    match.play(0, "deck")
    assert (match.result.winners, match.result.reason["key"]) == ([], "no_room")
    assert places_for("red-1", 4, **SIXES) == {"centre"}


@pytest.mark.parametrize(("corners", "wins"), [(0, True), (1, False)])
def test_the_centre_alone_wins_unless_a_diagonal_was_opened(corners, wins):
    match = table(corners, centre=run("green", 5), n="red-5 green-6")
    match.play(0, "place-n place-centre")
    assert (match.result and match.result.winners) == ([0] if wins else None)


@pytest.mark.parametrize(
    ("centre", "row", "card", "place"), [(6, 5, "red-6", "ne"), (5, 6, "green-6", "centre")]
)
def test_the_centre_and_a_family_row_win_in_either_order(centre, row, card, place):
    match = table(1, centre=run("green", centre), ne=run("red", row), deck=f"{card} ...")
    match.play(0, "deck", f"place-{place}")
    assert (match.result.winners, match.result.scores) == ([0], [12])


def test_cards_can_still_be_moved_after_the_last_draw():
    zones = {"deck": "", "centre": run("green", 5), "n": "green-6"}
    winner, quitter = table(**zones), table(**zones)
    winner.play(0, "place-n place-centre")
    quitter.play(0, "finish")
    assert (winner.result.winners, quitter.result.winners) == ([0], [])


def test_it_is_lost_when_the_deck_is_out_and_nothing_moves():
    match = table(deck="red-4")
    match.play(0, "deck", "place-n")
    assert match.result.reason["key"] == "deck_ran_out"


def test_there_are_a_hundred_moves_between_two_draws():
    match = table(n="red-3 blue-4", e="green-3", s="pink-6", w="black-6", deck="purple-5 ...")
    match.play(0, *["place-n place-e", "place-e place-n"] * 50)
    assert offered(match) == {"deck"}
    match.play(0, "deck", "place-s")
    assert "n e" in offered(match)


def test_a_mixed_pile_of_eight_colours_takes_nothing_more():
    full = "pink-1 orange-2 red-3 blue-4 green-5 yellow-6 purple-5 black-4"
    assert "n" in places_for("black-4", n=full.removesuffix(" black-4"))
    for card in "pink-3", "black-5":
        assert "n" not in places_for(card, n=full)


def test_a_two_can_move_onto_its_lone_one_to_start_a_second_family_row():
    match = table(n="red-1 red-2", e="blue-1", s="pink-3 blue-2", w="black-6")
    match.play(0, "place-s place-e")
    assert (match["e"], offered(match)) == (["blue-1", "blue-2"], {"deck"})


def test_by_house_rule_cards_move_only_between_mixed_piles():
    zones = {"centre": "green-1", "n": "green-2", "e": "red-1", "s": "red-2", "w": "blue-1"}
    building = {"n centre", "s e"}
    usual = offered(table(**zones))
    strict = table(options={"mixed_piles_only": True}, **zones)
    assert building <= usual
    assert offered(strict) == usual - building
    assert strict.why_not(0, "place-centre", "place-n") == {"key": "why_mixed_only"}


def test_by_house_rule_a_drawn_card_still_goes_to_the_centre():
    assert "centre" in places_for("green-1", options={"mixed_piles_only": True}, **CROSS)


@pytest.mark.parametrize(
    ("card", "place", "reason"),
    [
        ("blue-5", "n", {"key": "why_colour_twice", "family": "blue"}),
        ("blue-3", "w", {"key": "why_needs_number", "n": 5}),
        ("blue-5", "e", {"key": "why_needs_either", "low": 1, "high": 3}),
        ("blue-5", "centre", {"key": "why_start_with_one"}),
        ("blue-5", "ne", {"key": "why_closed"}),
    ],
)
def test_each_place_says_why_it_refuses_the_drawn_card(card, place, reason):
    match = table(deck=f"{card} ...", **CROSS)
    match.play(0, "deck")
    assert match.why_not(0, f"place-{place}") == reason
