from collections import Counter

import pytest

from app.rules.engine import Face
from app.rules.skattomostro.deck import PRENDITEMPO
from app.rules.skattomostro.dice import Dice
from app.rules.skattomostro.monster_adventure.forest import FOREST
from app.rules.skattomostro.monster_adventure.position import Explorer
from app.rules.skattomostro.monster_adventure.rules import MonsterAdventure
from tavolata.testing import position
from tests.support.hints import hint

#      a b c d e f g h i j k
#    1 S o o o o + o o o o D     S start, D den
#    2 o         o         o
#    3 + o o o o + o o o o +
#    4 o         o         o
#    5 B o o o o + o o o o R     the houses of Blue and Red
LANDMARKS = {"a1": "scattomosso", "k1": "mostrodispetto", "a5": "blue-5", "k5": "red-5"}
FIVE = "yellow-1 yellow-2 yellow-4 yellow-5 yellow-6"
TIME = 0


def explorer(family, house, square, dice=(1, 2, 3, 4, TIME), trapped=False):
    row = Dice.of(family, range(1, 5), PRENDITEMPO)
    row.covered = [die for die in row.faces if die.value not in dice]
    return Explorer(row, house, square, trapped)


def red(square, *more, **flags):
    return explorer("red", "k5", square, *more, **flags)


def blue(square="a1", *more, **flags):
    return explorer("blue", "a5", square, *more, **flags)


def forest(*team, cards=None, thieves=("k1",), clock=4, ticks=0, options=None, **held):
    """Red is to play, on plain squares but for these cards. `?` is face down."""
    team = [*team, blue()][: max(2, len(team))]

    def arrange(game):
        state = game.state
        state.explorers, state.thieves = team, list(thieves)
        state.start, state.den, state.clock, state.ticks = "a1", "k1", clock, ticks
        for square in FOREST.squares:
            written = (LANDMARKS | (cards or {})).get(square, "skatto-base")
            card = game.card_on(square)
            card.face = Face.named(written.rstrip("?"))
            (game.hide if written.endswith("?") else game.show)(card)
        for zone in game.all_zones:
            if zone.id in held:
                zone.clear()
                game.fill(zone, map(Face.named, held[zone.id].split()))

    return position(MonsterAdventure, len(team), state=arrange, options=options)


def squares(match):
    return [each.square for each in match.state.explorers]


def open_dice(match, seat=0):
    return [die.value for die in match.state.explorers[seat].dice.open]


def on(match, square):
    return match.game.card_on(square).face.id


def lost(match):
    assert match.result.winners == []
    return match.result.reason["key"]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_set_up(players):
    match = position(MonsterAdventure, players)
    state, cards = match.state, match.game.forest
    hidden = Counter(card.face.family for card in cards if not card.face_up)
    assert hidden.pop("yellow") == 6
    assert list(hidden.values()) == [5, 5, 5]
    assert Counter(c.face.value or c.face.id for c in cards if c.face_up) == {
        5: 7, "mostrodispetto": 1, "scattomosso": 1, "skatto-selfie": 5, "albumdeiricordi": 2,
        "catturamostri": 1, "skatto-flash": 1,
    }  # fmt: skip
    for seat, each in enumerate(state.explorers):
        assert each.dice.family not in {"yellow", *hidden}
        assert (on(match, each.square), on(match, each.house)) == (
            "scattomosso",
            f"{each.dice.family}-5",
        )
        assert Counter(match[f"film{seat}"]) == {"skatto-base": 2, "skatto-doppio": 1}
    assert Counter(match["supply"]) == {
        "skatto-base": 10 - 2 * players,
        "skatto-doppio": 8 - players,
    }
    assert [on(match, thief) for thief in state.thieves] == ["mostrodispetto"]


@pytest.mark.parametrize(
    ("at", "die", "ends"),
    [("e1", 2, "c1 g1 f2"), ("e1", 4, "a1 i1 e3 g3 f4 k5"), ("k5", 4, "g5 k1 i3")],
)
def test_a_die_moves_exactly_that_far_and_the_four_can_go_home(at, die, ends):
    assert forest(red(at, [die])).options(0) == {f"red-{die} {end}" for end in ends.split()}


