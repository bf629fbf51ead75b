import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.tournaments.pairing import pair
from app.tournaments.standings import Placing, standings

ANY_SIZE = range(2, 7)


def names(count):
    return [f"p{number}" for number in range(count)]


def played(count, size, rounds, allowed=ANY_SIZE, seed=0, teams=False):
    """Each round's tables, with results by chance."""
    chance, entrants, results, all_rounds = random.Random(seed), names(count), [], []
    for round in range(rounds):
        points = {it.player: it.points for it in standings(entrants, results)}
        history = [table for tables in all_rounds for table in tables]
        all_rounds.append(pair(entrants, size, allowed, history, points, f"{seed}/{round}", teams))
        for table in all_rounds[-1]:
            ranks = chance.sample(range(1, len(table) + 1), len(table))
            results.append([Placing(*seat) for seat in zip(table, ranks, strict=True)])
    return all_rounds


def repeated_pairs(rounds):
    tables = [sorted(filter(None, table)) for tables in rounds for table in tables]
    meetings = Counter(two for table in tables for two in combinations(table, 2))
    return sum(times - 1 for times in meetings.values())


@pytest.mark.parametrize(
    ("count", "size", "rounds"),
    [(24, 4, 3), (24, 4, 4), (30, 4, 5), (16, 4, 3), (9, 3, 3), (8, 2, 4)],
)
def test_nobody_meets_again(count, size, rounds):
    for seed in range(10):
        assert repeated_pairs(played(count, size, rounds, seed=seed)) == 0


@pytest.mark.parametrize("size", [2, 4])
def test_nor_in_a_field_of_500(size):
    assert repeated_pairs(played(500, size, 3)) == 0


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(1, 40), st.integers(1, 8), st.sets(st.integers(1, 8), min_size=1), st.booleans())
def test_everyone_sits_once_at_a_table_that_the_game_allows(count, size, allowed, teams):
    for tables in played(count, size, 2, allowed, teams=teams):
        assert sorted(it for table in tables for it in table if it) == sorted(names(count))
        assert all(len(table) in allowed and table[0] for table in tables)


def test_uneven_numbers_make_smaller_tables_before_they_add_bots():
    assert [len(table) for table in played(10, 4, 1)[0]] == [4, 3, 3]
    assert [table.count(None) for table in played(10, 4, 1, allowed=[4])[0]] == [0, 1, 1]


def test_playing_the_bot_goes_round():
    rounds = played(5, 2, 5)
    alone = [table[0] for tables in rounds for table in tables if None in table]
    assert sorted(alone) == names(5)


@pytest.mark.parametrize("size", [2, 4])
def test_neighbours_in_the_standings_meet(size):
    points = {player: 10.0 * place for place, player in enumerate(names(12))}
    tables = pair(names(12), size, ANY_SIZE, [], points, "seed")
    best_first = names(12)[::-1]
    assert list(map(set, tables)) == [set(best_first[at : at + size]) for at in range(0, 12, size)]


def test_the_leaders_are_parted_if_they_have_met():
    points = {"a": 100, "b": 90, "c": 10, "d": 0}
    tables = pair(list("abcd"), 2, [2], [["a", "b"], ["c", "d"]], points, "seed")
    assert sorted(map(sorted, tables)) == [["a", "c"], ["b", "d"]]


@pytest.mark.parametrize("teams", [False, True])
def test_first_moves_are_shared_out(teams):
    assert sorted(tables[0][0] for tables in played(4, 4, 4, teams=teams)) == names(4)


def test_the_best_partners_the_worst():
    [table] = pair(list("abcd"), 4, [4], [], {"a": 3, "b": 2, "c": 1, "d": 0}, "seed", teams=True)
    assert sorted(map(sorted, (table[::2], table[1::2]))) == [["a", "d"], ["b", "c"]]


def test_the_same_seed_gives_the_same_tables():
    assert played(24, 4, 3, seed=1) == played(24, 4, 3, seed=1) != played(24, 4, 3, seed=2)
