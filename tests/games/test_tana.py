import pytest

from app.rules.engine import Refusal
from app.rules.skattomostro.tana.rules import Tana
from tavolata.testing import position
from tests.support.hints import hint

#        1         2         3       4
#   B    .         red-2     blue-6  .
#   G    red-1     blocker   .       red-4
#   Y    green-6   .         red-3   .
#   P    yellow-6  purple-6  .       .
DIAGRAM = {
    "red-1": "G1", "red-2": "B2", "red-3": "Y3", "red-4": "G4", "mostrodispetto": "G2",
    "blue-6": "B3", "green-6": "Y1", "yellow-6": "P1", "purple-6": "P2",
}  # fmt: skip
NUMBERS, COLOURS = 0, 1
THREE_REDS_HOME = {"red-1": "den-1", "red-3": "den-3", "red-4": "den-4"}
SHUT_IN = {"mostrodispetto": "Y2"}


def drawing(seat, cards, moved=None, *, players=2, turns=0, **more):
    """The diagram with some pieces moved, and this seat about to draw these cards."""
    state = {"places": DIAGRAM | (moved or {}), "turns": turns}
    first = (seat - turns) % players
    return position(Tana, players, first=first, state=state, deck=f"{cards} ...", **more)


def movers(match, seat):
    return {option.split()[0] for option in match.options(seat)}


def test_nine_pieces_start_on_nine_random_squares():
    starts = [position(Tana, 2, seed=str(seed)).state.places for seed in range(20)]
    squares = {f"{row}{column}" for row in "BGYP" for column in "1234"}
    assert all(start.keys() == DIAGRAM.keys() for start in starts)
    assert all(len(set(start.values())) == 9 for start in starts)
    assert {square for start in starts for square in start.values()} == squares


def test_the_deck_has_a_card_for_each_square_and_two_mostrodispetto():
    match = position(Tana, 2)
    families = ("blue", "green", "yellow", "purple")
    cards = [f"{family}-{value}" for family in families for value in (1, 2, 3, 4)]
    assert sorted(match["deck"] + match["drawn"]) == sorted(cards + ["mostrodispetto"] * 2)


def test_number_dens_lie_along_the_top_and_colour_dens_down_the_left():
    places = position(Tana, 2).view(0)["layout"]["centre"][0]["places"]
    at = {(place["x"], place["y"]): place["id"] for place in places}
    assert [at[x, 0] for x in (1, 2, 3, 4)] == ["den-1", "den-2", "den-3", "den-4"]
    assert [at[0, y][4:] for y in (1, 2, 3, 4)] == ["blue", "green", "yellow", "purple"]
    assert (at[4, 1], at[1, 4]) == ("B4", "P1")


def test_a_called_pawn_steps_to_any_free_neighbour_or_home():
    match = drawing(NUMBERS, "green-2")
    assert match.sees(None, "drawn") == ["green-2"]
    assert match.options(NUMBERS) == {
        *("red-1 B1", "red-2 B1", "red-2 den-2"),
        *("red-4 B4", "red-4 G3", "red-4 Y4"),
    }
    match.play(NUMBERS, "red-4 Y4")
    assert (match.state.places, match.asked) == (DIAGRAM | {"red-4": "Y4"}, [COLOURS])


def test_a_card_calls_by_row_by_column_and_by_the_pawns_own_number():
    moved = {"red-1": "P4", "red-2": "B1", "red-3": "Y2", "red-4": "G3"}
    assert movers(drawing(NUMBERS, "purple-2", moved), NUMBERS) == {"red-1", "red-2", "red-3"}


def test_a_card_calls_the_pawn_of_its_own_colour():
    match = drawing(COLOURS, "blue-4", {"green-6": "Y4", "blue-6": "G3"})
    assert movers(match, COLOURS) == {"blue-6", "green-6"}


def test_a_lone_mover_is_already_chosen_must_step_away_and_enters_no_wrong_den():
    match = drawing(COLOURS, "yellow-4")
    assert match.options(COLOURS) == {"Y2"}
    match.play(COLOURS, "Y2")
    assert match.state.places["green-6"] == "Y2"


