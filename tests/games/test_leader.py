import pytest

from app.rules.engine import Refusal
from app.rules.skattomostro.deck import MONSTERS
from app.rules.skattomostro.leader.rules import Leader
from tavolata.testing import position
from tests.support.hints import hint

GREEN = {"trumps": "green"}
WORTHLESS = "red-2 red-3 red-4 red-5 blue-2 blue-3 blue-4 blue-5 pink-2 pink-3 pink-4 pink-5"


def family(colour):
    return " ".join(f"{colour}-{value}" for value in range(1, 7))


def last_trick(piles, players=2, options=None, state=None):
    """Seat 0 takes a last trick of yellows, from the 5 down, with these piles already won."""
    zones = {f"hand{seat}": f"yellow-{5 - seat}" for seat in range(players)}
    zones |= {f"won{seat}": pile for seat, pile in enumerate(piles)}
    match = position(
        Leader, players, options=options, state=GREEN | (state or {}), deck="", leader="", **zones
    )
    for seat in range(players):
        match.play(seat, f"yellow-{5 - seat}")
    return match


def sheet(match):
    return {line.label["key"]: line.values for line in match.result.sheet}


@pytest.mark.parametrize(("players", "deck"), [(2, 41), (3, 38), (4, 35)])
def test_three_cards_each_and_a_leader_card_that_sets_trumps(players, deck):
    match = position(Leader, players)
    assert [len(match[f"hand{seat}"]) for seat in range(players)] == [3] * players
    assert len(match["deck"]) == deck
    assert match.sees(None, "leader")[0].startswith(match.state.trumps)


@pytest.mark.parametrize(
    ("cards", "winner"),
    [("red-3 blue-6 red-5", 2), ("red-3 green-1 red-6", 1), ("red-1 blue-6 pink-6", 0)],
)
def test_the_highest_trump_wins_or_else_the_highest_of_the_colour_led(cards, winner):
    hands = {f"hand{seat}": card for seat, card in enumerate(cards.split())}
    match = position(Leader, 3, state=GREEN, **hands)
    for seat, card in enumerate(cards.split()):
        match.play(seat, card)
    assert match[f"won{winner}"] == cards.split()
    assert match.asked == [winner]


def test_any_card_may_be_played():
    match = position(Leader, 3, state=GREEN, hand0="red-3", hand1="red-4 green-1 blue-6")
    match.play(0, "red-3")
    assert match.options(1) == {"red-4", "green-1", "blue-6"}


def test_the_winner_draws_first_and_the_leader_card_is_drawn_last():
    hands = {"hand0": "red-1 red-2 red-3", "hand1": "red-4 red-5 red-6"}
    match = position(Leader, 2, state=GREEN, deck="pink-2", leader="green-4", **hands)
    match.play(0, "red-1")
    match.play(1, "red-4")
    assert match["hand1"] == ["red-5", "red-6", "pink-2"]
    assert match["hand0"] == ["red-2", "red-3", "green-4"]
    assert match.asked == [1]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_deal_asks_for_all_48_cards(players):
    match = position(Leader, players)
    for _ in range(48):
        seat = match.asked[0]
        match.play(seat, match[f"hand{seat}"][0])
    assert sum(match.result.scores) >= 9


def test_the_five_ways_to_score_add_up():
    twenty = f"{family('red')} {family('blue')} green-1 green-2 green-4"
    twenty += " pink-1 pink-2 pink-3 pink-6 black-6"
    rest = [face.id for face in MONSTERS if face.id not in twenty.split()]
    rest = " ".join(face for face in rest if face not in ("yellow-4", "yellow-5"))
    match = last_trick([rest, twenty])
    assert sheet(match) == {
        "ones": [4, 4],
        "most_sixes": [0, 0],
        "most_cards": [1, 0],
        "families": [18, 12],
        "run": [0, 2],
    }
    assert (match.result.scores, match.result.winners) == ([23, 18], [0])


def test_the_whole_trump_family_scores_thirteen_besides_the_majorities():
    match = last_trick(["red-6 blue-6 red-2 red-3 red-4", family("green")])
    assert match.result.scores == [2, 13]


def test_only_a_tie_for_the_highest_count_cancels_a_majority():
    match = last_trick(["red-6 blue-6", "pink-6", "black-6"], players=3)
    assert sheet(match)["most_sixes"] == [1, 0, 0]


def test_equal_piles_score_no_point_for_most_cards():
    assert sheet(last_trick(["", "red-2 red-3"]))["most_cards"] == [0, 0]


def test_only_the_owner_sees_a_won_pile_until_the_deal_ends():
    match = position(Leader, 2, state=GREEN, hand0="red-2 red-3", hand1="red-1 red-4")
    match.play(0, "red-2")
    match.play(1, "red-1")
    assert match.sees(0, "won0") == ["red-1", "red-2"]
    assert match.view(1)["zones"]["won0"] == {"cards": {}, "count": 2}
    assert match.view(1)["pieces"]["last"]["art"] == "red-2 red-1"
    assert "red-" not in str(match.log(1))
    assert last_trick(["red-2", ""]).sees(1, "won0") == ["red-2", "yellow-4", "yellow-5"]


