import pytest

from app.rules.skattomostro.monsters_fun_battle.rules import MonstersFunBattle
from tavolata.testing import position

HANDS = {
    "monsters0": "red-3 green-2 green-4 blue-3 black-2",
    "monsters1": "blue-6 red-2 red-4 pink-5 pink-2",
    "boosts0": "skatto-base catturamostri skatto-flash",
    "boosts1": "skatto-zoom skatto-zoom skatto-selfie",
}
MONSTER_PRIZES = ["pink-1", "orange-1", "blue-1", "green-1", "yellow-1", "purple-1", "black-1"]


def duel(prizes="red-1 ...", players=2, pairing="scattomosso", **given):
    """Seat 0 is the challenger."""
    zones = {"pairings": f"{pairing} ..."} if players > 2 else {}
    return position(MonstersFunBattle, players, prizes=prizes, **HANDS | zones | given)


def plays(match, seat):
    """The cards of each option, without the strengths that they lead to."""
    return {option.split(" strike")[0] for option in match.options(seat)}


def concede(match):
    match.play(0, "red-3")
    match.play(1, "withdraw")
    return match


def prizes(match):
    return [len(won) for won in match.game.won]


def holding(*counts):
    """That many prizes for each seat, leaving the red 1 to fight for."""
    cards = [*MONSTER_PRIZES, *["prenditempo"] * 3, *["mostrodispetto"] * 2]
    return {f"won{seat}": " ".join(cards.pop(0) for _ in range(n)) for seat, n in enumerate(counts)}


@pytest.mark.parametrize(
    ("players", "reserve", "left_over", "pairings"),
    [(2, 10, (10, 10), 0), (3, 8, (1, 3), 8), (4, 5, (0, 4), 8)],
)
def test_the_deal(players, reserve, left_over, pairings):
    game = position(MonstersFunBattle, players).game
    for supply, hand, discards in zip((game.monsters, game.boosts), (5, 3), left_over, strict=True):
        assert [len(zone) for zone in supply.hands + supply.reserves] == [hand] * players + [
            reserve
        ] * players
        assert len(supply.discards) == discards
    assert (len(game.prizes), len(game.prize), len(game.pairings + game.pairing)) == (
        12,
        1,
        pairings,
    )


# The duel


def test_both_start_with_a_monster_alone_and_every_reply_must_draw_level():
    match = duel()
    assert match.options(0) == set(HANDS["monsters0"].split())
    match.play(0, "red-3")
    assert match.options(1) == {"blue-6", "red-4", "withdraw"}
    match.play(1, "red-4")
    assert not plays(match, 0) & {"skatto-base", "catturamostri", "green-2 green-4"}
    assert match.options(0) >= {
        "skatto-base catturamostri strike 4 4", "green-2 strike 8 8", "skatto-flash strike 9 8",
    }  # fmt: skip


def test_a_doppio_adds_two_and_catturamostri_lasts_for_the_duel():
    match = duel(boosts0="skatto-doppio catturamostri skatto-base")
    match.play(0, "red-3")
    match.play(1, "red-4")
    match.play(0, "skatto-doppio catturamostri strike 5 4")
    assert "red-2 strike 6 5" in match.options(1)


def test_at_level_strength_the_last_to_play_wins_and_the_role_passes_on():
    match = duel("red-1 pink-1 ...")
    match.play(0, "red-3")
    match.play(1, "blue-6")
    match.play(0, "withdraw")
    assert (match["won1"], match.asked, match.prompt(1)) == (["red-1"], [1], "open")
    assert [len(match[id]) for id in HANDS] == [5, 5, 3, 3]
    assert match["monsters_discards"][-2:] == ["red-3", "blue-6"]


def test_a_player_who_cannot_reply_is_still_asked():
    match = duel(monsters0="red-6")
    match.play(0, "red-6")
    assert match.options(1) == {"withdraw"}


def zoomed(zooms):
    match = duel("blue-1 ...")
    match.play(0, "green-4")
    match.play(1, "pink-5")
    match.play(0, "blue-3 strike 10 5")
    match.play(1, zooms)
    return match


