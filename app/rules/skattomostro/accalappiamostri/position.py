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
)
from app.rules.skattomostro.deck import (
    CATTURAMOSTRI,
    MONSTER,
    alike,
)

HAND_SIZE = 5
PREY = 6
SIXES_TO_WIN = 3
DECKS = {2: 1, 3: 2, 4: 2, 5: 3, 6: 3}
#: The lengths of run that earn a bonus.
TAKES, STEALS, LOCKS = 3, 4, 5
BONUSES = {TAKES: "bonus_take", STEALS: "bonus_steal", LOCKS: "bonus_lock"}


class State(Struct):
    turn: int
    #: What has been played so far in this turn.
    run: list[Face] = []
    locked: list[Face] = []
    decks_used: int = 0
    tie_break: bool = False


class AccalappiaMostriPosition(Game, ABC):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(turn=self.first)
        self.deck = self.zone("deck")
        self.matched = self.zone("matched", Sight.TOP)
        self.waste = self.zone("waste", Sight.TOP)
        self.hands = self.zones("hand", Sight.OWNER)
        self.caught = self.zones("caught", Sight.OPEN)

    def unlocked(self, seats: Sequence[int]) -> list[Card]:
        locked = self.state.locked
        return [card for seat in seats for card in self.caught[seat] if card.face not in locked]

    def forfeits_lock(self, seat: int, run: Sequence[Face]) -> bool:
        """By a house rule, a run whose catturamostri takes a 6 cannot lock one too."""
        if not self.options["take_or_lock"]:
            return False
        return CATTURAMOSTRI in run and bool(self.unlocked(self.others(seat)))


def can_be_top(face: Face) -> bool:
    return face.kind == MONSTER and face.value != PREY


def playable(hand: Sequence[Card], top: Face) -> list[Card]:
    return [card for card in hand if card.face.kind != MONSTER or alike(card.face, top)]


def colour_changes(hand: Sequence[Card], top: Face) -> list[Card]:
    """What must follow a mostrodispetto, if there is any."""
    return [card for card in hand if can_be_top(card.face) and card.face.family != top.family]


def bonus_of(run: Sequence[Face]) -> int:
    """The length that counts for a bonus: action cards alone earn none."""
    return len(run) if any(face.kind == MONSTER for face in run) else 0
