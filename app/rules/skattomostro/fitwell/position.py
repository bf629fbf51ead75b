"""The cards and variables of a match, and what can be read from them."""

from abc import ABC

from msgspec import Struct

from app.rules.engine import Game, Setup, Sight, Zone
from app.rules.skattomostro.fitwell.clues import Attempt, Colours, colours_of


class State(Struct):
    setter: int
    #: Each seat's rows as the guesser.
    attempts: list[tuple[Attempt, ...]]


class FitWellPosition(Game, ABC):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(setter=self.first, attempts=[(), ()])
        self.stock = self.zone("stock", Sight.OPEN)
        self.sixes = self.zones("sixes", Sight.OWNER)
        self.codes = self.zones("code", Sight.OWNER, backs=True)
        #: The rows, and the markers beside them.
        self.rows = self.zone("rows", backs=True)

    @property
    def guesser(self) -> int:
        return self.after(self.state.setter)

    @property
    def code(self) -> Zone:
        return self.codes[self.state.setter]

    @property
    def attempts(self) -> tuple[Attempt, ...]:
        return self.state.attempts[self.guesser]

    @property
    def draft(self) -> Colours:
        """The colours laid so far in the row that has no clue yet."""
        return colours_of([card for card in self.rows if card.face.value > len(self.attempts)])
