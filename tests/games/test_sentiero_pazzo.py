from collections import Counter

import pytest

from app.rules.engine import Face
from app.rules.skattomostro.deck import BASE
from app.rules.skattomostro.dice import Dice
from app.rules.skattomostro.sentiero_pazzo.rules import SentieroPazzo, Walker
from tavolata.testing import position
from tests.support.hints import hint

THIEF = "ladrodirullini!"


def racer(square=0, value=1, dice=None, family="red", **more):
    row = Dice.of(family, [number for number in range(1, 7) if number != value])
    row.covered = [die for die in row.faces if dice and die.value not in dice]
    return Walker(row, value, square, **more)


def rival(square=0, value=1, dice=None, family="black", **more):
    return racer(square, value, dice, family, **more)


def race(cards, *walkers, turns=0):
    """Seat 0 is to play, on a path of quiet squares but for these. `!` is face up."""
    walkers = [*walkers, rival()][: max(2, len(walkers))]

    def arrange(game):
        game.state.walkers, game.state.turns = walkers, turns
        for square in range(1, 55):
            card, written = game.card_on(square), cards.get(square, BASE.id)
            card.face = Face.named(written.rstrip("!"))
            if written.endswith("!"):
                game.show(card)

    return position(SentieroPazzo, len(walkers), first=-turns % len(walkers), state=arrange)


def me(match):
    return match.state.walkers[0]


def open_dice(match, seat=0):
    return [die.value for die in match.state.walkers[seat].dice.open]


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(("short", "monsters"), [(False, 24), (True, 0)])
def test_the_set_up(players, short, monsters):
    match = position(SentieroPazzo, players, options={"short_track": short})
    game = match.game
    faces = [game.card_on(square).face for square in range(32 + monsters)]
    assert (faces[0].id, faces[-1].id) == ("albumdeiricordi", "skatto-flash")
    assert match.sees(0, "track") == ["albumdeiricordi", "skatto-flash"]
    assert Counter(face.id for face in faces[1:-1] if not face.family) == {
        "skatto-base": 10, "prenditempo": 4, "mostrodispetto": 3, "ladrodirullini": 3,
        "skatto-doppio": 3, "catturamostri": 2, "scattomosso": 2, "skatto-flash": 2,
        "skatto-selfie": 1,
    }  # fmt: skip
    played = {walker.dice.family for walker in match.state.walkers}
    assert len(played) == players
    assert not played & {face.family for face in faces}
    assert (me(match).square, me(match).value, open_dice(match)) == (0, 1, [2, 3, 4, 5, 6])


def test_pawns_are_jumped_both_ways_and_a_push_turns_no_card():
    match = race({4: "blue-3", 1: "catturamostri"}, racer(), rival(2))
    match.play(0, "red-3")
    assert (me(match).square, me(match).caged, open_dice(match)) == (1, False, [2, 4, 5, 6])
    assert match.sees(1, "track") == ["albumdeiricordi", "blue-3", "skatto-flash"]


@pytest.mark.parametrize(("monster", "end"), [("blue-1", 14), ("blue-3!", 12), ("blue-6!", 9)])
def test_a_monster_pushes_by_the_difference_on_to_a_square_with_no_effect(monster, end):
    match = race({12: monster, 14: "scattomosso!", 9: "blue-1!"}, racer(10, 3))
    match.play(0, "red-2")
    assert (me(match).square, me(match).value) == (end, 3)


def test_a_push_back_stops_at_the_start_and_earns_nothing():
    match = race({2: "blue-6"}, racer())
    match.play(0, "red-2")
    assert (me(match).square, match.asked) == (0, [1])


def test_the_upgrade_for_the_last_die_comes_after_the_square():
    match = race({4: "skatto-flash"}, racer(0, 2, [4]))
    match.play(0, "red-4")
    assert me(match).value == 3
    match.play(0, "upgrade")
    assert (me(match).value, open_dice(match)) == (4, [1, 2, 3, 5, 6])


