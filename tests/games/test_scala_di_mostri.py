import pytest

from app.rules.skattomostro.scala_di_mostri.rules import ScalaDiMostri
from tavolata.testing import position

PINK_RUN = "pink-2@rung-pink-2 pink-3@rung-pink-3 pink-4@rung-pink-4"


def table(hand, draws="black-6", trios=0, state=(), **given):
    """Seat 0 is to play, and seat 1 has nothing to lay."""
    zones = {"hand0": hand, "hand1": "orange-1 orange-3", "deck": f"{draws} ..." if draws else ""}
    return position(ScalaDiMostri, 2, state={"trios": [trios, 0], **dict(state)}, **zones | given)


def lays(match):
    """The options that are not discards."""
    return {option for option in match.options(0) if not option.endswith("discards")}


@pytest.mark.parametrize(("players", "stock"), [(2, 38), (3, 28), (4, 18)])
def test_ten_cards_each_and_the_first_player_draws_unasked(players, stock):
    match = position(ScalaDiMostri, players)
    assert [len(hand) for hand in match.game.hands] == [11] + [10] * (players - 1)
    assert (len(match["deck"]), match["discards"]) == (stock - 1, [])
    assert sum(match[zone.id].count("skatto-base") for zone in match.game.all_zones) == 10


def test_a_trio_is_three_numbers_in_a_row_of_one_colour_and_any_card_can_be_discarded():
    hand = "red-1 red-2 red-3 red-4 blue-1 blue-5 blue-6 green-2 pink-2 skatto-base"
    match = table(hand, draws="black-2")
    assert lays(match) == {"lay red 1-2-3", "lay red 2-3-4"}
    assert len(match.options(0) - lays(match)) == 11
    match.play(0, "skatto-base discards")
    assert (match["discards"], match.asked) == (["skatto-base"], [1])


def test_one_trio_a_turn():
    match = table("red-1 red-2 red-3 blue-1 blue-2 blue-3 green-1")
    match.play(0, "lay red 1-2-3")
    assert (match["runs"], match.state.trios, lays(match)) == (
        ["red-1", "red-2", "red-3"],
        [1, 0],
        set(),
    )


def test_the_discard_costs_a_skatto_and_the_rest_of_the_turn():
    hand = "green-4 green-5 pink-1 pink-3 black-5 yellow-2 skatto-base"
    match = table(hand, trios=1, discards="green-6")
    match.play(0, "discards")
    assert (match["discards"], match["hand0"][-1], match.asked) == (["skatto-base"], "green-6", [1])
    assert match["runs"] == []


def test_drawing_from_the_deck_costs_nothing():
    match = table("red-1 skatto-base", trios=1, discards="green-6")
    match.play(0, "deck")
    assert match["hand0"] == ["red-1", "skatto-base", "black-6"]


@pytest.mark.parametrize(("trios", "top"), [(0, "green-6"), (1, "skatto-base")])
def test_no_discard_is_offered_before_a_trio_nor_a_skatto_ever(trios, top):
    assert table("red-1 skatto-base", trios=trios, discards=top).prompt(0) == "discard"


def test_a_player_with_no_skatto_is_still_asked():
    assert table("red-1", trios=1, discards="green-6").options(0) == {"deck"}


def test_adding_takes_two_trios_and_one_card_a_turn_at_either_end():
    hand = "pink-1 pink-5 pink-6 red-5"
    assert lays(table(hand, trios=1, runs=PINK_RUN)) == set()
    match = table(hand, trios=2, runs=PINK_RUN)
    assert lays(match) == {"pink-1 rung-pink-1", "pink-5 rung-pink-5"}
    match.play(0, "pink-5 rung-pink-5")
    assert (lays(match), match.state.trios) == (set(), [2, 0])


def test_the_second_trio_allows_adding_at_once():
    match = table("red-1 red-2 red-3 red-4 green-1", trios=1)
    match.play(0, "lay red 1-2-3")
    assert lays(match) == {"red-4 rung-red-4"}


@pytest.mark.parametrize("order", [1, -1])
def test_a_trio_and_an_addition_in_either_order_leave_the_skatto_that_wins(order):
    match = table("yellow-1 yellow-2 yellow-3 skatto-base", "pink-5", trios=2, runs=PINK_RUN)
    match.play(0, *["lay yellow 1-2-3", "pink-5 rung-pink-5"][::order])
    assert (match.result.winners, match.result.scores) == ([0], [0, 2])
    assert match["discards"] == ["skatto-base"]
    assert match.sees(0, "hand1") == ["orange-1", "orange-3"]


def test_the_last_card_cannot_be_a_monster():
    match = table("pink-1", trios=3, runs=PINK_RUN)
    assert match.options(0) == {"pink-1 discards", "black-6 discards"}
    match = table("pink-1", "skatto-base", trios=3, runs=PINK_RUN)
    match.play(0, "pink-1 rung-pink-1")
    assert match.result.winners == [0]


@pytest.mark.parametrize("hand", ["black-4 black-5", "black-4 black-5 red-1"])
def test_a_trio_must_leave_a_discard_that_does_not_empty_the_hand(hand):
    assert lays(table(hand)) == set()


def test_an_empty_deck_is_rebuilt_from_all_but_the_top_discard():
    match = table("red-1", draws="", discards="blue-1 blue-2 green-6")
    assert match["discards"] == ["green-6"]
    assert {*match["deck"], match["hand0"][-1]} == {"blue-1", "blue-2"}


@pytest.mark.parametrize(("hand", "winners"), [("red-1", [0]), ("red-1 red-5", [0, 1])])
def test_after_fifty_turns_each_the_fewest_cards_win(hand, winners):
    match = table(hand, state={"turns_played": 99})
    match.play(0, "red-1 discards")
    assert match.result.winners == winners


def test_equal_numbers_are_no_trio_and_a_skatto_is_not_wild():
    assert lays(table("red-3 blue-3 green-3 pink-1 pink-2 skatto-base")) == set()


@pytest.mark.parametrize(("turns", "is_over"), [(99, False), (398, False), (399, True)])
def test_the_house_rule_allows_two_hundred_turns_each(turns, is_over):
    match = table("red-1", state={"turns_played": turns}, options={"long_limit": True})
    match.play(0, "red-1 discards")
    assert (match.result is not None) == is_over


@pytest.mark.parametrize(
    ("hand", "trios", "card", "reason"),
    [
        ("pink-5 red-1", 1, "pink-5", {"key": "why_trios_to_add", "n": 1}),
        ("pink-6 red-1", 2, "pink-6", {"key": "why_no_neighbour", "cards": ["pink-5"]}),
        ("pink-5", 2, "pink-5", {"key": "why_last_is_skatto"}),
    ],
)
def test_why_a_card_cannot_be_added(hand, trios, card, reason):
    assert table(hand, trios=trios, runs=PINK_RUN).why_not(0, f"rung-{card}", card) == reason


def test_why_a_second_card_cannot_be_added():
    match = table("pink-1 pink-5 red-1 red-5", trios=2, runs=PINK_RUN)
    match.play(0, "pink-5 rung-pink-5")
    assert match.why_not(0, "rung-pink-1")["key"] == "why_one_addition"
