from collections import Counter

import pytest

from app.rules.skattomostro.deck import MONSTERS
from app.rules.skattomostro.proteggimostro.rules import ProteggiMostro
from tavolata.testing import position

SHIELD, SWAP, SPLIT, SWEEP = "prenditempo", "ladrodirullini", "mostrodispetto", "catturamostri"


def piles(*sizes):
    faces = iter(MONSTERS)
    return {
        f"pile{seat}": " ".join(next(faces).id for _ in range(size))
        for seat, size in enumerate(sizes)
    }


def sizes(match):
    return [len(pile) for pile in match.game.piles]


def reds(**zones):
    start = {"table": "blue-3 green-5", "pile1": "pink-2 red-2", "hand0": "red-3 red-6 black-1"}
    return position(ProteggiMostro, 2, **start | zones)


@pytest.mark.parametrize(
    ("players", "specials", "deals"),
    [
        (2, [4, 2, 2, 2], [2] + [3] * 9),
        (3, [3, 2, 2, 2], [4] + [3] * 5),
        (4, [4, 3, 3, 2], [3] * 5),
        (5, [4, 3, 3, 2], [3] * 4),
    ],
)
def test_the_deals_use_up_the_deck_and_the_same_seat_leads_each(players, specials, deals):
    match = position(ProteggiMostro, players, first=1)
    faces = Counter(card.face.id for zone in match.game.all_zones for card in zone)
    assert [faces[id] for id in (SHIELD, SWAP, SPLIT, SWEEP)] == specials
    assert match["table"] == []
    for size in deals:
        assert [len(hand) for hand in match.game.hands] == [size] * players
        for seat in match.game.around(1) * size:
            match.play(seat, min(match.options(seat)))
    assert match.result.scores == sizes(match)


def test_stealing_is_optional_and_capturing_is_not():
    moves = {"red-3 blue-3", "red-3 pile1", "red-6 pile1", "red-6 table:2", "black-1"}
    assert reds().options(0) == moves


def test_a_capture_puts_the_played_card_on_top_and_only_that_shows():
    match = reds(pile0="black-4")
    match.play(0, "red-3 blue-3")
    assert (match["pile0"], match["table"]) == (["black-4", "blue-3", "red-3"], ["green-5"])
    assert match.sees(0, "pile0") == match.sees(1, "pile0") == ["red-3"]


def test_a_monster_that_wins_nothing_stays_and_never_goes_on_its_own_pile():
    match = reds(pile0="black-4", shield0=SHIELD)
    match.play(0, "black-1")
    assert (match["table"], match["shield0"]) == (["blue-3", "green-5", "black-1"], [SHIELD])


def test_a_steal_takes_the_whole_pile_and_ends_the_thiefs_shield():
    match = reds(pile0="green-4 black-4", shield0=SHIELD)
    match.play(0, "red-3 pile1")
    assert match["pile0"] == ["green-4", "black-4", "pink-2", "red-2", "red-3"]
    assert (match["pile1"], match["shield0"], match["spent"]) == ([], [], [SHIELD])
    assert match["table"] == ["blue-3", "green-5"]


def test_a_shielded_pile_cannot_be_stolen():
    assert reds(shield1=SHIELD).options(0) == {"red-3", "red-6", "black-1"}


def test_a_shield_covers_an_empty_pile_replaces_another_and_outlasts_the_deal():
    match = reds(hand0=SHIELD, hand1="black-1", shield0=SHIELD)
    match.play(0, SHIELD)
    match.play(1, "black-1")
    assert (match["shield0"], match["spent"], match["pile0"]) == ([SHIELD], [SHIELD], [])
    assert len(match["hand0"]) == 3


@pytest.mark.parametrize(
    ("move", "table", "rival", "shielded"),
    [
        ("blue-1", "red-1", "", False),
        (f"{SWAP} pile1", "", "", False),
        (SPLIT, "", "red-2", False),
        (SPLIT, "", "", True),
        (SWEEP, "red-1", "", False),
        (SWEEP, "", "", True),
    ],
)
def test_a_shield_goes_with_a_swap_or_any_card_won(move, table, rival, shielded):
    match = reds(hand0=move.split()[0], table=table, pile1=rival, shield0=SHIELD)
    match.play(0, move)
    assert bool(match["shield0"]) == shielded


def test_a_swap_is_with_any_unshielded_rival():
    match = position(ProteggiMostro, 4, hand0=SWAP, shield2=SHIELD, **piles(2, 3, 4, 0))
    mine, theirs = match["pile0"], match["pile1"]
    assert match.options(0) == {f"{SWAP} pile1", f"{SWAP} pile3"}
    match.play(0, f"{SWAP} pile1")
    assert (match["pile0"], match["pile1"], match["spent"]) == (theirs, mine, [SWAP])


