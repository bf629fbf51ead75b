import pytest

from app.rules.skattomostro.hero.position import SQUARES, Racer
from app.rules.skattomostro.hero.rules import Hero
from app.rules.skattomostro.hero.table import SIGNS
from tavolata.testing import position
from tests.support.hints import hint

FAMILIES = ("red", "blue", "pink", "green")


def race(*squares, gone=(), die="black-1", collapse="skatto-base", hero=None, done=(), **zones):
    """Red, Blue, Pink and Green on these squares, with Red to play."""
    racers = [Racer(FAMILIES[seat], at, seat in done) for seat, at in enumerate(squares)]
    state = {"racers": racers, "gone": list(gone), "hero": hero}
    return position(
        Hero, len(squares), state=state, die=f"{die} ...", collapse=f"{collapse} ...", **zones
    )


def squares(match):
    return [racer.square for racer in match.state.racers]


@pytest.mark.parametrize(("players", "targets"), [(2, 7), (3, 8), (4, 9)])
def test_the_decks_and_targets(players, targets):
    match = position(Hero, players)
    assert [len(match[id]) for id in ("die", "flashes", "collapse")] == [28, 7, 23]
    assert len(match["targets"]) == targets
    assert [face for face in match["targets"] if face[-1] != "4"] == ["mostrodispetto"]
    assert match.sees(0, "targets") == []
    assert squares(match) == [1] * players
    assert len({racer.family for racer in match.state.racers}) == players


def test_a_monster_of_another_colour_moves_its_value():
    match = race(1, 1, die="green-3")
    match.play(0, "die")
    assert (squares(match), match.asked) == ([4, 1], [1])


def test_your_own_colour_doubles_and_pawns_are_jumped():
    match = race(5, 6, 8, die="red-2")
    match.play(0, "die")
    assert (squares(match), match["collapsed"]) == ([11, 6, 8], [])


@pytest.mark.parametrize(("pile", "held"), [("skatto-flash", 1), ("", 0)])
def test_a_prenditempo_gives_a_flash_while_they_last(pile, held):
    match = race(3, 1, die="prenditempo", flashes=pile)
    match.play(0, "die")
    assert (squares(match), len(match["flashes0"])) == ([3, 1], held)


@pytest.mark.parametrize(("start", "gone"), [(6, []), (7, [1])])
def test_the_collapse_begins_when_the_last_pawn_is_past_seven(start, gone):
    match = race(start, 12)
    match.play(0, "die")
    assert match.state.gone == gone


@pytest.mark.parametrize(
    ("card", "before", "fallen"),
    [
        ("skatto-base", [1, 2], [3]),
        ("skatto-doppio", [1, 2, 4], [3, 5]),
        ("skatto-zoom", [1, 4], [9]),
        ("skatto-zoom", [4, 9, 13, 17, 21], []),
    ],
)
def test_what_each_collapse_card_removes(card, before, fallen):
    match = race(22, 19, gone=before, collapse=card)
    match.play(0, "die")
    assert match.state.gone == before + fallen


def test_a_flash_crosses_a_hole_which_is_no_step():
    match = race(11, 10, gone=[13], die="green-3", flashes0="skatto-flash")
    match.play(0, "die")
    assert (squares(match), match["flashes0"], len(match["flashes"])) == ([15, 10], [], 7)


def test_a_hole_is_met_only_with_a_step_to_make():
    match = race(11, 10, gone=[13])
    match.play(0, "die")
    assert (squares(match), match.state.racers[0].halted) == ([12, 10], False)


def test_without_a_flash_a_pawn_loses_a_turn_and_then_crosses_free():
    bases = "skatto-base " * 5
    match = race(11, 18, gone=[13], die="green-3 black-1 black-2 green-1", collapse=bases)
    match.play(0, "die")
    assert squares(match) == [12, 18]
    match.play(1, "die")
    assert (match.asked, len(match["collapsed"])) == ([1], 3)
    match.play(1, "die")
    match.game.draw(match.game.spare_flashes, match.game.flashes[0])
    match.play(0, "die")
    assert (squares(match)[0], match["flashes0"]) == (14, ["skatto-flash"])


def test_the_last_to_fall_is_the_hero_and_gets_the_rest_unasked():
    match = race(10, 11, gone=range(1, 10), die="prenditempo", collapse="skatto-doppio")
    hidden = match["targets"].index("mostrodispetto")
    match.play(0, "die", str(hidden))
    assert (match.state.hero, match.state.claims.count(1)) == (1, 6)
    assert match.result.winners == [0]
    assert len(match.sees(None, "targets")) == 7


def test_landing_on_the_last_square_is_not_finishing():
    match = race(24, 12)
    match.play(0, "die")
    assert (squares(match)[0], match.asked) == (25, [1])


def test_the_first_across_claims_two_and_later_all_that_is_left():
    match = race(24, 23, 10, gone=range(1, 9), die="black-2 black-3", collapse="skatto-base " * 2)
    match.play(0, "die", "0", "1")
    assert match.sees(0, "targets") == []
    match.play(1, "die")
    assert match.options(1) == set("234567")
    match.play(1, "2", "3")
    match.play(2, "4")
    assert match.state.claims == [0, 0, 1, 1, 2, 0, 0, 0]
    assert match.result.winners == [match.state.claims[match["targets"].index("mostrodispetto")]]


def test_a_player_who_is_out_has_no_more_turns():
    match = race(12, 26, 15, hero=1, done=[1])
    match.play(0, "die")
    assert match.asked == [2]


def test_an_empty_die_deck_is_shuffled_again_before_anyone_is_asked_to_tap_it():
    match = position(Hero, 2, die="", rolled="pink-1 red-1 blue-1")
    assert (len(match["die"]), match["rolled"]) == (3, [])
    match.play(0, "die")
    assert (len(match["die"]), len(match["rolled"])) == (2, 1)


def test_a_selfie_follows_every_third_face_down_card_and_the_scattomosso_is_seventh():
    letters = {"fig-skatto-selfie": "S", "fig-scattomosso": "X", None: "."}
    assert "".join(letters[SIGNS.get(square)] for square in SQUARES) == "...S..X.S...S...S...S...."


def test_a_rival_who_falls_claims_one_target_at_once_and_the_race_goes_on():
    match = race(15, 20, 10, gone=range(1, 10))
    match.play(0, "die")
    match.play(2, "3")
    assert (match.state.claims.count(2), match.state.hero, match.asked) == (1, None, [1])


def test_a_refused_tap_has_its_own_reason():
    match = race(24, 20, die="black-3")
    assert match.why_not(0, match.game.targets[0].id) == {"key": "why_race_first"}
    assert match.why_not(0, "plank25") == {"key": "why_die_decides"}
    match.play(0, "die", "0")
    assert match.why_not(0, match.game.targets[0].id) == {"key": "why_claimed", "seat": 0}
    assert hint(match, 0)[1] == "hint_any_target"