def test_a_refused_upgrade_is_lost():
    match = race({}, racer(0, 2, [4]))
    match.play(0, "red-4", "keep")
    assert (me(match).value, me(match).owed, match.asked) == (2, 0, [1])


@pytest.mark.parametrize(
    ("card", "value", "die", "after", "dice"),
    [
        ("skatto-flash", 3, 4, 4, [1, 2, 5, 6]),
        ("scattomosso", 3, 4, 2, [1, 3, 5, 6]),
        ("skatto-flash", 6, 4, 6, [1, 2, 3, 5]),
        ("scattomosso", 1, 4, 1, [2, 3, 5, 6]),
    ],
)
def test_the_old_pawn_takes_the_state_of_the_die_it_replaces(card, value, die, after, dice):
    match = race({4: card}, racer(0, value))
    match.play(0, f"red-{die}")
    assert (me(match).value, open_dice(match)) == (after, dice)


def test_prenditempo_must_reopen_a_die_even_the_one_just_played():
    match = race({2: "prenditempo"}, racer(dice=[2, 3, 4, 5]))
    match.play(0, "red-2")
    assert match.options(0) == {"red-2", "red-6"}
    match.play(0, "red-6")
    assert open_dice(match) == [3, 4, 5, 6]


def test_prenditempo_reached_with_the_last_die_finds_nothing():
    match = race({2: "prenditempo"}, racer(dice=[2]))
    match.play(0, "red-2")
    assert match.prompt(0) == "offer_upgrade"


def test_the_cage_costs_one_turn():
    match = race({2: "catturamostri"}, racer())
    match.play(0, "red-2")
    match.play(1, "black-3", "black-2")
    assert match.asked == [0]


@pytest.mark.parametrize(
    ("choice", "dice"), [("cover_die 3", [2]), ("reopen_die 6", [2, 3, 6]), ("pass", [2, 3])]
)
def test_mostrodispetto_covers_or_reopens_a_die_of_one_rival(choice, dice):
    match = race({2: "mostrodispetto"}, racer(), rival(family="blue"), rival(dice=[2, 3]))
    match.play(0, "red-2", "seat1")
    match.back(0)
    match.play(0, "seat2", choice)
    assert open_dice(match, 2) == dice


def test_covering_a_last_die_owes_an_upgrade_after_the_next_turn_played():
    match = race({2: "mostrodispetto"}, racer(), rival(dice=[3], caged=True))
    match.play(0, "red-2", "cover_die 3")
    assert open_dice(match, 1) == [2, 3, 4, 5, 6]
    match.play(0, "red-3")
    match.play(1, "black-4", "upgrade")
    assert match.state.walkers[1].value == 2


def test_a_thief_sends_you_to_another_that_is_face_up_and_free():
    match = race({2: "ladrodirullini", 17: THIEF, 40: THIEF}, racer())
    match.play(0, "red-2")
    assert match.options(0) == {"s17", "s40"}
    match.play(0, "s40")
    assert (me(match).square, match.asked) == (40, [1])
    match = race({2: THIEF, 17: "ladrodirullini", 40: THIEF}, racer(), rival(40))
    match.play(0, "red-2")
    assert me(match).square == 2


def test_a_doppio_offers_another_turn_after_the_upgrade_and_can_be_repeated():
    match = race({2: "skatto-doppio", 5: "skatto-doppio"}, racer(dice=[2]))
    match.play(0, "red-2", "upgrade", "red-3", "end_turn")
    assert (me(match).square, match.asked) == (5, [1])


def test_the_selfie_swaps_the_ends_and_carries_whoever_is_on_the_start():
    match = race({20: "skatto-selfie!"}, racer(18), rival(0), rival(48, family="blue"))
    match.play(0, "red-2")
    assert [walker.square for walker in match.state.walkers] == [20, 55, 48]
    assert match.game.card_on(0).face.id == "skatto-flash"
    assert match.game.card_on(55).face.id == "albumdeiricordi"
    match.play(1, "black-2")
    assert match.state.walkers[1].square == 53


