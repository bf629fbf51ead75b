import pytest

from app.rules.engine import Chance
from app.rules.skattomostro.deck import monsters
from app.rules.skattomostro.findout_monsters.rules import DENS, FindOutMonsters
from tavolata.testing import position
from tests.support.hints import hint

GUARDIANS = {
    "d1": "yellow-2",
    "e2": "yellow-4",
    "b7": "yellow-1",
    "d7": "yellow-3",
    "e6": "yellow-5",
}
BLACKS = {"a5": "black-2", "e5": "black-1", "a7": "black-3", "e7": "black-5", "c7": "black-6"}


def maze(at="gate", *, dice=(1, 2, 3, 4, 5), up=(), players=2, turns=0, powers="", **more):
    """Seat 0 is to play, and the prisoner is the black 4."""
    others = (face.id for face in monsters(["green", "purple"]))
    dens = {den: (GUARDIANS | BLACKS).get(den) or next(others) for den in DENS}
    cards = [f"{face}@{den}{'!' * (den in up)}" for den, face in dens.items()]

    def arrange(game):
        game.state.places[0], game.state.turns = at, turns
        row = game.state.dice[0]
        row.covered = [die for die in row.faces if die.value not in dice]

    cards = " ".join(["black-4@c4", "yellow-6@c4!", *cards])
    first = -turns % players
    return position(
        FindOutMonsters, players, first=first, state=arrange, maze=cards, powers0=powers, **more
    )


def open_dice(match):
    return [die.value for die in match.state.dice[0].open]


def blacks_seen(match, seat):
    return [face for face in match.sees(seat, "maze") if face.startswith("black")]


def guessing(match, *numbers):
    for seat, number in enumerate(numbers):
        match.play(seat, f"black-{number} confirm")
    return match.result


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_set_up(players):
    match = position(FindOutMonsters, players)
    prisoner, jailer = (card.face for card in match.game.maze if card.at == "c4")
    assert (prisoner.family, jailer.id) == ("black", "yellow-6")
    assert match.sees(0, "maze") == ["yellow-6"]
    families = ["black", "yellow", "green", "purple"]
    assert sorted(match["maze"]) == sorted(face.id for face in monsters(families))
    assert len({card.at for card in match.game.maze}) == 23
    assert [dice.family for dice in match.state.dice] == ["pink", "orange", "red", "blue"][:players]
    assert match[f"powers{players - 1}"] == ["skatto-base", "skatto-doppio", "skatto-flash"]


@pytest.mark.parametrize(
    ("at", "die", "ends"),
    [
        ("gate", 1, "c1 c7"),
        ("gate", 3, "a1 e1 a7 e7"),
        ("gate", 5, "a3 e3 a5 e5"),
        ("a3", 2, "a1 a5 b4"),
        ("a3", 3, "b1 a6 c4"),
        ("b4", 2, "a3 a5 d4"),
    ],
)
def test_a_die_moves_exactly_that_far_without_turning_back(at, die, ends):
    assert maze(at, dice=[die]).options(0) == set(ends.split())


def test_a_used_die_is_covered_until_all_five_are():
    match = maze("a3", dice=[2, 3])
    match.play(0, "a1")
    assert open_dice(match) == [3]
    match.play(1, "c1", "end_turn")
    match.play(0, "a4")
    assert open_dice(match) == [1, 2, 3, 4, 5]


def test_an_ordinary_monster_stays_face_up_and_pawns_share_a_den():
    match = maze()
    match.play(0, "c1")
    assert len(match.sees(None, "maze")) == 2
    match.play(1, "c1")
    assert match.state.places == ["c1", "c1"]


def test_a_black_monster_is_seen_by_one_player_until_their_next_action():
    match = maze("a3")
    match.play(0, "a5")
    assert (blacks_seen(match, 0), blacks_seen(match, 1)) == (["black-2"], [])
    match.play(0, "end_turn")
    assert blacks_seen(match, 0) == []
    assert "black-2" not in str(match.log(0))


def test_a_bot_knows_that_the_prisoner_and_a_den_that_stayed_down_are_black():
    match = maze("a3")
    match.play(0, "a5", "end_turn")
    for seed in range(10):
        game = match.match.knowledge(1).imagine(Chance(str(seed))).game
        hidden = [card for card in game.maze if card.at in ("a5", "c4") and not card.face_up]
        assert [card.face.family for card in hidden] == ["black", "black"]


def test_landing_on_the_prison_shows_nothing():
    match = maze("a3")
    match.play(0, "c4")
    assert match.sees(0, "maze") == ["yellow-6"]


