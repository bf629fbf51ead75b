import pytest

from app.bots.hints import advise
from app.rules.skattomostro.deck import MONSTERS
from app.rules.skattomostro.spazzatavola.position import TABLE
from app.rules.skattomostro.spazzatavola.rules import Spazzatavola
from tavolata.testing import position

UNMATCHED = "red-1 blue-2 green-3 pink-6"
TWO_REDS = "red-1 blue-2 green-3 red-6"


def laid(cards, piles=None, players=2, **more):
    """These cards from a1 rightwards. The others fill the grid, or make piles of these sizes."""
    cards = cards.split()
    rest = [face.id for face in MONSTERS if face.id not in cards]
    zones = {}
    for seat, size in enumerate(piles or ()):
        zones[f"collected{seat}"], rest = " ".join(rest[:size]), rest[size:]
    cards += [] if piles else rest
    grid = " ".join(f"{card}@{square}" for card, square in zip(cards, TABLE.squares, strict=False))
    return position(Spazzatavola, players, grid=grid, **zones, **more)


def sheet(match):
    return {line.label["key"]: line.values for line in match.result.sheet}


def pieces(match):
    return match.view(None)["pieces"]


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_48_monsters_lie_face_down_in_six_rows_of_eight(players):
    match = position(Spazzatavola, players)
    assert match.options(0) == {f"{column}{row}" for column in "abcdefgh" for row in range(1, 7)}
    assert sorted(match["grid"]) == sorted(face.id for face in MONSTERS)
    assert match.sees(0, "grid") == []


def test_the_first_card_is_seen_by_all_and_the_second_is_compulsory():
    match = laid("red-1")
    match.play(0, "a1")
    assert match.sees(1, "grid") == match.sees(None, "grid") == ["red-1"]
    assert match.options(0) == set(TABLE.squares) - {"a1"}
    assert "back" not in match.view(0)["prompt"]


def test_a_miss_shows_for_three_seconds_and_then_leaves_no_trace():
    match = laid("red-1 blue-2", timed=True)
    match.play(0, "a1", "b1")
    assert (match.asked, match.match.clock.seconds) == ([], 3)
    assert match.sees(1, "grid") == ["blue-2", "red-1"]
    match.time_up()
    assert (match.asked, match["collected0"]) == ([1], [])
    for seat in (0, 1, None):
        everything = str(match.view(seat)) + str(match.log(seat))
        assert "red-1" not in everything
        assert "blue-2" not in everything


@pytest.mark.parametrize("pair", ["red-1 red-5", "red-1 blue-1"])
def test_a_pair_shares_a_colour_or_a_number_and_earns_no_other_turn(pair):
    match = laid(pair, players=3)
    match.play(0, "a1", "b1", "collect 2")
    assert (set(match["collected0"]), match.asked) == (set(pair.split()), [1])


def test_a_colour_series_is_broken_by_a_matching_number_and_still_collected():
    match = laid("red-2 red-5 red-1 blue-1", timed=True)
    match.play(0, "a1", "b1", "c1", "d1")
    assert match.sees(1, "grid") == ["blue-1", "red-1", "red-2", "red-5"]
    assert match.match.clock.seconds == 3
    match.time_up()
    assert (set(match["collected0"]), match.asked) == ({"red-2", "red-5", "red-1"}, [1])
    assert match.game.grid.at("d1").face.id == "blue-1"
    assert match.sees(0, "grid") == []


def test_a_number_series_is_broken_by_a_matching_colour():
    match = laid("pink-4 green-4 green-5")
    match.play(0, "a1", "b1", "c1")
    assert (set(match["collected0"]), match.asked) == ({"pink-4", "green-4"}, [1])


def test_a_series_may_be_collected_after_any_card_and_leaves_gaps():
    match = laid("pink-4 green-4 black-4")
    before = {card.at: card.face for card in match.game.grid}
    match.play(0, "a1", "b1")
    assert len(match.options(0)) == 47
    match.play(0, "c1", "collect 3")
    assert (len(match["collected0"]), len(match["grid"])) == (3, 45)
    assert match.options(1) == set(TABLE.squares) - {"a1", "b1", "c1"}
    assert all(before[card.at] is card.face for card in match.game.grid)


@pytest.mark.parametrize(
    ("pair", "label"),
    [
        ("red-1 red-5", {"key": "series_colour", "family": "red"}),
        ("pink-4 green-4", {"key": "series_number", "value": 4}),
    ],
)
def test_a_label_names_the_series_while_it_lasts(pair, label):
    match = laid(pair)
    match.play(0, "a1", "b1")
    assert pieces(match)["series"]["text"] == label
    match.play(0, "collect 2")
    assert pieces(match) == {}


