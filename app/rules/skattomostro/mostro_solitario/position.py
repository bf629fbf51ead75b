"""The cards and variables of a match, and what can be read from them."""

from abc import ABC

from msgspec import Struct

from app.rules.engine import Game, Setup, Sight
from app.rules.skattomostro.mostro_solitario import piles
from app.rules.skattomostro.mostro_solitario.piles import POSITIONS, Move, Tableau

#: Between two draws. Any move can be undone by another, and a match must end.
MOST_MOVES = 100


class State(Struct):
    open_positions: int = piles.OPEN_AT_FIRST
    moves_since_draw: int = 0


class MostroSolitarioPosition(Game, ABC):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State()
        self.deck = self.zone("deck")
        self.drawn = self.zone("drawn", Sight.OPEN)
        self.piles = [self.zone(position, Sight.OPEN) for position in POSITIONS]

    @property
    def tableau(self) -> Tableau:
        return tuple([tuple(pile.faces) for pile in self.piles[: self.state.open_positions]])

    def moves(self) -> list[Move]:
        return list(piles.moves(self.tableau, self.options["mixed_piles_only"]))
