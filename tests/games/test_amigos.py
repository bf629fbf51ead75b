import pytest

from app.bots.hints import advise
from app.rules.engine import Refusal
from app.rules.skattomostro.amigos.rules import Amigos
from app.rules.skattomostro.deck import MONSTERS
from tavolata.testing import position

TEAMS = {"teams": True}


def fives(**zones):
    table = {"group0": "red-2", "group1": "blue-5 green-5"}
    return position(Amigos, 2, hand0="red-5 pink-5 blue-1", **table, **zones)


@pytest.mark.parametrize(("players", "deck"), [(2, 42), (8, 24)])
def test_three_cards_each_and_an_empty_table(players, deck):
    match = position(Amigos, players)
    assert [len(hand) for hand in match.game.hands] == [3] * players
    assert len(match["deck"]) == deck
    assert not any(match.game.groups)


def test_colour_comes_first_even_when_the_number_would_make_a_triple():
    match = fives(deck="black-1 ...")
    match.play(0, "red-5")
    assert (match["group0"], match["won0"]) == (["red-2", "red-5"], [])
    assert match["hand0"] == ["pink-5", "blue-1", "black-1"]
    assert match.asked == [1]


def test_a_number_pair_is_not_joined_by_colour():
    match = fives()
    match.play(0, "blue-1")
    assert match["group2"] == ["blue-1"]


def test_a_single_is_joined_by_number_but_a_colour_pair_is_not():
    table = {"group0": "red-2 red-3", "group1": "black-4"}
    match = position(Amigos, 2, hand0="blue-2", hand1="green-4", **table)
    match.play(0, "blue-2")
    match.play(1, "green-4")
    assert (match["group1"], match["group2"]) == (["black-4", "green-4"], ["blue-2"])


def test_a_colour_triple_wins_three_cards_face_down():
    match = position(Amigos, 2, hand0="red-1 blue-1 pink-1", group0="red-2 red-3")
    match.play(0, "red-1")
    assert sorted(match["won0"]) == ["red-1", "red-2", "red-3"]
    assert (match["group0"], match.sees(0, "won0"), len(match["hand0"])) == ([], [], 3)


def test_a_number_triple_is_shared_between_hand_reserve_and_pile():
    match = fives()
    deck = match["deck"]
    match.play(0, "pink-5")
    assert len(match.options(0)) == 6
    match.play(0, "blue-5 green-5")
    assert match["hand0"] == ["red-5", "blue-1", "blue-5"]
    assert (match["won0"], match.sees(1, "reserve")) == (["pink-5"], ["green-5"])
    assert (match["deck"], match.state.last_triple) == (deck, 0)


def test_with_no_deck_a_number_triple_wins_three_and_the_reserve_is_drawn_from_the_top():
    match = fives(deck="", reserve="black-1 black-3")
    match.play(0, "pink-5")
    assert (len(match["won0"]), match["hand0"][-1]) == (3, "black-3")


@pytest.mark.parametrize(
    ("move", "won", "drawn", "table"),
    [
        ("yellow-3", 0, 1, ["yellow-1", "yellow-3"]),
        ("triple_with_table 3 6", 3, 2, []),
        ("triple_in_hand", 3, 3, ["yellow-1"]),
    ],
)
def test_one_two_or_three_cards_of_a_colour_can_be_played(move, won, drawn, table):
    match = position(Amigos, 2, hand0="yellow-3 yellow-4 yellow-6", group0="yellow-1")
    deck = len(match["deck"])
    assert len(match.options(0)) == 7
    match.play(0, move)
    assert (len(match["won0"]), deck - len(match["deck"]), match["group0"]) == (won, drawn, table)
    assert match.state.last_triple == (0 if won else None)


