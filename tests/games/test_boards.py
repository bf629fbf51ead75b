import pytest

from app.rules.engine import place
from app.rules.skattomostro.boards import DIAGONAL, drawn, grid, snake

FRAME = drawn("""
    o-o-o-o-o-o-o-o-o-o-o
    |         |         |
    o         o         o
    |         |         |
    o-o-o-o-o-o-o-o-o-o-o
    |         |         |
    o         o         o
    |         |         |
    o-o-o-o-o-o-o-o-o-o-o
""")


def test_a_grid_names_its_squares_row_by_row():
    board = grid(3, 2)
    assert board.squares == ("a1", "b1", "c1", "a2", "b2", "c2")
    assert (board.points["c2"], board.at(2, 1), board.at(3, 1)) == ((2, 1), "c2", None)
    assert grid(2, 1, lambda x, y: f"{x},{y}").squares == ("0,0", "1,0")


def test_neighbours_share_a_side_and_stop_at_the_edge():
    board = grid(3, 3)
    assert sorted(board.neighbours["b2"]) == ["a2", "b1", "b3", "c2"]
    assert sorted(board.neighbours["c1"]) == ["b1", "c2"]
    assert board.near("a2", DIAGONAL) == ["b1", "b3"]
    assert [board.beside("a3", (1, -1), steps) for steps in (1, 2, 3)] == ["b2", "c1", None]


def test_lines_of_three():
    assert len(grid(4, 4).lines(3)) == 16
    assert {" ".join(line) for line in grid(3, 3).lines(3, diagonals=True)} == {
        *("a1 b1 c1", "a2 b2 c2", "a3 b3 c3"),
        *("a1 a2 a3", "b1 b2 b3", "c1 c2 c3"),
        *("a1 b2 c3", "c1 b2 a3"),
    }


def test_a_picture_joins_only_the_squares_that_it_links():
    board = drawn("""
          o-o
            |
        o-o-o
    """)
    assert board.squares == ("b1", "c1", "a2", "b2", "c2")
    assert board.neighbours["b1"] == ("c1",)
    assert board.distance("b1", "b2") == 3


@pytest.mark.parametrize("picture", ["o-", "oo", "o|o", "o\nx\no", "o o\n-"])
def test_a_slip_in_a_picture_is_refused(picture):
    with pytest.raises(ValueError, match="stray"):
        drawn(picture)


@pytest.mark.parametrize(("steps", "ends"), [(0, "e1"), (2, "c1 f2 g1"), (4, "a1 e3 f4 g3 i1")])
def test_a_walk_uses_every_step_takes_any_branch_and_never_turns_back(steps, ends):
    assert sorted(FRAME.reach("e1", steps)) == ends.split()


def test_a_route_lists_the_squares_stepped_on():
    assert FRAME.reach("e1", 4)["g3"] == ("f1", "f2", "f3", "g3")


def test_a_walk_may_come_round_a_loop_but_not_out_of_a_dead_end():
    assert set(grid(2, 2).walks("a1", 4)) == {("b1", "b2", "a2", "a1"), ("a2", "b2", "b1", "a1")}
    assert grid(3, 1).walks("b1", 2) == ()


def test_distance_is_the_shortest_way():
    assert [FRAME.distance("c1", end) for end in ("c1", "c3", "k5")] == [0, 6, 12]


def test_a_snake_climbs_from_the_bottom_left_and_has_no_short_cuts():
    board = snake("abcdefg", 3)
    rows = ["".join(board.at(x, y) or "." for x in range(3)) for y in range(3)]
    assert rows == ["g..", "fed", "abc"]
    assert board.distance("a", "f") == 5


def test_places_can_leave_a_margin_and_be_dressed():
    def lawn(square, x, y):
        return place(square, x, y, style="lawn")

    assert list(grid(1, 1).places()) == [{"id": "a1", "x": 0, "y": 0}]
    assert list(grid(1, 1).places(lawn, left=1, top=2)) == [
        {"id": "a1", "x": 1, "y": 2, "style": "lawn"}
    ]
