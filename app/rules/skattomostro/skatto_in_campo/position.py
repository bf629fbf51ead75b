"""The cards of a match and its length, and what can be read from them."""

from abc import ABC

from app.rules.engine import (
    Game,
    Setup,
    Sight,
)
from app.rules.skattomostro.skatto_in_campo.pitch import (
    CORNER_CARD,
    GOAL_CARD,
    KEEPERS,
    State,
)
from app.rules.skattomostro.skatto_in_campo.plays import (
    CARDS,
    Play,
    actions,
)

HAND_SIZE = 6
#: For each side, on the clock. Nobody plays this fast: it ends a match whose clock never does.
MOST_TURNS_A_MINUTE = 20


class CampoPosition(Game, ABC):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State()
        self.deck = self.zone("deck")
        self.discards = self.zone("discards", Sight.OPEN)
        self.hands = self.zones("hand", Sight.OWNER)
        self.goal_cards = self.zones("goal", Sight.OWNER, backs=True)
        self.only_at_goal = bool(self.options["only_at_goal"])
        if setup.timed:
            self.match_seconds = 60 * self.options["minutes"]

    def set_up(self) -> None:
        self.fill(self.deck, CARDS)
        self.shuffle(self.deck)
        self.deal(self.deck, self.hands, HAND_SIZE)
        for seat, goal in enumerate(self.goal_cards):
            self.fill(goal, [CORNER_CARD, KEEPERS[seat], GOAL_CARD])
            for slot, card in enumerate(list(goal)):
                self.move(card, goal, at=slot)
            self.log("plays_in", seat=seat, card=KEEPERS[seat], kit=KEEPERS[seat].family)

    @property
    def turns_left(self) -> int:
        """Of both sides, with the one being played. When time is up, the turns are evened out."""
        turns = self.state.turns
        if self.out_of_time:
            return 2 - turns % 2
        each: int = self.match_seconds // 60 * MOST_TURNS_A_MINUTE or self.options["turns_each"]
        return max(0, 2 * each - turns)

    def plays(self, seat: int) -> list[Play]:
        """What a seat's cards can do as the action of its turn."""
        return list(actions(self.state, seat, self.hands[seat], self.only_at_goal))