def test_a_guardian_gives_one_extra_turn_and_no_third():
    match = maze("c1")
    match.play(0, "d1", "e2")
    assert {"yellow-2", "yellow-4"} <= set(match.sees(1, "maze"))
    assert open_dice(match) == [3, 4, 5]
    assert match.asked == [1]


def test_only_the_extra_move_is_optional():
    match = maze("c1")
    assert "end_turn" not in match.options(0)
    match.play(0, "d1", "end_turn")
    assert match.asked == [1]


def test_a_guardian_already_found_gives_nothing():
    match = maze("c1", up=["d1"])
    match.play(0, "d1")
    assert match.asked == [1]


def test_the_base_reopens_the_dice_once_one_is_covered():
    match = maze("a3", powers="skatto-base")
    assert "skatto-base" not in match.options(0)
    match.play(0, "a1", "skatto-base")
    assert open_dice(match) == [1, 2, 3, 4, 5]
    assert match["powers0"] == []


def test_the_doppio_hides_a_guardian_that_can_be_found_again():
    match = maze("c1", up=["d1"], powers="skatto-doppio skatto-flash")
    assert {each for each in match.options(0) if "doppio" in each} == {"skatto-doppio d1"}
    match.play(0, "skatto-doppio d1")
    assert match.sees(1, "maze") == ["yellow-6"]
    assert "skatto-flash a5" not in match.options(0), "one power a turn"
    match.play(0, "d1")
    assert "skatto-flash a5" in match.options(0), "the extra turn is a new one"


def test_the_flash_peeks_at_any_den_and_leaves_it_down():
    match = maze("a3", powers="skatto-flash")
    assert "skatto-flash c4" not in match.options(0)
    match.play(0, "skatto-flash d1")
    assert "yellow-2" in match.sees(0, "maze")
    assert match.sees(1, "maze") == ["yellow-6"]
    assert match.state.places[0] == "a3"
    match.play(0, "c4")
    assert match.sees(0, "maze") == ["yellow-6"]
    assert match.asked == [1]


def test_closing_needs_the_prison_and_all_five_guardians():
    assert "close_game" not in maze("c4", up=list(GUARDIANS)[1:]).options(0)
    match = maze("b4", up=GUARDIANS)
    assert "close_game" not in match.options(0)
    match.play(0, "c4")
    assert match.options(0) == {"close_game", "end_turn"}


@pytest.mark.parametrize(
    ("guesses", "winners"), [((4, 4, 1), [0]), ((2, 4, 4), [1, 2]), ((1, 2, 3), [])]
)
def test_a_right_guess_wins_and_the_closer_wins_a_tie(guesses, winners):
    match = maze("c4", up=GUARDIANS, players=3)
    match.play(0, "close_game")
    assert blacks_seen(match, 0) == []
    assert guessing(match, *guesses).winners == winners
    assert blacks_seen(match, None) == ["black-4"]


def test_after_forty_turns_each_everyone_guesses_with_no_closer():
    match = maze("a3", turns=79)
    match.play(0, "a1")
    assert guessing(match, 4, 4).winners == [0, 1]
    assert [line.values for line in match.result.sheet] == [[4, 4]]


def test_a_move_that_showed_nothing_can_be_taken_back():
    match = maze("a3", powers="skatto-flash")
    match.play(0, "c4")
    match.back(0)
    assert (match.state.places[0], open_dice(match)) == ("a3", [1, 2, 3, 4, 5])


def test_a_guardian_hidden_under_a_pawn_stays_down_when_the_pawn_leaves():
    match = maze("d1", up=["d1"], powers="skatto-doppio")
    match.play(0, "skatto-doppio d1", "c1")
    assert "yellow-2" not in match.sees(0, "maze")


def test_a_guardian_hidden_again_stops_anyone_closing():
    match = maze("c4", up=GUARDIANS, powers="skatto-doppio")
    assert "close_game" in match.options(0)
    match.play(0, "skatto-doppio d1")
    assert "close_game" not in match.options(0)


@pytest.mark.parametrize(
    ("taps", "reason"),
    [
        (["a2"], {"key": "why_needs_used_die", "n": 1}),
        (["e7"], {"key": "why_too_far", "n": 8}),
        (["a3"], {"key": "why_already_here"}),
        (["skatto-doppio"], {"key": "why_no_guardian"}),
        (["c4", "skatto-flash"], {"key": "why_prison_is_secret"}),
    ],
)
def test_a_refused_tap_has_its_own_reason(taps, reason):
    match = maze("a3", dice=(2, 3), powers="skatto-doppio skatto-flash")
    assert match.why_not(0, *taps) == reason


def test_a_hint_leads_to_a_den_that_stayed_shut():
    match = maze("a3", dice=(2, 3))
    match.play(0, "a5", "end_turn")
    assert hint(match, 1) == ("a5", "hint_black_den")