def test_prenditempo_reopens_the_numbers_once_one_is_covered():
    assert "red-prenditempo" not in forest(red("e1")).options(0)
    match = forest(red("e1", [1, TIME]))
    match.play(0, "red-prenditempo")
    assert open_dice(match) == [1, 2, 3, 4]
    match.back(0)
    assert open_dice(match) == [1, TIME]


def test_prenditempo_is_played_for_you_when_it_is_all_you_have():
    match = forest(red("e1", [TIME]))
    assert (open_dice(match), match.state.ticks) == ([1, 2, 3, 4], 0)


@pytest.mark.parametrize(
    ("before", "after", "thieves"),
    [((4, 0), (4, 1), ["j1"]), ((4, 3), (3, 0), ["j1", "k1"]), ((2, 1), (1, 0), ["j1"])],
)
def test_the_last_die_ticks_the_clock_and_a_new_thief_waits_a_turn(before, after, thieves):
    match = forest(red("e1", [1]), clock=before[0], ticks=before[1])
    match.play(0, "red-1 d1")
    assert open_dice(match) == [1, 2, 3, 4, TIME]
    assert ((match.state.clock, match.state.ticks), match.state.thieves) == (after, thieves)


def test_the_seventh_tick_brings_the_third_thief():
    match = forest(red("e1", [1]), thieves=["j1", "i1"], clock=3, ticks=2)
    match.play(0, "red-1 d1")
    assert (match.state.clock, match.state.thieves) == (2, ["i1", "h1", "k1"])


def test_covering_the_only_clock_card_loses():
    match = forest(red("e1", [1]), clock=1)
    match.play(0, "red-1 d1")
    assert lost(match) == "out_of_time"


@pytest.mark.parametrize(
    ("card", "film", "left", "carried", "returned"),
    [
        ("yellow-3?", "skatto-base", "yellow-3", [], ["skatto-base"]),
        ("yellow-3?", "skatto-doppio", "skatto-doppio", ["yellow-3"], []),
        ("yellow-3", "skatto-base", "skatto-base", ["yellow-3"], []),
        ("yellow-3", "skatto-doppio", "skatto-doppio", ["yellow-3"], []),
        ("green-3?", "skatto-doppio", "green-3", [], ["skatto-doppio"]),
    ],
)
def test_one_photo_turns_a_card_up_or_captures_a_yellow(card, film, left, carried, returned):
    match = forest(red("e1"), cards={"d1": card}, supply="")
    match.play(0, "red-1 d1", film)
    assert (on(match, "d1"), match["carried0"], match["supply"]) == (left, carried, returned)
    assert match.game.card_on("d1").face_up
    assert (len(match["film0"]), match.asked) == (2, [1])


def test_a_photo_is_optional_and_the_move_can_be_taken_back_until_then():
    match = forest(red("e1"), cards={"d1": "yellow-3?"})
    match.play(0, "red-1 d1")
    match.back(0)
    assert squares(match)[0] == "e1"
    match.play(0, "red-1 d1", "pass")
    assert "yellow-3" not in match.sees(0, "forest")


def test_a_card_seen_by_selfie_is_known_to_all_but_still_face_down():
    match = forest(red("e1"), cards={"d1": "skatto-selfie", "b1": "yellow-3?", "c5": "green-1?"})
    match.play(0, "red-1 d1", "b1")
    assert "yellow-3" in match.sees(1, "forest")
    match.play(1, "blue-1 b1", "skatto-base")
    assert (on(match, "b1"), match["carried1"], match.state.peeked) == ("yellow-3", [], [])


def test_a_trapped_player_is_skipped_until_a_friend_lands_on_their_house():
    match = forest(red("e1"), blue("h5"), cards={"d1": "catturamostri"}, thieves=["a1"])
    match.play(0, "red-1 d1")
    match.play(1, "blue-1 i5")
    assert (match.asked, match.state.thieves) == ([1], ["c1"])
    match.play(1, "blue-2 k5")
    assert (match.asked, squares(match)) == ([0], ["d1", "k5"])


def test_the_team_loses_when_nobody_is_free():
    match = forest(red("e1"), blue(None), cards={"d1": "catturamostri"})
    match.play(0, "red-1 d1")
    assert lost(match) == "nobody_free"


