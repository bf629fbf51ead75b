"""The pitch, and who stands where on it."""

from itertools import product

from msgspec import Struct, field

from app.rules.engine import Face
from app.rules.skattomostro.boards import Board
from app.rules.skattomostro.deck import LADRODIRULLINI, SCATTOMOSSO, monster

KITS = ("black", "pink")
KEEPERS = tuple(monster(kit, 1) for kit in KITS)
#: The two cards that share a goal with its keeper.
GOAL_CARD, CORNER_CARD = SCATTOMOSSO, LADRODIRULLINI

#: Rows count from Black's goal, which is drawn at the bottom.
_POINTS = {f"{'abcde'[x]}{row}": (x, 8 - row) for row in range(9) for x in range(5)}
GOAL = (("b0", "c0", "d0"), ("b8", "c8", "d8"))
BOX = (("b1", "c1", "d1"), ("b7", "c7", "d7"))
CORNERS = (("a1", "e1"), ("a7", "e7"))
CENTRE = "c4"
PITCH = Board({square: (x, y) for square, (x, y) in _POINTS.items() if 0 < y < 8})
#: The pitch with its goals, where only the ball can go.
GROUND = Board(PITCH.points | {square: _POINTS[square] for goal in GOAL for square in goal})
#: How far up the pitch each square is, for each side.
DEPTH = (
    {square: 8 - y for square, (_, y) in GROUND.points.items()},
    {square: y for square, (_, y) in GROUND.points.items()},
)

#: Each side's pawns by face id, from the striker back, with their starting squares.
LINE_UP = (
    {"black-6": "c3", "black-5": "e2", "black-4": "a2", "black-3": "d1", "black-2": "b1"},
    {"pink-6": "c5", "pink-5": "a6", "pink-4": "e6", "pink-3": "b7", "pink-2": "d7"},
)
NUMBER = {pawn: Face.named(pawn).value for side in LINE_UP for pawn in side}


def _between(start: str, end: str) -> tuple[str, ...]:
    (x, y), (to_x, to_y) = GROUND.points[start], GROUND.points[end]
    across, down = to_x - x, to_y - y
    if across and down and abs(across) != abs(down):
        return ()
    length = max(abs(across), abs(down))
    squares = [
        GROUND.at(x + across * n // length, y + down * n // length) for n in range(1, length)
    ]
    return tuple(filter(None, squares))


#: The squares that the ball flies over, along a row, a column or an exact diagonal.
LINE = {ends: _between(*ends) for ends in product(GROUND.squares, repeat=2)}


def shots(seat: int, start: str, length: int) -> list[str]:
    """Where a kick of that length can stop: straight on, or diagonally forwards."""
    forwards = 1 if seat else -1
    return [end for x in (-1, 0, 1) if (end := GROUND.beside(start, (x, forwards), length))]


class State(Struct):
    #: The square of each pawn that is on the pitch.
    places: dict[str, str] = field(default_factory=lambda: LINE_UP[0] | LINE_UP[1])
    #: A pawn on this square has the ball. In a goal, the keeper has it.
    ball: str = CENTRE
    goals: list[int] = field(default_factory=lambda: [0, 0])
    turns: int = 0
    kicked_off: bool = False
    #: The pawns that have yet to step this turn, and the one that is offered first.
    to_step: list[str] = []
    stepping: str = ""
    #: How many of his side's turns a keeper has held the ball.
    keeper_turns: int = 0
    penalty_due: bool = False
    #: How many turns each injured pawn has still to miss.
    injured: dict[str, int] = {}
    sent_off: list[str] = []
    #: The goal cards that shots have shown since that goal was last arranged.
    seen: dict[str, Face] = {}

    def team(self, seat: int) -> dict[str, str]:
        """A side's pawns on the pitch, by square."""
        places = self.places
        return {places[pawn]: pawn for pawn in LINE_UP[seat] if pawn in places}

    def empty(self, squares: tuple[str, ...]) -> list[str]:
        taken = self.places.values()
        return [square for square in squares if square not in taken]

    def put(self, pawn: str, square: str) -> None:
        """Move a pawn, and the ball if it has it."""
        if self.places[pawn] == self.ball:
            self.ball = square
        self.places[pawn] = square

    def line_up(self, kick_off: int) -> None:
        """Only a striker is a step from the centre, so a side without one is handed the ball."""
        squares = LINE_UP[0] | LINE_UP[1]
        self.places = {pawn: squares[pawn] for pawn in self.places}
        foremost, *_ = self.team(kick_off)
        self.ball = CENTRE if CENTRE in PITCH.neighbours[foremost] else foremost

    def give_keeper(self, seat: int) -> None:
        if self.ball not in GOAL[seat]:
            self.ball = GOAL[seat][1]
        self.keeper_turns = 0
