"""The cards and variables of a match, and what can be read from them."""

from abc import ABC
from itertools import combinations

from msgspec import Struct

from app.rules.engine import (
    Card,
    Game,
    Setup,
    Sight,
    Zone,
)
from app.rules.skattomostro.deck import (
    FAMILIES,
    MONSTER,
    VALUES,
)


class State(Struct):
    #: Who plays next.
    turn: int
    direction: int = 1
    #: Whether anyone has called "ultimo sKatto!" yet, which makes this deck the last.
    called: bool = False
    turns_played: int = 0


class SkattomostroPosition(Game, ABC):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(turn=self.first)
        self.deck = self.zone("deck")
        self.discards = self.zone("discards", Sight.OPEN)
        self.cage = self.zone("cage", Sight.OPEN)
        self.hands = self.zones("hand", Sight.OWNER)
        self.films = self.zones("film")

    def monster_on_top(self) -> bool:
        return bool(self.discards) and self.discards.top.face.kind == MONSTER

    def at_last_skatto(self, seat: int) -> list[int]:
        """This seat's rivals whose film has one card."""
        return [rival for rival in self.others(seat) if len(self.films[rival]) == 1]

    def pairs(self, seat: int) -> list[tuple[Card, Card]]:
        """The Monsters that a seat could play two at a time, which needs a rival to slow down."""
        if not self.at_last_skatto(seat):
            return []
        twos = combinations(monsters_in(self.hands[seat]), 2)
        return [two for two in twos if two[0].face.family == two[1].face.family]

    def haul(self, seat: int, family: str) -> tuple[int, int]:
        """How many Monsters of a family a seat holds, and the sum of their numbers."""
        values = [card.face.value for card in self.hands[seat] if card.face.family == family]
        return len(values), sum(values)

    def holds_whole_family(self, seat: int) -> bool:
        families = [card.face.family for card in monsters_in(self.hands[seat])]
        return any(families.count(family) == len(VALUES) for family in families)

    def best_family(self, seat: int) -> str:
        return max(self.free_families(), key=lambda family: self.haul(seat, family))

    def free_families(self) -> list[str]:
        banned = self.cage.top.face.family if self.cage else None
        return [family for family in FAMILIES if family != banned]


def monsters_in(zone: Zone) -> list[Card]:
    return [card for card in zone if card.face.kind == MONSTER]
