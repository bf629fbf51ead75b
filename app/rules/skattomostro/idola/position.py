"""The cards and variables of a match, and what can be read from them."""

from abc import ABC
from collections.abc import Iterable

from msgspec import Struct

from app.rules.engine import Card, Face, Game, Setup, Sight
from app.rules.skattomostro.deck import BASE, DOPPIO, FAMILIES, FLASH, SELFIE, ZOOM
from app.rules.skattomostro.families import seat_families
from app.rules.skattomostro.shared import round_points, running_score

#: The family of each seat, where nobody picked.
COLOURS = ("pink", "blue", "green", "yellow")
PRIZES = (BASE, DOPPIO, FLASH, ZOOM, SELFIE)
ROW_SIZE = 3
POSITIONS_TO_WIN = {2: 4, 3: 3, 4: 3}
RING = {
    "NW": (0, 0), "N": (1, 0), "NE": (2, 0),
    "W": (0, 1), "E": (2, 1),
    "SW": (0, 2), "S": (1, 2), "SE": (2, 2),
}  # fmt: skip

Play = tuple[Card, str]


class State(Struct):
    to_play: int
    play_off: bool = False
    #: The card just drawn, while its player decides about it.
    drawn: Face | None = None
    #: Who won each challenge so far.
    winners: list[list[int]] = []


class IdolaPosition(Game, ABC):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(to_play=self.first)
        self.deck = self.zone("deck")
        self.prizes = self.zone("prizes", Sight.OPEN)
        self.ring = {position: self.zone(f"pile{position}", Sight.TOP) for position in RING}
        self.rows = self.zones("row", Sight.OPEN)
        #: A player's 6, with the prizes that they have won underneath.
        self.markers = self.zones("marker", Sight.OPEN)
        self.shared_prizes = self.zone("shared", Sight.OPEN)
        others = [family for family in FAMILIES if family not in COLOURS]
        self.families = seat_families(self, [*COLOURS, *others])[: self.players]
        self.owners = dict(zip(self.families, self.seats, strict=True))
        self.target = POSITIONS_TO_WIN[self.players]
        quick = self.options["quick_challenges"]
        #: What each challenge is worth.
        self.values = [1] * quick or [1, 2, 3, 4, 5]

    def open_positions(self) -> dict[str, Face | None]:
        """The top card, if any, of each position that nobody has conquered."""
        tops = {
            position: cards[-1].face if cards else None for position, cards in self.ring.items()
        }
        return {at: top for at, top in tops.items() if not (top and top.family in self.owners)}

    def plays(self, seat: int, cards: Iterable[Card]) -> list[Play]:
        tops, own = self.open_positions().items(), self.families[seat]
        return [(card, at) for card in cards for at, top in tops if fits(card.face, top, own)]

    def forced(self, plays: list[Play]) -> bool:
        """Only a card of nobody's family forces a play."""
        return any(card.face.family not in self.owners for card, _ in plays)

    def conquerors(self) -> dict[str, int]:
        return {
            position: self.owners[cards[-1].face.family]
            for position, cards in self.ring.items()
            if cards and cards[-1].face.family in self.owners
        }

    def held(self) -> list[int]:
        conquerors = [*self.conquerors().values()]
        return [conquerors.count(seat) for seat in self.seats]

    def points(self) -> list[list[int]]:
        """What each seat got from each challenge."""
        return [
            round_points(self, winners, value)
            for value, winners in zip(self.values, self.state.winners, strict=False)
        ]

    def scores(self) -> list[int]:
        return running_score(self, self.points())


def fits(face: Face, top: Face | None, own: str) -> bool:
    """Any card goes on its number. One of another family also goes one up, one down, or first."""
    if top and top.value == face.value:
        return True
    return face.family != own and (top is None or abs(top.value - face.value) == 1)