def test_a_series_goes_to_the_highest_total_past_the_target():
    piles = ["red-1 blue-1 pink-1 black-1 red-6", "green-1 green-2", "orange-1 purple-1 yellow-1"]
    state = {"totals": [22, 24, 10], "deal": 3}
    match = last_trick(piles, 3, {"series": True}, state)
    assert (match.result.scores, match.result.winners) == ([28, 27, 13], [0])


def test_equal_totals_past_the_target_share_the_win():
    match = last_trick(["", "red-1"], 2, {"series": True}, {"totals": [29, 29]})
    assert (match.result.scores, match.result.winners) == ([30, 30], [0, 1])


@pytest.mark.parametrize(("players", "target"), [(2, 30), (3, 25), (4, 15)])
def test_a_series_deals_again_from_the_next_seat_until_the_target(players, target):
    piles, others = [WORTHLESS] + [""] * (players - 1), [0] * (players - 1)
    short = last_trick(piles, players, {"series": True}, {"totals": [target - 2, *others]})
    assert (short.result, short.asked, short.state.deal) == (None, [1], 2)
    enough = last_trick(piles, players, {"series": True}, {"totals": [target - 1, *others]})
    assert enough.result.winners == [0]


def test_partners_add_points_not_cards_and_play_to_thirty():
    piles = ["red-1 red-2 red-3", "blue-1", "red-4 red-5 red-6", ""]
    match = last_trick(piles, 4, {"teams": True, "series": True}, {"totals": [27, 20, 27, 20]})
    assert sheet(match)["families"] == [0, 0, 0, 0]
    assert (match.result.scores, match.result.winners) == ([30, 21, 30, 21], [0, 2])


@pytest.mark.parametrize("series", [False, True])
def test_teams_play_on_below_thirty(series):
    options, state = {"teams": True, "series": series}, {"totals": [28, 20, 28, 20]}
    match = last_trick([WORTHLESS, "", "", ""], 4, options, state)
    assert (match.result, match.state.totals, match.state.deal) == (None, [29, 20, 29, 20], 2)


def test_the_table_shows_who_the_partners_are_but_not_their_cards():
    match = position(Leader, 4, options={"teams": True}, won2="red-1")
    pieces = match.view(0)["pieces"]
    assert [pieces[f"total{seat}"]["text"]["team"] for seat in range(4)] == [1, 2, 1, 2]
    assert match.sees(0, "hand2") == match.sees(0, "won2") == []


def test_teams_need_four_players():
    with pytest.raises(Refusal, match="four players"):
        Leader.check_options(3, {"teams": True})


def partner_winning(hand, won=""):
    """Seat 3 plays last, to a trick that its partner's black 4 is winning. Orange is trumps."""
    hands = {"hand0": "black-3", "hand1": "black-4", "hand2": "yellow-4", "hand3": hand}
    match = position(
        Leader, 4, options={"teams": True}, state={"trumps": "orange"}, won3=won, **hands
    )
    for seat in range(3):
        match.play(seat, hands[f"hand{seat}"])
    return match


def test_a_bot_does_not_trump_its_partners_trick_for_nothing():
    move, reason = hint(partner_winning("orange-2 blue-6 yellow-2"), 3)
    assert move != "orange-2"
    assert "partner" in reason


def test_a_bot_trumps_its_partners_trick_to_lengthen_its_row_and_says_so():
    match = partner_winning("orange-2 blue-6 yellow-2", won="orange-1")
    assert hint(match, 3) == ("orange-2", "hint_banks_trump")


@pytest.mark.parametrize(
    ("led", "hand", "advice"),
    [
        ("red-1", "red-2 blue-3 pink-4", ("red-2", "hint_takes_one")),
        ("red-6", "blue-1 pink-1 black-2", ("black-2", "hint_cannot_win")),
        ("red-6", "green-1 green-6 green-5", ("green-1", "hint_banks_one")),
    ],
)
def test_a_hint_says_what_decided_it(led, hand, advice):
    match = position(Leader, 2, state=GREEN, hand0=led, hand1=hand)
    match.play(0, led)
    assert hint(match, 1) == advice


@pytest.mark.parametrize(
    ("led", "reason"),
    [
        ("red-3", {"key": "why_beat_card", "family": "red", "trumps": "green"}),
        ("red-6", {"key": "why_only_trump", "trumps": "green"}),
        ("green-3", {"key": "why_beat_trump"}),
        ("green-6", {"key": "why_unbeatable"}),
    ],
)
def test_tapping_the_trick_says_what_would_beat_it(led, reason):
    match = position(Leader, 2, state=GREEN, hand0=led)
    match.play(0, led)
    assert match.why_not(1, led) == {**reason, "card": led}