def test_your_house_gives_as_much_film_as_you_like():
    match = forest(red("e1"), film0="", supply="skatto-doppio skatto-doppio skatto-base")
    match.play(0, "red-4 k5", "number 2", "number 0")
    assert (match["film0"], match["supply"]) == (["skatto-doppio"] * 2, ["skatto-base"])


def test_an_album_hands_your_yellows_to_the_thief_you_choose_which_runs_for_the_den():
    cards = {"d1": "albumdeiricordi"}
    match = forest(red("e1"), cards=cards, thieves=["h1", "g1"], carried0="yellow-1 yellow-2")
    match.play(0, "red-1 d1", "thief1")
    assert (match["carried0"], match["loot1"]) == ([], ["yellow-1", "yellow-2"])
    assert match.state.thieves == ["g1", "h1"]


def test_a_thief_wins_only_by_ending_on_the_den_with_a_yellow():
    match = forest(red("e1"), thieves=["j1"], loot0="yellow-1")
    match.play(0, "red-2 c1")
    assert (match.state.thieves, match.result) == (["k2"], None)
    match.play(1, "blue-1 b1")
    assert lost(match) == "thief_got_home"


def test_landing_on_a_thief_takes_the_yellows_back_and_does_no_harm():
    match = forest(red("e1"), thieves=["d1"], loot0="yellow-1")
    match.play(0, "red-1 d1")
    assert match.options(0) == {"c1", "e1"}
    assert (match["carried0"], match["loot0"], squares(match)[0]) == (["yellow-1"], [], "d1")


def test_a_thief_on_a_monster_moves_by_its_value_and_runs_past():
    match = forest(red("f3"), blue("k5"), cards={"c3": "green-4", "g3": "pink-1?"}, thieves=["c3"])
    match.play(0, "red-1 e3")
    assert match.options(0) == {"f2", "g3", "f4"}
    match.play(0, "g3")
    assert "pink-1" in match.sees(None, "forest")
    assert squares(match) == ["e3", "k5"]


def test_the_player_chooses_between_pawns_equally_near():
    match = forest(red("g1"), blue("k4"))
    match.play(0, "red-1 h1")
    assert match.options(0) == {"j1", "k2"}


def test_a_catch_ticks_the_clock_and_takes_the_pawn_and_its_yellows():
    cards = {"c3": "green-2"}
    match = forest(red("f3"), blue("j5"), cards=cards, thieves=["c3"], carried0="yellow-1")
    match.play(0, "red-1 e3")
    assert (squares(match)[0], match.state.ticks, match["loot0"]) == (None, 1, ["yellow-1"])
    match.play(1, "blue-1 k5")
    assert match.options(0) == {"k5", "a1"}
    match.play(0, "k5")
    assert (squares(match)[0], len(match["film0"]), open_dice(match)) == ("k5", 3, [2, 3, 4, TIME])


def test_every_pawn_on_the_square_is_caught_but_the_one_at_home():
    green = explorer("green", "c5", "a5", trapped=True)
    match = forest(red("a4"), blue("a5"), green, thieves=["b5"])
    match.play(0, "red-1 a5")
    assert (squares(match), match.state.ticks) == ([None, "a5", None], 2)


def test_a_thief_on_a_doppio_covers_every_prenditempo():
    match = forest(red("e1"), blue("a1", [TIME]), cards={"j1": "skatto-doppio"})
    match.play(0, "red-1 d1")
    assert (open_dice(match), open_dice(match, 1)) == ([2, 3, 4], [1, 2, 3, 4, TIME])
    assert match.state.ticks == 1


def test_the_bomb_needs_a_delivered_yellow():
    match = forest(red("e1"), cards={"d1": "skatto-flash"})
    match.play(0, "red-1 d1")
    assert match.asked == [1]