@pytest.mark.parametrize(("die", "square", "wins"), [(5, 55, True), (2, 55, True), (4, 17, False)])
def test_a_six_wins_on_an_exact_count_and_bounces_otherwise(die, square, wins):
    cards = {52: "green-3", 54: "pink-4", 17: THIEF, 40: THIEF}
    match = race(cards, racer(50, 6, [2, 4, 5]), rival(40))
    match.play(0, f"red-{die}")
    assert me(match).square == square
    assert (match.result and match.result.winners) == ([0] if wins else None)


def test_a_bounce_may_return_to_the_square_left_and_earns_no_upgrade():
    match = race({53: THIEF}, racer(53))
    match.play(0, "red-3")
    assert (me(match).square, match.asked) == (53, [1])


@pytest.mark.parametrize("die", ["red-2", "red-3"])
def test_a_restart_offers_an_upgrade(die):
    match = race({}, racer(53))
    match.play(0, die, "upgrade")
    assert (me(match).square, me(match).value, match.asked) == (0, 2, [1])


def test_upgrades_add_up():
    match = race({}, racer(53, 3, [2]))
    match.play(0, "red-2", "upgrade", "upgrade")
    assert me(match).value == 5


def test_a_five_on_the_finish_does_not_win_and_must_become_the_six():
    match = race({}, racer(53, 5, [2]))
    match.play(0, "red-2")
    assert (me(match).square, me(match).value, match.asked) == (0, 6, [1])


@pytest.mark.parametrize(("theirs", "winners"), [(2, [0]), (3, [1]), (4, [1])])
def test_after_150_rounds_the_highest_pawn_wins_and_then_the_nearest(theirs, winners):
    match = race({}, racer(10, 3), rival(30, theirs), turns=299)
    match.play(0, "red-2")
    assert match.result.winners == winners


@pytest.mark.parametrize(("turns", "number", "style"), [(0, 1, None), (260, 131, "alert")])
def test_the_round_is_always_shown_and_stands_out_in_the_last_twenty(turns, number, style):
    shown = race({}, racer(10), rival(), turns=turns).view(1)["pieces"]["round"]
    assert (shown["text"]["n"], shown["text"]["last"], shown.get("style")) == (number, 150, style)


def test_after_a_selfie_the_race_is_won_where_it_started():
    match = race({5: "skatto-selfie"}, racer(3), rival(2, 6))
    match.play(0, "red-2")
    match.play(1, "black-2")
    assert match.result.winners == [1]


def test_the_short_path_is_won_after_its_thirty_cards():
    state = {"walkers": [racer(29, 6), rival()]}
    match = position(SentieroPazzo, 2, options={"short_track": True}, state=state)
    match.play(0, "red-2")
    assert match.result.winners == [0]


def test_a_refused_tap_has_its_own_reason():
    match = race({}, racer(10, dice=(2, 4)))
    assert match.why_not(0, "red-3") == {"key": "why_die_used", "n": 3}
    assert match.why_not(0, "s14") == {"key": "why_tap_this_die", "card": "red-4"}
    assert match.why_not(0, "s13") == {"key": "why_no_die_goes"}


def test_near_the_finish_the_prompt_says_what_it_takes_to_win():
    assert race({}, racer(50, 6)).prompt(0) == "aim_for_finish"
    assert race({}, racer(50, 5)).prompt(0) == "finish_too_small"


@pytest.mark.parametrize(
    ("cards", "walker", "advice"),
    [
        ({}, racer(50, 6), ("red-5", "hint_wins")),
        ({2: "skatto-flash!"}, racer(), ("red-2", "hint_grows")),
        ({3: "catturamostri!"}, racer(value=6, dice=(2, 3)), ("red-2", "hint_no_cage")),
    ],
)
def test_a_hint_says_why(cards, walker, advice):
    assert hint(race(cards, walker), 0) == advice
