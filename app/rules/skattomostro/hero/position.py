"""The cards and variables of a match, and what can be read from them."""

from abc import ABC

from msgspec import Struct

from app.rules.engine import Game, Setup, Sight

SQUARES = range(1, 26)
SELFIES = (4, 9, 13, 17, 21)
#: The bridge holds until every pawn is past this square.
SCATTOMOSSO_SQUARE = 7
FAR_BANK = SQUARES[-1] + 1
DECOYS = {2: 6, 3: 7, 4: 8}


class Racer(Struct):
    family: str
    square: int = SQUARES[0]
    #: It has finished or fallen.
    done: bool = False
    #: It halted at a hole: it loses a turn, which pays for the next hole.
    halted: bool = False
    crosses_free: bool = False


class State(Struct):
    to_play: int
    racers: list[Racer] = []
    gone: list[int] = []
    #: The seat that has claimed each target.
    claims: list[int | None] = []
    hero: int | None = None


class HeroPosition(Game, ABC):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(to_play=self.first)
        self.die = self.zone("die")
        self.rolled = self.zone("rolled", Sight.OPEN)
        self.collapse = self.zone("collapse")
        self.collapsed = self.zone("collapsed", Sight.OPEN)
        self.spare_flashes = self.zone("flashes", Sight.OPEN)
        self.flashes = self.zones("flashes", Sight.OPEN)
        self.targets = self.zone("targets", backs=True)

    def is_collapsing(self) -> bool:
        return all(racer.square > SCATTOMOSSO_SQUARE for racer in self.state.racers)


def plank(square: int) -> str:
    return f"plank{square}"
