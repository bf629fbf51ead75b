"""The cards and variables of a match, and what can be read from them."""

from abc import ABC
from collections.abc import Iterable

from msgspec import Struct

from app.rules.engine import Face, Game, Setup, Sight
from app.rules.skattomostro.boards import grid
from app.rules.skattomostro.deck import MOSTRODISPETTO, alike, monster, monsters
from app.rules.skattomostro.shared import alternate_teams

ROWS = ("blue", "green", "yellow", "purple")
COLUMNS = (1, 2, 3, 4)
MOST_TURNS = 300

#: Rows go by their colour's initial: the green 2 names `G2`.
FIELD = grid(4, 4, lambda x, y: f"{ROWS[y][0].upper()}{COLUMNS[x]}")
CARD_OF = dict(zip(FIELD.squares, monsters(ROWS, COLUMNS), strict=True))
SQUARE_OF = {face: square for square, face in CARD_OF.items()}

#: Even seats play the Numbers, and odd seats the Colours.
SIDES = ("numbers", "colours")
NUMBERS = tuple(monster("red", value) for value in COLUMNS)
COLOURS = tuple(monster(family, 6) for family in ROWS)
PAWNS = (NUMBERS, COLOURS)
BLOCKER = MOSTRODISPETTO

DEN = {face: f"den-{face.value}" for face in NUMBERS}
DEN |= {face: f"den-{face.family}" for face in COLOURS}
#: The square beside each den, which is the only way in.
DOOR = {face: SQUARE_OF[monster(ROWS[0], face.value)] for face in NUMBERS}
DOOR |= {face: SQUARE_OF[monster(face.family, COLUMNS[0])] for face in COLOURS}


class State(Struct):
    #: The square or den of each pawn and of the blocker, by face id.
    places: dict[str, str] = {}
    turns: int = 0
    #: Until the turn's move is made: the last card drawn, and the pieces that are called.
    card: Face | None = None
    called: list[Face] = []


class TanaPosition(Game, ABC):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State()
        self.deck = self.zone("deck")
        self.drawn = self.zone("drawn", Sight.OPEN)
        if self.players > len(SIDES):
            self.teams = alternate_teams(self.players)

    def still_out(self, seat: int) -> list[Face]:
        """The pawns of a seat's side that are not home yet."""
        places = self.state.places
        return [face for face in PAWNS[seat % 2] if places[face.id] != DEN[face]]

    def calls(self, card: Face, face: Face) -> bool:
        """A card calls the pawns in its row, in its column, and of its own colour or number."""
        square = CARD_OF[self.state.places[face.id]]
        return alike(card, square) or alike(card, face)

    def free(self, squares: Iterable[str]) -> list[str]:
        taken = self.state.places.values()
        return [square for square in squares if square not in taken]

    def steps_of(self, face: Face) -> list[str]:
        square = self.state.places[face.id]
        den = [DEN[face]] if square == DOOR[face] else []
        return den + self.free(FIELD.neighbours[square])

    def to_go(self, face: Face, square: str) -> int:
        """The steps from a square to a pawn's den, on an empty board."""
        return 0 if square == DEN[face] else FIELD.distance(square, DOOR[face]) + 1

    def moves_of(self, called: list[Face]) -> list[tuple[Face, str]]:
        """The steps that these pawns may take. A house rule allows only the nearer ones, if any."""
        moves = [(face, to) for face in called for to in self.steps_of(face)]
        if not self.options["must_get_nearer"]:
            return moves
        places = self.state.places
        nearer = [
            (face, to)
            for face, to in moves
            if self.to_go(face, to) < self.to_go(face, places[face.id])
        ]
        return nearer or moves

    def is_behind(self, seat: int) -> bool:
        return self.home(seat) < self.home(self.after(seat))

    def home(self, seat: int) -> int:
        return len(NUMBERS) - len(self.still_out(seat))


def side(seat: int) -> str:
    return SIDES[seat % 2]