@pytest.mark.parametrize(
    ("hand", "group"),
    [
        ("red-3 blue-3 pink-3", "black-3"),
        ("red-3 red-4 pink-1", "red-1 red-2"),
        ("red-3 red-4 pink-1", "red-5 blue-5"),
    ],
)
def test_several_cards_go_only_by_colour_and_only_with_a_single(hand, group):
    assert position(Amigos, 2, hand0=hand, group0=group).options(0) == set(hand.split())


def test_a_refill_goes_on_from_the_deck_to_the_reserve():
    match = position(Amigos, 2, hand0="red-1 red-2 red-3", deck="pink-1", reserve="blue-1")
    match.play(0, "triple_in_hand")
    assert match["hand0"] == ["pink-1", "blue-1"]


def test_a_player_with_no_cards_is_skipped():
    match = position(Amigos, 3, hand0="red-1", hand1="", hand2="blue-2", deck="")
    match.play(0, "red-1")
    assert match.asked == [2]


def test_the_last_triple_wins_what_is_left_on_the_table():
    def win_the_rest(game):
        game.draw(game.deck, game.won[0], 22)
        game.draw(game.deck, game.won[1], 21)

    zones = {"group0": "orange-1 orange-2", "group1": "black-4"}
    hands = {"hand0": "purple-6", "hand1": "orange-5"}
    rest = " ".join(
        face.id for face in MONSTERS if face.id not in " ".join([*zones.values(), *hands.values()])
    )
    match = position(Amigos, 2, first=1, state=win_the_rest, deck=rest, **zones, **hands)
    match.play(1, "orange-5")
    match.play(0, "purple-6")
    assert (match.result.scores, match.result.winners) == ([22, 26], [1])
    assert [line.values for line in match.result.sheet] == [[22, 24], [0, 2]]


@pytest.mark.parametrize("players", [2, 3, 5, 7])
def test_teams_need_four_six_or_eight(players):
    with pytest.raises(Refusal):
        Amigos.check_options(players, TEAMS)


@pytest.mark.parametrize(("players", "partner"), [(4, 2), (6, 3), (8, 4)])
def test_partners_sit_opposite_and_add_their_cards(players, partner):
    zones = {f"hand{seat}": "" for seat in range(players)}
    zones |= {"hand0": "red-1 red-2 red-3", f"won{partner}": "pink-1 pink-2"}
    zones["won1"] = "blue-1 blue-2 blue-3 blue-4"
    match = position(Amigos, players, options=TEAMS, deck="", **zones)
    match.play(0, "triple_in_hand")
    assert (match.result.winners, match.result.scores[:2]) == ([0, partner], [5, 4])


def test_a_colour_triple_shows_partners_the_cards_that_they_hold_then():
    hands = {"hand0": "red-1 red-2 red-3", "hand1": "black-6", "hand2": "blue-1 blue-2 green-3"}
    match = position(Amigos, 4, options=TEAMS, **hands)
    match.play(0, "triple_in_hand")
    assert match.sees(2, "hand0") == sorted(match["hand0"])
    assert match.sees(1, "hand0") == match.sees(1, "hand2") == []
    match.play(1, "black-6")
    match.play(2, "blue-1")
    assert match.sees(0, "hand2") == ["blue-2", "green-3"]


def test_a_number_triple_shows_partners_nothing():
    match = position(Amigos, 4, options=TEAMS, hand0="pink-5", group0="blue-5 green-5")
    match.play(0, "pink-5", "blue-5 green-5")
    assert match.sees(0, "hand2") == []


def test_a_group_says_what_it_is_waiting_for():
    match = fives()
    assert match.why_not(0, "red-2") == {"key": "why_single", "family": "red", "value": 2}
    assert match.why_not(0, "green-5") == {"key": "why_number_pair", "value": 5}


def test_a_hint_says_what_a_number_triple_wins():
    assert advise(fives().match.knowledge(0), "0")[1] == {"key": "hint_wins_one"}
    assert advise(fives(deck="").match.knowledge(0), "0")[1] == {"key": "hint_wins_three"}
