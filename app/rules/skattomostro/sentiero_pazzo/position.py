"""The cards and variables of a match, and what can be read from them."""

from abc import ABC

from msgspec import Struct

from app.rules.engine import Card, Game, Setup
from app.rules.skattomostro.deck import LADRODIRULLINI
from app.rules.skattomostro.dice import Dice
from app.rules.skattomostro.sentiero_pazzo.path import name, path_of


class Walker(Struct):
    dice: Dice
    #: The number on the pawn.
    value: int = 1
    square: int = 0
    caged: bool = False
    #: Upgrades that are offered at the end of the next turn played.
    owed: int = 0
    #: The first of them cannot be refused.
    must_upgrade: bool = False


class State(Struct):
    walkers: list[Walker] = []
    #: 1 towards the higher squares, and -1 towards square 0.
    direction: int = 1
    #: Not counting the extra turns that a Doppio gives.
    turns: int = 0
    extra: bool = False
    #: The seat that is picking a die.
    choosing: int | None = None


class SentieroPazzoPosition(Game, ABC):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State()
        self.deck = self.zone("deck")
        self.track = self.zone("track", backs=True)
        self.path = path_of(self.options["short_track"])
        self.last = len(self.path.squares) - 1

    @property
    def start(self) -> int:
        return 0 if self.state.direction > 0 else self.last

    @property
    def goal(self) -> int:
        return self.last - self.start

    def to_go(self, square: int) -> int:
        return abs(self.goal - square)

    def card_on(self, square: int) -> Card:
        card = self.track.at(name(square))
        assert card
        return card

    def route(self, seat: int, square: int, steps: int) -> list[int]:
        """The squares counted, forwards or back, jumping other pawns. It stops at either end."""
        walkers = self.state.walkers
        taken = [other.square for other in walkers if other is not walkers[seat]]
        way = self.state.direction if steps > 0 else -self.state.direction
        counted: list[int] = []
        while len(counted) < abs(steps) and 0 <= square + way <= self.last:
            square += way
            if square not in taken or square in (0, self.last):
                counted.append(square)
        return counted

    def free_thieves(self) -> list[int]:
        """The face-up Ladro di rullini squares with no pawn on them."""
        taken = [walker.square for walker in self.state.walkers]
        thieves = [card for card in self.track if card.face is LADRODIRULLINI and card.face_up]
        squares = [self.path.squares.index(str(card.at)) for card in thieves]
        return [square for square in squares if square not in taken]