@pytest.mark.parametrize(("shield", "after"), [("", [11, 2, 2]), (SHIELD, [8, 5, 2])])
def test_a_split_takes_the_larger_half_of_the_largest_rival_pile_or_nothing(shield, after):
    match = position(ProteggiMostro, 3, hand0=SPLIT, shield1=shield, **piles(8, 5, 2))
    mine = match["pile0"]
    match.play(0, SPLIT)
    assert (sizes(match), match["pile0"][:8]) == (after, mine)


def test_a_split_leaves_both_players_a_random_top_card():
    tops = set()
    for seed in range(40):
        match = position(ProteggiMostro, 2, seed=str(seed), hand0=SPLIT, **piles(0, 3))
        match.play(0, SPLIT)
        tops.add((*match.sees(None, "pile0"), *match.sees(None, "pile1")))
    assert len(tops) == 6


def test_among_equal_largest_piles_the_player_picks_an_unshielded_one():
    match = position(ProteggiMostro, 5, hand0=SPLIT, shield2=SHIELD, **piles(0, 4, 4, 4, 3))
    assert match.options(0) == {f"{SPLIT} pile1", f"{SPLIT} pile3"}


def test_a_sweep_wins_the_table_with_the_newest_card_on_top():
    match = reds(hand0=SWEEP)
    match.play(0, SWEEP)
    assert (match["pile0"], match["table"], match["spent"]) == (["blue-3", "green-5"], [], [SWEEP])


@pytest.mark.parametrize(
    ("shield", "move", "scores"), [("", f"{SWAP} pile0", [30, 14]), (SHIELD, SWAP, [14, 30])]
)
def test_a_last_swap_is_compulsory_and_the_table_counts_for_nobody(shield, move, scores):
    zones = {"deck": "", "hand0": "", "hand1": SWAP, "table": "black-3 black-4 black-5 black-6"}
    match = position(ProteggiMostro, 2, first=1, shield0=shield, **zones, **piles(14, 30))
    match.play(1, move)
    assert (match.result.scores, match.result.winners) == (scores, [scores.index(30)])


def test_a_monster_steals_from_one_of_two_piles_of_its_colour():
    match = position(ProteggiMostro, 3, hand0="red-6", pile1="red-1", pile2="blue-2 red-2")
    assert match.options(0) == {"red-6 pile1", "red-6 pile2", "red-6 table:0"}
    match.play(0, "red-6 pile2")
    assert sizes(match) == [3, 1, 0]


# House rules


@pytest.mark.parametrize(
    ("before", "after"), [((8, 5, 2), [8, 5, 2]), ((5, 8, 2), [9, 4, 2]), ((5, 5, 2), [8, 2, 2])]
)
def test_by_house_rule_a_split_takes_the_largest_pile_even_ones_own(before, after):
    options = {"split_own_pile": True}
    match = position(ProteggiMostro, 3, options=options, hand0=SPLIT, **piles(*before))
    match.play(0, SPLIT)
    assert sizes(match) == after


def test_by_house_rule_a_shield_does_not_stop_a_swap_and_is_lost_with_the_pile():
    zones = {"hand0": f"{SWAP} red-6", "shield1": SHIELD, "pile0": "green-4"}
    match = reds(options={"swap_past_shield": True}, **zones)
    assert match.options(0) == {f"{SWAP} pile1", "red-6"}
    match.play(0, f"{SWAP} pile1")
    assert (sizes(match), match["shield0"], match["shield1"]) == ([2, 1], [], [])


# Teaching


@pytest.mark.parametrize(
    ("hand", "prompt"),
    [
        ("red-6 black-3", "can_steal"),
        ("black-3", "can_capture"),
        (f"black-1 {SWAP}", "lay_or_special"),
        ("black-1", "lay_monster"),
        (SWAP, "play_special"),
    ],
)
def test_the_prompt_names_the_best_that_a_monster_can_do(hand, prompt):
    assert reds(hand0=hand).prompt(0) == prompt


def test_the_table_asks_for_a_number_and_a_pile_for_a_colour():
    match = reds()
    assert match.why_not(0, "green-5", "red-3") == {"key": "why_needs_number", "n": 5}
    assert match.why_not(0, "table:2", "red-3") == {"key": "why_must_win", "n": 3}
    assert match.why_not(0, "pile1") == {"key": "why_needs_colour", "family": "red"}
    assert reds(shield1=SHIELD).why_not(0, "pile1") == {"key": "why_guarded"}
