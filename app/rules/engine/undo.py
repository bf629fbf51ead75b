"""The positions that a seat can go back to, and what it has learnt since one of them."""

from collections import Counter
from collections.abc import Container

from msgspec import Struct

from app.rules.engine.game import Game
from app.rules.engine.records import Move, Record

#: A seat can go back through this many of the steps in which it moved. Each costs a savepoint.
STEPS_KEPT = 2


class UndoPoint(Struct, frozen=True, gc=False):
    """A move, and the position before it: a savepoint, and the moves that followed that."""

    #: The move's place among the match's records.
    number: int
    move: Move
    savepoint: bytes
    since: tuple[Move, ...]


class UndoHistory:
    """It follows a match's records, so every copy of the match has the same one."""

    __slots__ = ("_count", "_savepoint", "_seats", "_since", "_steps")

    def __init__(self, seats: Container[int]) -> None:
        self._seats = seats
        #: For each seat, its points in each of the last steps in which it moved.
        self._steps: dict[int, list[list[UndoPoint]]] = {}
        self._count = 0
        self._savepoint = b""
        self._since: tuple[Move, ...] = ()

    def last(self, seat: int) -> UndoPoint | None:
        """The seat's last move that still stands. A pass in a window is not one."""
        steps = self._steps.get(seat)
        return steps[-1][-1] if steps else None

    def add(self, record: Record) -> None:
        move, seat = record.move, record.move.seat
        if move.is_choice:
            if seat is not None and seat in self._seats:
                self._keep(seat, UndoPoint(self._count, move, self._savepoint, self._since))
        elif move.kind == "back":
            if seat is not None and (taken_back := self.last(seat)):
                self._drop_from(taken_back.number)
        elif move.kind in ("undo", "restart"):
            self._drop_from(move.undoes or 0)
        self._count += 1
        if record.savepoint:
            self._savepoint, self._since = record.savepoint, ()
        else:
            self._since += (move,)

    def _keep(self, seat: int, point: UndoPoint) -> None:
        steps = self._steps.setdefault(seat, [])
        if steps and steps[-1][-1].savepoint is point.savepoint:
            steps[-1].append(point)
        else:
            steps.append([point])
            del steps[:-STEPS_KEPT]

    def _drop_from(self, number: int) -> None:
        for steps in self._steps.values():
            kept = ([point for point in points if point.number < number] for points in steps)
            steps[:] = [points for points in kept if points]


class Insight(Struct, frozen=True):
    """What a seat has been shown of a position. Going back does not make a person forget it."""

    faces: Counter[str]
    disclosures: int
    draws: int

    @classmethod
    def of(cls, game: Game, seat: int) -> "Insight":
        cards = (card for zone in game.all_zones for card in zone)
        known = Counter(card.face.id for card in cards if card.known >> seat & 1)
        return cls(known, game.disclosures, game.chance.draws)
