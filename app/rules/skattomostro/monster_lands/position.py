"""The cards and variables of a match, and what can be read from them."""

from abc import ABC

from msgspec import Struct

from app.rules.engine import (
    Card,
    Face,
    Game,
    Line,
    Setup,
    Sight,
    line,
)
from app.rules.skattomostro.deck import BASE, PRENDITEMPO, copies, monsters
from app.rules.skattomostro.monster_lands.tiles import (
    SIZE_BONUS,
    WHOLE_LAND,
    cells_for,
    family_points,
    land_points,
    lands,
)


class State(Struct):
    turns: int = 0
    #: Who has yet to relocate, once the deck has ended and the bonuses are given.
    movers: list[int] | None = None
    #: The Prenditempo whose bonus is being given.
    judging: str | None = None


class LandsPosition(Game, ABC):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State()
        self.deck = self.zone("deck")
        self.sixes = self.zone("sixes")
        self.bonuses = self.zone("bonuses", Sight.OPEN)
        self.drawn = self.zone("drawn", Sight.OPEN)
        self.map = self.zone("map", Sight.OPEN)
        self.banners = self.zones("banner", Sight.OPEN)
        self.secrets = self.zones("secret", Sight.OWNER)
        self.held = self.zones("held", Sight.OPEN)
        self.skattos = self.zones("skatto", Sight.OPEN)

    def set_up(self) -> None:
        self.fill(self.sixes, monsters(values=[6]))
        self.shuffle(self.sixes)
        self.deal(self.sixes, [*self.banners, *self.secrets], 1)
        self.fill(self.bonuses, copies({BASE: 5}))
        self.fill(self.deck, [*monsters(values=range(1, 6)), *copies({BASE: 5, PRENDITEMPO: 4})])
        self.move(self.deck.top, self.map, "0,0")
        self.shuffle(self.deck)

    def tiles(self) -> dict[str, Face]:
        return {str(card.at): card.face for card in self.map}

    def families(self, seat: int) -> tuple[str, str]:
        """The open one, and the secret one."""
        return self.banners[seat].top.face.family, self.secrets[seat].top.face.family

    def fitting(self, cards: list[Card]) -> dict[Card, list[str]]:
        tiles = self.tiles() if cards else {}
        return {card: cells for card in cards if (cells := cells_for(card.face, tiles))}

    def scores(self) -> list[int]:
        tiles = self.tiles()
        return [sum(family_points(one, tiles) for one in self.families(s)) for s in self.seats]

    def score_sheet(self) -> list[Line]:
        """The points from Lands of each size."""
        tiles = self.tiles()
        owned = [
            [land for family in self.families(seat) for land in lands(family, tiles)]
            for seat in self.seats
        ]
        return [
            line(
                f"lands_of_{size}",
                [sum(land_points(land) for land in own if len(land) == size) for own in owned],
            )
            for size in (*SIZE_BONUS, WHOLE_LAND)
        ]
