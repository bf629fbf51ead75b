"""The cards and variables of a match, and what can be read from them."""

from abc import ABC

from msgspec import Struct

from app.rules.engine import Card, Game, Setup, Sight
from app.rules.skattomostro.deck import BASE
from app.rules.skattomostro.spaccafamiglie.combinations import (
    ANY_ORDER_NAMES,
    LADDER,
    Combination,
    best_combination,
)

TOKENS = 10


class State(Struct):
    lead: int
    turn: int
    tokens: list[int]
    pot: int = 0
    deal: int = 1
    out: list[int] = []
    may_reshuffle: bool = False
    #: What each player who is in the bet has paid of it, the closer first.
    stakes: dict[int, int] = {}
    withdrawn: list[int] = []
    showdown: bool = False
    #: Everyone's tokens after each deal.
    history: list[list[int]] = []


class SpaccafamigliePosition(Game, ABC):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(lead=self.first, turn=self.first, tokens=[TOKENS] * self.players)
        self.deck = self.zone("deck")
        self.aside = self.zone("aside")
        self.head = self.zone("head", Sight.OPEN)
        self.discards = self.zone("discards", Sight.TOP)
        #: This turn's discard, which lies beside the pile while the one before can be taken.
        self.thrown = self.zone("thrown", Sight.OPEN)
        self.hands = self.zones("hand", Sight.OWNER)
        self.banks = self.zones("bank", Sight.OWNER, backs=True)
        self.any_order: bool = self.options["any_of_a_colour"]
        #: What each rung is called under the reading in force.
        self.rung_names = ANY_ORDER_NAMES if self.any_order else LADDER

    def monsters_held(self, seat: int) -> list[Card]:
        return [card for card in self.hands[seat] if card.face is not BASE]

    def face_down(self, seat: int) -> list[Card]:
        return [card for card in self.banks[seat] if not card.face_up]

    def combination(self, seat: int) -> Combination:
        return best_combination(self.banks[seat].faces, self.head.top.face.family, self.any_order)

    def combination_name(self, seat: int) -> str:
        return self.rung_names[self.combination(seat).rung]