@pytest.mark.parametrize(("ticks", "after"), [(2, 1), (0, 0)])
def test_the_bomb_costs_the_latest_yellow_and_sends_thieves_away(ticks, after):
    match = forest(
        red("e1"),
        cards={"d1": "skatto-flash", "c5": "green-5", "d5": "yellow-5"},
        thieves=["h1", "g1", "i1"],
        ticks=ticks,
        delivered="yellow-1 yellow-2",
        loot0="yellow-3",
    )
    match.play(0, "red-1 d1", "explode")
    assert match.options(0) == {"a5", "k5", "c5", "stay"}
    match.play(0, "c5")
    assert match.options(0) == {"a5", "k5", "k1", "stay"}
    match.play(0, "k1", "stay")
    assert (on(match, "d1"), match["delivered"]) == ("yellow-2", ["yellow-1"])
    assert (match.state.thieves, match.state.ticks) == (["c5", "k1", "h1"], after)
    assert match["loot0"] == ["yellow-3"]


def test_delivering_the_sixth_yellow_wins_before_the_clock_even_with_a_pawn_trapped():
    team = red("b1", [1]), blue("c5", trapped=True)
    match = forest(*team, clock=1, delivered=FIVE, carried0="yellow-3")
    match.play(0, "red-1 a1")
    assert (match.result.winners, match.result.scores) == ([0, 1], [6, 6])


def test_the_win_waits_for_a_caught_pawn():
    match = forest(red("b1"), blue(None), delivered=FIVE, carried0="yellow-3")
    match.play(0, "red-1 a1")
    assert match.result is None
    match.play(0, "red-4 a5")
    assert match.result.winners == [0, 1]


def test_the_start_shelters_the_yellows_but_not_the_pawn():
    match = forest(red("b1"), blue("k4"), thieves=["a2"], carried0="yellow-1")
    match.play(0, "red-1 a1")
    assert (squares(match)[0], match["delivered"], match["loot0"]) == (None, ["yellow-1"], [])


@pytest.mark.parametrize(("card", "end"), [("skatto-selfie", "h1"), ("green-1", "j1")])
def test_a_thief_on_no_monster_moves_by_the_die_just_played(card, end):
    match = forest(red("e1"), cards={"k1": card})
    match.play(0, "red-3 b1")
    assert match.state.thieves == [end]


def bombed(*thieves):
    """Red has set off the bomb with a 1, and is asked about the first thief."""
    cards = {"d1": "skatto-flash", "c5": "green-5"}
    match = forest(red("e1"), cards=cards, thieves=thieves, delivered="yellow-1")
    match.play(0, "red-1 d1", "explode")
    return match


@pytest.mark.parametrize("square", ["c5", "k1"])
def test_the_bomb_leaves_harmless_a_thief_that_is_already_on_a_house_or_the_den(square):
    match = bombed(square)
    match.play(0, "stay")
    assert (match.state.thieves, match.asked) == ([square], [1])


def test_only_one_of_two_thieves_on_a_house_can_be_left_harmless():
    match = bombed("c5", "c5")
    match.play(0, "stay", "stay")
    assert match.state.thieves == ["c5", "a2"]


@pytest.mark.parametrize(("no_exact_count", "square"), [(False, "k3"), (True, "k1")])
def test_a_house_rule_stops_a_laden_thief_at_its_den(no_exact_count, square):
    options = {"den_without_exact_count": no_exact_count}
    match = forest(red("e1"), thieves=["j1"], loot0="yellow-3", options=options)
    match.play(0, "red-3 b1")
    assert match.state.thieves == [square]
    assert (match.result is not None and lost(match) == "thief_got_home") == no_exact_count


def test_the_sheet_has_only_what_differs_between_players():
    match = forest(red("e1", [1]), clock=1, delivered="yellow-1", carried0="yellow-3")
    match.play(0, "red-1 d1")
    assert (lost(match), match.result.scores) == ("out_of_time", [1, 1])
    assert [line.values for line in match.result.sheet] == [["✓", "✓"], [1, 0]]


@pytest.mark.parametrize(
    ("taps", "reason"),
    [
        (["d1"], {"key": "why_die_first"}),
        (["red-prenditempo"], {"key": "why_nothing_to_reopen"}),
        (["d1", "red-2"], {"key": "why_wrong_distance", "n": 1, "card": "red-2"}),
        (["k5", "red-2"], {"key": "why_home_by_four"}),
    ],
)
def test_a_refused_tap_has_its_own_reason(taps, reason):
    assert forest(red("e1")).why_not(0, *taps) == reason


def test_a_hint_says_why():
    assert hint(forest(red("c1"), carried0="yellow-3"), 0) == ("red-2 a1", "hint_deliver")