def test_a_zoom_removes_the_latest_monster_and_only_a_monster_answers_it():
    match = zoomed("skatto-zoom strike 5 4")
    assert (match["attack"], match["monsters_discards"][-1]) == (["green-4"], "blue-3")
    assert "skatto-flash" not in plays(match, 0)
    assert match.options(0) >= {"black-2 strike 6 5", "black-2 skatto-flash strike 9 5"}


def test_two_zooms_remove_two_monsters_and_boosts_may_join_the_answer():
    match = zoomed("skatto-zoom skatto-zoom strike 5 0")
    assert match["attack"] == []
    assert "black-2 skatto-flash strike 5 5" in match.options(0)


def test_each_zoom_needs_a_monster_to_remove():
    match = duel()
    match.play(0, "red-3")
    match.play(1, "red-4")
    match.play(0, "skatto-flash strike 9 8")
    assert "skatto-zoom strike 8 3" in match.options(1)
    assert not any(option.count("zoom") == 2 for option in match.options(1))


def test_for_mostrodispetto_the_challenger_names_any_colour():
    match = duel("mostrodispetto ...")
    assert len(match.options(0)) == 8
    match.play(0, "pink", "green-4")
    assert match.options(1) == {"blue-6", "red-4", "pink-5", "pink-2", "withdraw"}


@pytest.mark.parametrize(("card", "moves"), [("red-2", 1), ("red-4", 0), ("pink-5", 0)])
def test_for_prenditempo_both_open_in_secret_and_the_weaker_or_the_challenger_moves(card, moves):
    match = duel("prenditempo ...")
    match.play(0, "green-4")
    assert "green-4" not in str(match.sent(1))
    assert "withdraw" not in match.options(1)
    match.play(1, card)
    assert (match.asked, match.state.doubled) == ([moves], None)
    assert any("skatto" in option for option in match.options(moves))


@pytest.mark.parametrize(
    ("pairing", "rivals"),
    [("scattomosso", {"seat1", "seat2", "seat3"}), ("ladrodirullini", {"seat1", "seat3"})],
)
def test_the_pairing_card_says_who_can_be_challenged(pairing, rivals):
    assert duel(players=4, pairing=pairing, **holding(3, 2, 1, 2)).options(0) == rivals


def test_a_single_rival_is_not_asked_for_and_the_pairing_card_goes_underneath():
    match = duel(players=3, pairing="albumdeiricordi", **holding(0, 1, 2))
    assert match.state.opponent == 1
    concede(match)
    assert (match["pairings"][-1], match.state.challenger) == ("albumdeiricordi", 1)


# Prizes


@pytest.mark.parametrize(
    ("held", "taken"),
    [
        ("pink-1 prenditempo mostrodispetto blue-1", ["mostrodispetto", "prenditempo"]),
        ("pink-1 blue-1 green-1", ["green-1", "blue-1"]),
        ("", []),
    ],
)
def test_each_of_the_winners_selfies_takes_the_losers_best_prize(held, taken):
    match = duel(boosts0="skatto-selfie skatto-selfie skatto-base", won1=held)
    match.play(0, "red-3")
    match.play(1, "blue-6")
    match.play(0, "skatto-selfie skatto-selfie strike 6 6")
    match.play(1, "skatto-selfie strike 6 6")
    match.play(0, "skatto-base strike 7 6")
    match.play(1, "withdraw")
    assert match["won0"] == ["red-1", *taken]


def test_a_reserve_runs_out_with_its_last_card_and_costs_a_prize():
    match = duel(
        "green-1 ...", won0="mostrodispetto pink-1 red-1", won1="prenditempo",
        monsters_reserve0="yellow-2 yellow-3",
    )  # fmt: skip
    match.play(0, "red-3")
    match.play(1, "red-4")
    match.play(0, "black-2 strike 5 4")
    assert "low_monsters_reserve0" in match.view(0)["pieces"]
    match.play(1, "withdraw")
    assert (prizes(match), match["won1"][-1]) == ([3, 2], "mostrodispetto")
    assert (len(match["monsters_reserve0"]), len(match["monsters0"])) == (10, 5)


