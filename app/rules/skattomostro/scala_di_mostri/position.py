"""The cards and variables of a match, and what can be read from them."""

from abc import ABC

from msgspec import Struct

from app.rules.engine import (
    Game,
    Setup,
    Sight,
)
from app.rules.skattomostro.deck import (
    BASE,
    MONSTERS,
    VALUES,
    monsters,
)

TRIOS_TO_TAKE = 1
TRIOS_TO_ADD = 2
MOST_ROUNDS = 50
MOST_ROUNDS_IF_LONG = 200

#: Each Monster has its own rung on its family's ladder.
RUNGS = {face: f"rung-{face.id}" for face in MONSTERS}
NEIGHBOURS = {
    face: monsters([face.family], {face.value - 1, face.value + 1} & {*VALUES}) for face in MONSTERS
}
#: The trio that starts at each Monster from 1 to 4.
TRIOS = {
    face: monsters([face.family], range(face.value, face.value + 3))
    for face in monsters(values=VALUES[:-2])
}


class State(Struct):
    turn: int
    trios: list[int]
    turns_played: int = 0
    just_drawn: bool = False


class ScalaDiMostriPosition(Game, ABC):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(turn=self.first, trios=[0] * self.players)
        self.deck = self.zone("deck")
        self.discards = self.zone("discards", Sight.TOP)
        self.runs = self.zone("runs", Sight.OPEN)
        self.hands = self.zones("hand", Sight.OWNER)
        self.most_rounds = MOST_ROUNDS_IF_LONG if self.options["long_limit"] else MOST_ROUNDS

    def can_spare(self, seat: int, count: int) -> bool:
        """A discard must be left, and only a sKatto! may be the last card."""
        left = len(self.hands[seat]) - count
        return left > 1 or (left == 1 and BASE in self.hands[seat].faces)
