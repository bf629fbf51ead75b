"""Open cards that serve as dice: a player picks one, covers it, and walks that far."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from app.rules.engine import (
    Face,
    Game,
    Node,
    Piece,
    Question,
    Text,
    badge,
    counter,
    pause,
    say,
    spot,
)
from app.rules.skattomostro.boards import Route
from app.rules.skattomostro.deck import monster, monsters

SECONDS_A_SQUARE = 0.2


class Dice(Struct):
    """One seat's row. Everyone knows a covered card, so it is a variable and no secret.

    Each card is drawn as a piece whose id is its face's, which is what an option taps.
    """

    family: str
    faces: list[Face]
    covered: list[Face] = []

    @classmethod
    def of(cls, family: str, values: Iterable[int], *others: Face) -> "Dice":
        return cls(family, [*monsters([family], values), *others])

    @property
    def open(self) -> list[Face]:
        return [face for face in self.faces if face not in self.covered]

    def cover(self, face: Face) -> None:
        self.covered.append(face)

    def reopen(self, *faces: Face) -> None:
        self.covered = [face for face in self.covered if face not in faces]

    def renew(self) -> bool:
        """Reopen the row if all of it is covered, and say whether it was."""
        used_up = len(self.covered) == len(self.faces)
        if used_up:
            self.covered = []
        return used_up

    def exchange(self, old: Face, new: Face) -> None:
        """Put another card in a die's place, open or covered as that die was."""
        for row in (self.faces, self.covered):
            if old in row:
                row[row.index(old)] = new

    def id_of(self, face: Face) -> str:
        """A card of no family is in every row, so its piece is named after the row too."""
        return face.id if face.family else f"{self.family}-{face.id}"

    def named(self, id: object) -> Face | None:
        """The die whose piece has this id, if it is in this row."""
        return next((face for face in self.faces if self.id_of(face) == id), None)

    def emblem(self, seat: int) -> Piece:
        """The family's 6 beside the row, which tells whose pawn is whose."""
        six, label = monster(self.family, 6).id, say("plays_family", family=self.family)
        return badge(f"emblem{seat}", f"dice{seat}", art=f"fig-{six}", label=label, style="emblem")

    def pieces(self, seat: int) -> Iterator[Piece]:
        """The row, on the seat's `dice_spot`. The number says which card is under a back."""
        for face in self.faces:
            covered = face in self.covered
            yield counter(
                self.id_of(face),
                f"dice{seat}",
                face.value or "↻",
                say("covered_die" if covered else "open_die", card=face),
                art="back" if covered else face.id,
                style=f"die worth-{face.value} {self.family} {'covered' if covered else 'open'}",
            )


class PawnMove(Struct, frozen=True):
    """A die, and the way that it takes a pawn."""

    die: Face
    route: Route


def dice_spot(seat: int) -> Node:
    return spot(f"dice{seat}", style="dice")


def stroll(game: Game, piece: str, route: Sequence[str], waiting: Text | None = None) -> Question:
    """Walk a piece along a route. Yield the pause, so that it arrives before anything else."""
    game.walk(piece, route)
    return pause(0.5 + SECONDS_A_SQUARE * len(route), waiting)