@pytest.mark.parametrize(
    ("pawn", "door", "den"),
    [
        ("blue-6", "B1", "den-blue"),
        ("green-6", "G1", "den-green"),
        ("yellow-6", "Y1", "den-yellow"),
        ("purple-6", "P1", "den-purple"),
        *((f"red-{n}", f"B{n}", f"den-{n}") for n in (1, 2, 3, 4)),
    ],
)
def test_each_den_is_entered_from_the_square_beside_it(pawn, door, den):
    displaced = {piece: DIAGRAM[pawn] for piece, square in DIAGRAM.items() if square == door}
    seat = NUMBERS if pawn.startswith("red") else COLOURS
    match = drawing(seat, "blue-1", displaced | {pawn: door})
    [home] = [option for option in match.options(seat) if option.endswith(den)]
    match.play(seat, home)
    assert match.state.places[pawn] == den


def test_going_home_needs_a_call():
    assert not any("den" in option for option in drawing(NUMBERS, "green-3").options(NUMBERS))


def test_a_pawn_at_its_own_door_is_never_shut_in():
    match = drawing(NUMBERS, "purple-2", {"green-6": "B1"})
    assert match.options(NUMBERS) == {"den-2"}


def test_a_pawn_at_home_is_not_called_so_the_blocker_moves():
    match = drawing(NUMBERS, "blue-2", {"red-2": "den-2"})
    assert match.prompt(NUMBERS) == "move_blocker"
    match.play(NUMBERS, "B2")
    assert (match.state.places["mostrodispetto"], match.asked) == ("B2", [COLOURS])


@pytest.mark.parametrize(
    ("seat", "moved", "steps"),
    [
        (NUMBERS, {"red-2": "den-2"}, "B2 G3 Y2"),
        (COLOURS, {"red-2": "den-2"}, "B1 B2 G3 Y2"),
        (COLOURS, {}, "G3 Y2"),
    ],
)
def test_a_mostrodispetto_moves_the_blocker_diagonally_only_for_the_side_behind(seat, moved, steps):
    assert drawing(seat, "mostrodispetto", moved).options(seat) == set(steps.split())


def test_the_blocker_slips_between_two_pieces_and_enters_no_den():
    match = drawing(COLOURS, "mostrodispetto", {"mostrodispetto": "B1", "red-4": "den-4"})
    assert match.options(COLOURS) == {"G2"}


def test_a_blocker_that_is_shut_in_ends_the_turn():
    match = drawing(NUMBERS, "mostrodispetto yellow-4", {"mostrodispetto": "B1"})
    assert (match.state.places, match.asked) == (DIAGRAM | {"mostrodispetto": "B1"}, [COLOURS])


def test_when_all_called_pawns_are_shut_in_one_jumps_to_the_first_free_square_drawn():
    match = drawing(COLOURS, "yellow-4 mostrodispetto blue-2 green-2 blue-1", SHUT_IN, timed=True)
    assert (match.options(COLOURS), match["drawn"]) == ({"green-6", "yellow-6"}, ["yellow-4"])
    match.play(COLOURS, "green-6")
    for card in ("mostrodispetto", "blue-2", "green-2"):
        assert (match["drawn"][-1], match.state.places["green-6"]) == (card, "Y1")
        match.time_up()
    match.time_up()
    assert (match.state.places, match.asked) == (DIAGRAM | SHUT_IN | {"green-6": "G2"}, [NUMBERS])


def test_a_jumping_pawn_does_not_land_where_it_stands():
    match = drawing(COLOURS, "yellow-4 yellow-1 purple-4 blue-1", SHUT_IN)
    match.play(COLOURS, "green-6")
    assert match.state.places["green-6"] == "P4"


