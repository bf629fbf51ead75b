import pytest

from app.tournaments.standings import Placing, points_of, standings


def table(**ranks):
    return [Placing(player, rank) for player, rank in ranks.items()]


@pytest.mark.parametrize(
    ("ranks", "points"),
    [
        ([1, 2], [100, 0]),
        ([1, 2, 3], [100, 50, 0]),
        ([1, 2, 3, 4], [100, 66.7, 33.3, 0]),
        ([1, 1, 3], [75, 75, 0]),
        ([1, 1, 1, 1], [50, 50, 50, 50]),
    ],
)
def test_points_go_by_place_and_average_the_same_at_any_table(ranks, points):
    assert points_of([Placing(None, rank) for rank in ranks]) == points


def test_partners_are_not_rivals():
    seats = [Placing(None, rank, team) for rank, team in [(1, 0), (3, 1), (1, 0), (3, 1)]]
    assert points_of(seats) == [100, 0, 100, 0]


def test_thirds_add_up_exactly():
    rows = standings(["b"], [table(a=1, b=2, c=3, d=4)] * 3)
    assert (rows[0].points, rows[0].played) == (200, 3)


def test_first_places_break_a_tie():
    rows = standings(list("abc"), [table(a=1, b=2, c=3), table(c=1, b=2, a=3)])
    assert [(it.player, it.points, it.rank) for it in rows] == [
        ("a", 100, 1),
        ("c", 100, 1),
        ("b", 100, 3),
    ]


def test_then_the_rivals_points_do():
    tables = [table(a=1, b=2), table(c=1, d=2), table(d=1, e=2)]
    ranks = {it.player: it.rank for it in standings(list("abcde"), tables)}
    assert ranks == {"c": 1, "d": 2, "a": 3, "b": 4, "e": 4}


def test_a_latecomer_stands_last_with_nothing():
    last = standings(["late", "a"], [table(a=1, b=2)])[-1]
    assert (last.player, last.points, last.played, last.rank) == ("late", 0, 0, 2)
