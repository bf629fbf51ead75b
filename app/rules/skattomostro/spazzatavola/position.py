"""The cards and variables of a match, and what can be read from them."""

from abc import ABC

from msgspec import Struct

from app.rules.engine import (
    Card,
    Face,
    Game,
    Setup,
    Text,
    say,
)
from app.rules.skattomostro.boards import grid
from app.rules.skattomostro.deck import MONSTERS, VALUES

TABLE = grid(8, 6)
#: With more cards than there are numbers, two are bound to match.
MOST_CARDS_TO_STOP = len(VALUES)
MOST_EMPTY_TURNS = 30


class State(Struct):
    player: int
    empty_turns: int = 0
    #: The two faces that began this turn's series.
    pair: list[Face] = []
    #: Where the cards lie that ended a turn, or that proved a Stop wrong.
    at_fault: list[str] = []


class SweepPosition(Game, ABC):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(player=self.first)
        self.box = self.zone("box")
        self.grid = self.zone("grid", backs=True)
        self.collected = self.zones("collected")

    def set_up(self) -> None:
        self.fill(self.box, MONSTERS)
        self.shuffle(self.box)
        for square in TABLE.squares:
            self.move(self.box.top, self.grid, at=square)

    def face_down(self) -> list[Card]:
        return [card for card in self.grid if not card.shown]

    def may_stop(self) -> bool:
        return len(self.grid) <= MOST_CARDS_TO_STOP or self.options["stop_any_turn"]


def by_colour(pair: list[Face]) -> bool:
    return pair[0].family == pair[1].family


def continues(pair: list[Face], face: Face) -> bool:
    return face.family == pair[0].family if by_colour(pair) else face.value == pair[0].value


def about_series(key: str, pair: list[Face]) -> Text:
    """A text that names the colour or the number being sought."""
    if by_colour(pair):
        return say(f"{key}_colour", family=pair[0].family)
    return say(f"{key}_number", value=pair[0].value)
