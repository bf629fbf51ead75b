"""The shapes of boards: a grid, a graph drawn in text, and a snake.

A board never changes, so a game makes it once, as a constant. Squares are strings, which serve
as a place's id, a card's `at` and a value in the state.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from string import ascii_lowercase
from textwrap import dedent

from app.rules.engine import Node, place

#: Squares across, and down.
Point = tuple[int, int]
#: The squares stepped on, without the one that was left.
Route = tuple[str, ...]

STRAIGHT: tuple[Point, ...] = ((0, -1), (-1, 0), (1, 0), (0, 1))
DIAGONAL: tuple[Point, ...] = ((-1, -1), (1, -1), (-1, 1), (1, 1))


class Board:
    def __init__(
        self, points: Mapping[str, Point], links: Iterable[tuple[str, str]] | None = None
    ) -> None:
        """Unless `links` says which squares are joined, those that share a side are."""
        self.points = dict(points)
        self.squares = tuple(points)
        self._by_point = {point: square for square, point in points.items()}
        if links is None:
            links = [
                (square, other) for square in points for other in self.near(square, STRAIGHT[2:])
            ]
        self.links = tuple(links)
        self.neighbours: dict[str, tuple[str, ...]] = dict.fromkeys(points, ())
        for one, other in self.links:
            self.neighbours[one] += (other,)
            self.neighbours[other] += (one,)
        self._walks: dict[tuple[str, int], tuple[Route, ...]] = {}
        self._distances: dict[str, dict[str, int]] = {}

    # Straight lines, which take no notice of links

    def at(self, x: int, y: int) -> str | None:
        return self._by_point.get((x, y))

    def beside(self, square: str, way: Point, steps: int = 1) -> str | None:
        """The square that many steps in one direction, if there is one."""
        x, y = self.points[square]
        return self._by_point.get((x + way[0] * steps, y + way[1] * steps))

    def near(self, square: str, ways: Iterable[Point]) -> list[str]:
        """The squares one step away in these directions."""
        return [other for way in ways if (other := self.beside(square, way))]

    def lines(self, length: int, *, diagonals: bool = False) -> list[tuple[str, ...]]:
        """Every run of that many squares along a row or a column, and perhaps a diagonal."""
        found = []
        for way in STRAIGHT[2:] + (DIAGONAL[2:] if diagonals else ()):
            for square in self.squares:
                run = [self.beside(square, way, steps) for steps in range(length)]
                if all(run):
                    found.append(tuple(filter(None, run)))
        return found

    # Along the links

    def walks(self, start: str, steps: int) -> tuple[Route, ...]:
        """Every route of exactly that many steps that never turns straight back."""
        if (start, steps) not in self._walks:
            trails: list[Route] = [(start,)]
            for _ in range(steps):
                trails = [
                    (*trail, onward)
                    for trail in trails
                    for onward in self.neighbours[trail[-1]]
                    if trail[-2:-1] != (onward,)
                ]
            self._walks[start, steps] = tuple(trail[1:] for trail in trails)
        return self._walks[start, steps]

    def reach(self, start: str, steps: int) -> dict[str, Route]:
        """Where those walks end, each square with one route to it."""
        return {route[-1] if route else start: route for route in self.walks(start, steps)}

    def distance(self, start: str, end: str) -> int:
        """The fewest steps between two squares."""
        if start not in self._distances:
            found, queue = {start: 0}, [start]
            for square in queue:
                for onward in self.neighbours[square]:
                    if onward not in found:
                        found[onward] = found[square] + 1
                        queue.append(onward)
            self._distances[start] = found
        return self._distances[start][end]

    # Drawing

    def places(
        self, draw: Callable[[str, float, float], Node] = place, *, left: float = 0, top: float = 0
    ) -> Iterator[Node]:
        """A place for each square, leaving a margin. `draw` is `place`, or dresses one up."""
        for square, (x, y) in self.points.items():
            yield draw(square, x + left, y + top)


def square_name(x: int, y: int) -> str:
    """A letter for the column and a number for the row, from `a1` at the top left."""
    return f"{ascii_lowercase[x]}{y + 1}"


def grid(width: int, height: int, name: Callable[[int, int], str] = square_name) -> Board:
    """A full rectangle, whose squares are listed row by row."""
    return Board({name(x, y): (x, y) for y in range(height) for x in range(width)})


def drawn(picture: str, name: Callable[[int, int], str] = square_name) -> Board:
    """A graph from a picture: `o` is a square, and `-` or `|` joins the two beside it.

    Squares stand on every other character of every other line:

        o-o-o
        |   |
        o o-o
    """
    signs = {
        (x, y): sign
        for y, text in enumerate(dedent(picture).strip("\n").splitlines())
        for x, sign in enumerate(text)
        if sign != " "
    }
    squares = {
        (x, y): name(x // 2, y // 2)
        for (x, y), sign in signs.items()
        if sign == "o" and x % 2 == y % 2 == 0
    }
    links = []
    for (x, y), sign in signs.items():
        if (x, y) not in squares:
            one, other = ((x - 1, y), (x + 1, y)) if sign == "-" else ((x, y - 1), (x, y + 1))
            if sign not in "-|" or one not in squares or other not in squares:
                raise ValueError(f"stray {sign!r} on line {y + 1}, column {x + 1} of the picture")
            links.append((squares[one], squares[other]))
    return Board({square: (x // 2, y // 2) for (x, y), square in squares.items()}, links)


def snake(squares: Sequence[str], width: int) -> Board:
    """One path, folded into rows that climb from the bottom left."""
    bottom = (len(squares) - 1) // width
    points = {}
    for index, square in enumerate(squares):
        fold, along = divmod(index, width)
        points[square] = (width - 1 - along if fold % 2 else along, bottom - fold)
    return Board(points, pairwise(squares))
