import pytest

from app.rules.skattomostro.deck import MONSTERS
from app.rules.skattomostro.tua.rules import Tua
from tavolata.testing import position


def table(*hands, **given):
    return position(
        Tua, len(hands), **{f"hand{n}": cards for n, cards in enumerate(hands)}, **given
    )


def sizes(match):
    return [len(hand) for hand in match.game.hands]


def values_held(match):
    return {card.face.value for hand in match.game.hands for card in hand if card.face.family}


@pytest.mark.parametrize(
    ("hands", "highest"),
    [
        ([9, 8], 2),
        ([11, 11, 11], 4),
        ([13, 12, 12, 12], 6),
        ([10, 10, 10, 10, 9], 6),
        ([9, 8, 8, 8, 8, 8], 6),
    ],
)
def test_all_the_cards_are_dealt_and_no_pair_goes_down_yet(hands, highest):
    match = position(Tua, len(hands))
    assert (sizes(match), match["pairs"], match["deck"]) == (hands, [], [])
    assert values_held(match) == set(range(1, highest + 1))
    assert sum(match[hand.id].count("mostrodispetto") for hand in match.game.hands) == 1


def test_the_dealer_starts_and_each_takes_from_the_right():
    match = position(Tua, 5, first=2)
    assert (sizes(match), match.asked, len(match.options(2))) == ([10, 9, 10, 10, 10], [2], 9)
    match.play(2, "back0")
    assert (sizes(match), match.asked, match.state.offering) == ([10, 8, 9, 10, 10], [3], 2)


def test_one_pair_goes_down_a_turn_and_it_need_not_use_the_new_card():
    match = table("blue-2 blue-4 red-1 red-4", "green-1 mostrodispetto", "pink-3")
    match.play(0, "back0")
    assert (match["pairs"], match["hand0"]) == (["red-1", "red-4"], ["blue-2", "blue-4", "pink-3"])


def test_the_two_lowest_of_a_colour_go():
    match = table("red-4 red-3 red-2", "green-1 mostrodispetto", "red-1")
    match.play(0, "back0")
    assert match["pairs"] == ["red-1", "red-2"]


def test_the_safe_are_skipped_both_ways():
    match = table("green-1", "", "black-2", "green-3 black-5 mostrodispetto", state={"turn": 2})
    match.play(2, "back0")
    assert (match["hand2"], match["pairs"]) == (["black-2", "green-1"], [])
    assert (match.asked, match.state.offering) == ([3], 2)
    assert {"key": "is_safe", "seat": 0} in match.log()


def test_only_the_two_players_learn_which_card_moved():
    match = table("red-1", "red-2 blue-1 blue-2", "mostrodispetto")
    match.play(0, "back0")
    told = ["mostrodispetto" in str(match.sent(seat)) for seat in (0, 1, 2, None)]
    assert told == [True, False, True, False]


def test_the_last_pick_wins_the_match_or_passes_the_risk():
    outcomes = set()
    for seed in "abcdefgh":
        match = table("red-1", "red-2 mostrodispetto", seed=seed)
        match.play(0, "back0")
        outcomes.add(bool(match.result))
        if match.result:
            assert (match.result.winners, match.result.scores) == ([0], [1, 0])
        else:
            assert (match["hand0"], match.options(1)) == (
                ["red-1", "mostrodispetto"],
                {"back0", "back1"},
            )
    assert outcomes == {True, False}


def test_the_losers_own_pairs_go_down_for_them():
    match = table("red-1", "blue-1 blue-2 mostrodispetto", "red-2", timed=True)
    match.play(0, "back0")
    match.time_up()
    match.time_up()
    assert (match.state.out, match["pairs"][-1], len(match["pairs"])) == ([1], "mostrodispetto", 5)


def test_the_next_round_has_fewer_cards_and_the_next_dealer_still_in():
    rest = " ".join(face.id for face in MONSTERS if face.id not in ("red-1", "red-2"))
    match = table("red-1", "mostrodispetto", "", "red-2", pairs=rest)
    match.play(0, "back0")
    assert (sizes(match), values_held(match)) == ([11, 0, 11, 11], {1, 2, 3, 4})
    assert (match.asked, match.state.offering) == ([2], 0)


def test_places_follow_the_order_of_elimination():
    match = table(
        "red-1", "", "", "red-2 mostrodispetto", state={"out": [1, 2], "turns_played": 299}
    )
    match.play(0, "back0")
    assert match.result.ranks[1:3] == [4, 3]
    assert [line.values[1:3] for line in match.result.sheet] == [[0, 1], [None, 0], [None, None]]


def test_after_three_hundred_turns_whoever_holds_mostrodispetto_loses():
    match = table("red-1", "red-2 blue-1 mostrodispetto", "blue-2", state={"turns_played": 299})
    match.play(0, "back0")
    assert match.state.out == [1]


def test_a_tap_on_ones_own_cards_says_how_they_leave():
    match = table("red-1 red-2 mostrodispetto", "blue-1 blue-2")
    assert match.why_not(0, "red-1") == {"key": "why_pairs_go_alone"}
    assert match.why_not(0, "mostrodispetto") == {"key": "why_no_pair"}
    assert match.why_not(0, "seat1") == {"key": "why_take_here", "rival": 1}