def test_all_18_cards_are_shuffled_when_one_is_needed_even_during_a_jump():
    state = {"places": DIAGRAM | SHUT_IN}
    others = position(Tana, 2).game.all_zones
    used = " ".join(face.id for zone in others for face in zone.faces if face.id != "yellow-4")
    match = position(Tana, 2, first=COLOURS, state=state, deck="yellow-4", drawn=used, timed=True)
    assert (len(match["deck"]), len(match["drawn"])) == (0, 18)
    match.play(COLOURS, "green-6")
    assert (len(match["deck"]), len(match["drawn"])) == (17, 1)


def test_the_card_lights_its_row_its_column_and_the_pawns_that_can_move():
    pieces = drawing(COLOURS, "yellow-4").view(NUMBERS)["pieces"]
    lit = {piece["at"] for piece in pieces.values() if piece["kind"] == "mark"}
    assert lit == {"Y1", "Y2", "Y3", "Y4", "B4", "G4", "P4"}
    assert [id for id, piece in pieces.items() if "summoned" in piece.get("style", "")] == [
        "green-6"
    ]


@pytest.mark.parametrize(("players", "seat", "winners"), [(2, 0, [0]), (4, 2, [0, 2])])
def test_the_first_side_with_four_pawns_home_wins(players, seat, winners):
    match = drawing(seat, "blue-2", THREE_REDS_HOME, players=players)
    match.play(seat, "den-2")
    assert (match.result.winners, match.result.scores) == (winners, [4, 0] * (players // 2))


def test_partners_take_their_sides_turns_alternately():
    match = drawing(0, "green-1 blue-3 blue-1 blue-4 green-4", players=4)
    match.play(0, "red-1 B1")
    match.play(1, "B4")
    match.play(2, "red-1 den-1")
    match.play(3, "B3")
    assert match.asked == [0]


def test_three_cannot_play():
    with pytest.raises(Refusal, match="2, 4"):
        Tana.check_options(3, {})


@pytest.mark.parametrize(
    ("moved", "move", "to_go", "winners"),
    [
        ({}, "red-4 B4", [7, 9], [NUMBERS]),
        ({}, "red-4 Y4", [9, 9], [NUMBERS, COLOURS]),
        ({"red-3": "P3"}, "red-4 Y4", [10, 9], [COLOURS]),
        ({"red-3": "P4", "blue-6": "B1"}, "red-2 den-2", [9, 7], [NUMBERS]),
    ],
)
def test_after_300_turns_pawns_home_decide_and_then_steps_to_go(moved, move, to_go, winners):
    match = drawing(NUMBERS, "green-2", moved, turns=299)
    match.play(NUMBERS, move)
    assert (match.result.sheet[1].values, match.result.winners) == (to_go, winners)


NEARER = {"must_get_nearer": True}


def test_by_the_house_rule_only_steps_towards_the_den_are_legal():
    match = drawing(NUMBERS, "green-2", options=NEARER)
    assert match.options(NUMBERS) == {"red-1 B1", "red-2 den-2", "red-4 B4"}
    assert match.why_not(NUMBERS, "Y4", "red-4") == {"key": "why_must_get_nearer"}


def test_by_the_house_rule_a_pawn_still_steps_away_if_none_can_get_nearer():
    assert drawing(COLOURS, "yellow-4", options=NEARER).options(COLOURS) == {"Y2"}


@pytest.mark.parametrize(
    ("taps", "reason"),
    [
        (["red-3"], "why_not_called"),
        (["blue-6"], "why_rivals_monster"),
        (["mostrodispetto"], "why_blocker_waits"),
        (["G2", "red-1"], "why_taken"),
        (["Y2", "red-1"], "why_no_diagonal"),
        (["den-1", "red-1"], "why_by_the_door"),
        (["den-1", "red-2"], "why_other_den"),
    ],
)
def test_a_refused_tap_has_its_own_reason(taps, reason):
    assert drawing(NUMBERS, "green-2").why_not(NUMBERS, *taps)["key"] == reason


def test_a_hint_says_why():
    assert hint(drawing(NUMBERS, "green-2"), NUMBERS) == ("red-2 den-2", "hint_home")