def test_the_table_does_not_say_that_a_colour_has_run_out():
    match = laid("red-1 red-2 red-3 red-4 red-5 red-6")
    match.play(0, "a1", "b1", "c1", "d1", "e1", "f1")
    assert len(match.options(0)) == 42 + 1


def test_collected_cards_are_a_count_even_to_their_owner():
    match = laid("red-1 red-5")
    match.play(0, "a1", "b1", "collect 2")
    assert match.view(0)["zones"]["collected0"] == {"cards": {}, "count": 2}
    assert match.log(0) == [{"key": "collects", "seat": 0, "n": 2}]


def test_stop_needs_six_cards_or_fewer_and_takes_the_place_of_the_turn():
    six = f"{UNMATCHED} black-4 yellow-5"
    assert "stop" not in laid(f"{six} purple-1", [20, 21]).options(0)
    match = laid(six, [20, 22])
    assert "stop" in match.options(0)
    match.play(0, "a1")
    assert "stop" not in match.options(0)


def test_stop_states_what_is_at_stake_and_can_be_taken_back():
    match = laid(UNMATCHED, [21, 23])
    match.play(0, "stop")
    assert match.view(0)["prompt"]["say"] == {"key": "stop_sure", "n": 4}
    match.back(0)
    assert match.options(0) == {"a1", "b1", "c1", "d1", "stop"}


def test_a_right_stop_shows_the_cards_and_wins_them():
    match = laid(UNMATCHED, [21, 23], timed=True)
    match.play(0, "stop", "stop_confirm")
    assert match.sees(1, "grid") == sorted(UNMATCHED.split())
    match.time_up()
    assert (match.result.scores, match.result.winners) == ([25, 23], [0])
    assert sheet(match) == {"collected": [21, 23], "by_stopping": [4, None]}


@pytest.mark.parametrize("cards", [TWO_REDS, "red-1 blue-2 green-3 pink-1"])
def test_a_wrong_stop_costs_as_many_cards_as_were_left(cards):
    match = laid(cards, [23, 21])
    match.play(0, "stop", "stop_confirm")
    assert (match.result.scores, match.result.winners) == ([19, 21], [1])
    assert sheet(match) == {"collected": [23, 21], "by_stopping": [-4, None]}
    assert match.state.at_fault == ["a1", "d1"]


def test_a_wrong_stop_cannot_go_below_zero():
    match = laid(TWO_REDS, [3, 41])
    match.play(0, "stop", "stop_confirm")
    assert match.result.scores == [0, 41]
    assert match.result.reason == {"key": "stop_wrong", "seat": 0, "n": 3}


def test_a_last_single_card_goes_to_the_next_player():
    match = laid("red-1 red-2 blue-3", [22, 23])
    match.play(0, "a1", "b1", "collect 2")
    assert (match.result.scores, match.result.winners) == ([24, 24], [0, 1])
    assert match.result.reason == {"key": "one_left", "seat": 1, "n": 1}


def test_a_series_that_clears_the_table_is_collected_and_ends_the_match():
    match = laid("red-1 red-2 red-3", [22, 23])
    match.play(0, "a1", "b1", "c1")
    assert (match.result.scores, match.result.winners) == ([25, 23], [0])


def test_thirty_turns_without_a_pair_end_the_match_with_a_warning_from_the_twentieth():
    match = laid(TWO_REDS, [21, 23])
    for turn in range(30):
        assert ("turns_left" in pieces(match)) == (turn >= 20)
        match.play(turn % 2, "a1", "b1")
    assert (match.result.scores, match.result.reason["key"]) == ([21, 23], "stalled")


def test_a_pair_starts_the_count_of_empty_turns_again():
    match = laid("red-1 red-2 blue-3 green-4", state={"empty_turns": 29})
    match.play(0, "a1", "b1", "collect 2")
    match.play(1, "c1", "d1")
    assert (match.result, match.state.empty_turns) == (None, 1)


def test_the_house_rule_allows_a_stop_on_any_turn_at_the_usual_price():
    seven = f"{UNMATCHED} black-4 yellow-5 purple-1"
    assert "stop" not in laid(seven, (21, 20)).options(0)
    match = laid(seven, (21, 20), options={"stop_any_turn": True})
    match.play(0, "stop", "stop_confirm")
    assert match.result.scores == [14, 20]


def test_a_turned_card_a_gap_and_a_pile_each_say_why_not():
    match = laid(UNMATCHED, (21, 23))
    match.play(0, "a1")
    reasons = [match.why_not(0, tap)["key"] for tap in ("red-1", "h6", "collected1")]
    assert reasons == ["why_face_up", "why_gap", "why_collected"]


def test_a_hint_says_that_a_remembered_card_makes_the_pair():
    match = laid(TWO_REDS, (21, 23))
    match.play(0, "a1", "b1")
    match.play(1, "d1")
    assert advise(match.match.knowledge(1), "0")[1] == {"key": "hint_pairs"}
