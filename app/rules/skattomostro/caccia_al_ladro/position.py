"""A position of Caccia al Ladro: its zones and variables."""

from collections.abc import Iterable

from msgspec import Struct

from app.rules.engine import Card, Game, Setup, Sight
from app.rules.skattomostro.deck import LADRODIRULLINI

THIEF = LADRODIRULLINI
TRIPLE = 3


class State(Struct):
    turn: int
    turns_played: int = 0
    looked_at: int | None = None


class CacciaAlLadroPosition(Game):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(turn=self.first)
        self.deck = self.zone("deck")
        self.discards = self.zone("discards", Sight.TOP)
        self.on_show = self.zone("on_show", Sight.OPEN)
        self.hands = self.zones("hand", Sight.OWNER)


def thieves(cards: Iterable[Card]) -> list[Card]:
    return [card for card in cards if card.face is THIEF]