def test_both_reserves_cost_two_prizes_even_the_one_just_won_and_then_one_from_the_deck():
    match = duel("red-1 pink-1 ...", monsters_reserve0="yellow-2", boosts_reserve0="skatto-doppio")
    match.play(0, "red-3")
    match.play(1, "blue-6")
    match.play(0, "skatto-base strike 7 6")
    match.play(1, "withdraw")
    assert (match["won0"], match["won1"]) == ([], ["red-1", "pink-1"])


def test_the_winner_refills_first():
    match = duel("red-1 pink-1 ...", monsters_reserve0="yellow-2", monsters_reserve1="yellow-3")
    match.play(0, "red-3")
    match.play(1, "blue-6")
    match.play(0, "withdraw")
    assert (match["won0"], match["won1"]) == ([], ["red-1"])


def test_the_last_prize_is_never_a_gift():
    match = duel("red-1 pink-1", monsters_reserve0="yellow-2")
    match.play(0, "red-3")
    match.play(1, "blue-6")
    match.play(0, "withdraw")
    assert (prizes(match), match["prize"]) == ([0, 1], ["pink-1"])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ((3, 3, 6), [6, 2, 5]),
        ((2, 6, 4), [5, 4, 4]),
        ((4, 3, 5), [7, 2, 4]),
        ((2, 5, 5), [6, 3, 4]),
        ((8, 0, 4), [9, 0, 4]),
    ],
)
def test_the_last_duel_takes_from_its_loser_and_from_whoever_has_most(before, after):
    match = duel("red-1", 3, monsters_reserve0="yellow-2", **holding(*before))
    match.play(0, "seat1")
    assert (concede(match).result.scores, match.result.winners) == (after, [0])


@pytest.mark.parametrize(
    ("mine", "theirs", "winners"),
    [
        ("prenditempo prenditempo", "mostrodispetto mostrodispetto", [0]),
        ("green-1 yellow-1", "prenditempo prenditempo prenditempo", [2]),
        ("prenditempo prenditempo", "prenditempo green-1", [0]),
        ("green-1 yellow-1", "prenditempo prenditempo", [0, 2]),
        ("green-1 yellow-1", "mostrodispetto prenditempo prenditempo", [0]),
    ],
)
def test_a_tie_goes_to_mostrodispetto_and_then_prenditempo(mine, theirs, winners):
    """Seat 2 leads by two, and so hands its best prize to seat 0."""
    rest = MONSTER_PRIZES[: 5 - len(theirs.split())]
    match = duel("red-1", 3, won0=mine, won2=" ".join([theirs, *rest]))
    match.play(0, "seat1")
    assert (concede(match).result.scores, match.result.winners) == ([4, 0, 4], winners)


def test_only_the_other_duellist_gains_when_a_reserve_runs_out():
    match = duel("red-1 pink-1 ...", 3, monsters_reserve0="yellow-2", won1="blue-1")
    match.play(0, "seat2", "red-3")
    match.play(2, "withdraw")
    assert (match["won0"], match["won1"], match["won2"]) == ([], ["blue-1"], ["red-1"])


# Reasons


def test_why_a_card_is_no_first_reply():
    match = duel()
    match.play(0, "red-3")
    assert match.why_not(1, "red-2") == {"key": "why_too_weak", "n": 4, "needed": 6}
    assert match.why_not(1, "skatto-zoom")["key"] == "why_monster_first"


def test_why_a_card_cannot_join_a_play():
    match = duel()
    match.play(0, "red-3")
    match.play(1, "red-4")
    assert match.why_not(0, "green-4", "green-2")["key"] == "why_one_monster"
    match = duel(boosts0="skatto-base", monsters0="red-3 green-2", monsters1="red-6")
    match.play(0, "red-3")
    match.play(1, "red-6")
    assert match.why_not(0, "green-2") == {"key": "why_cannot_match", "needed": 12}
