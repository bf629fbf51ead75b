"""The cards and variables of a match, and what can be read from them."""

from abc import ABC

from msgspec import Struct

from app.rules.engine import (
    Game,
    Setup,
    Sight,
)


class State(Struct):
    dealer: int
    turn: int
    out: list[int] = []
    turns_played: int = 0
    #: Whose cards are held out to the player on turn.
    offering: int | None = None
    just_taken: bool = False


class TuaPosition(Game, ABC):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(dealer=self.first, turn=self.first)
        self.deck = self.zone("deck")
        self.unused = self.zone("unused")
        self.pairs = self.zone("pairs", Sight.OPEN)
        self.hands = self.zones("hand", Sight.OWNER)
