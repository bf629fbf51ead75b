"""The cards and variables of a match, and what can be read from them."""

from abc import ABC
from collections.abc import Mapping

from msgspec import Struct

from app.rules.engine import (
    Card,
    Face,
    Game,
    Setup,
    Sight,
)
from app.rules.skattomostro.boards import grid
from app.rules.skattomostro.deck import alike
from app.rules.skattomostro.shared import all_alike, round_points, running_score

GRID = grid(4, 4)
LINES = GRID.lines(3)
LINES_THROUGH = {cell: [cells for cells in LINES if cell in cells] for cell in GRID.squares}
ROUNDS_TO_WIN = 2

#: The face on show in each cell. A face-down cell is left out.
Showing = Mapping[str, Face]


class Round(Struct):
    won_by: str
    winners: list[int]


class State(Struct):
    #: Turns of this round, seeding included.
    turns: int = 0
    #: Who seeded each cell.
    seeders: dict[str, int] = {}
    #: The cells that have just won the round.
    winning: list[str] = []
    round: int = 1
    rounds: list[Round] = []


class ColpoGobboPosition(Game, ABC):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State()
        self.deck = self.zone("deck")
        self.grid = self.zone("grid", backs=True)
        self.passed = self.zone("passed", Sight.OPEN)
        self.discards = self.zone("discards", Sight.OPEN)
        self.hands = self.zones("hand", Sight.OWNER)
        self.jollies = self.zones("jolly", Sight.OWNER)

    @property
    def to_play(self) -> int:
        return self.after(self.first, self.state.round - 1 + self.state.turns)

    def stack(self, cell: str) -> list[Card]:
        """From the bottom up."""
        return [card for card in self.grid if card.at == cell]

    def showing(self) -> dict[str, Face]:
        return {str(card.at): card.face for card in self.grid if card.shown}

    def scores(self) -> list[int]:
        return running_score(self, [round_points(self, won.winners) for won in self.state.rounds])


def cells_taking(face: Face, showing: Showing) -> list[str]:
    """Where a received card can go: on a face-down cell, or on its colour or number."""
    return [cell for cell in GRID.squares if cell not in showing or alike(face, showing[cell])]


def tris_through(cell: str, showing: Showing) -> tuple[str, ...]:
    for cells in LINES_THROUGH[cell]:
        a, b, c = map(showing.get, cells)
        if a and b and c and all_alike(a, b, c):
            return cells
    return ()
