"""The cards and variables of a match, and what can be read from them."""

from abc import ABC
from collections.abc import Sequence

from msgspec import Struct

from app.rules.engine import (
    Card,
    Face,
    Game,
    Setup,
    Sight,
    Zone,
)
from app.rules.skattomostro.deck import (
    CATTURAMOSTRI,
    LADRODIRULLINI,
    MONSTER,
    MOSTRODISPETTO,
    PRENDITEMPO,
)

SHIELD, SWAP, SPLIT, SWEEP = PRENDITEMPO, LADRODIRULLINI, MOSTRODISPETTO, CATTURAMOSTRI
LATER_DEALS = 3
#: What a card is played on: a card on the table, a rival's pile, or nothing.
Target = Card | Zone | None


class State(Struct):
    turn: int


class ProteggiMostroPosition(Game, ABC):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(turn=self.first)
        self.deck = self.zone("deck")
        self.table = self.zone("table", Sight.OPEN)
        self.spent = self.zone("spent", Sight.TOP)
        self.hands = self.zones("hand", Sight.OWNER)
        self.piles = self.zones("pile", Sight.TOP)
        self.shields = self.zones("shield", Sight.OPEN)

    def targets(self, seat: int, face: Face) -> Sequence[Target]:
        """A Monster may steal, but if it can capture it cannot just be laid down."""
        rivals = self.others(seat)
        exposed = [self.piles[rival] for rival in rivals if not self.shields[rival]]
        if face.kind == MONSTER:
            twin = next((card for card in self.table if card.face.value == face.value), None)
            same_colour = [each for each in exposed if each and each.top.face.family == face.family]
            return [twin, *same_colour]
        if face is SWAP and self.options["swap_past_shield"]:
            return [self.piles[rival] for rival in rivals]
        if face is SWAP and exposed:
            return exposed
        if face is SPLIT:
            most, mine = max(len(self.piles[rival]) for rival in rivals), self.piles[seat]
            if self.options["split_own_pile"] and len(mine) > most:
                return [None if self.shields[seat] else mine]
            return [each for each in exposed if each and len(each) == most] or [None]
        return [None]
