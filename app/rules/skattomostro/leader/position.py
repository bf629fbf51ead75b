"""A position of Leader: its zones and variables, and what can be read from them."""

from msgspec import Struct

from app.rules.engine import Card, Face, Game, Setup, Sight
from app.rules.skattomostro.deck import VALUES, monster
from app.rules.skattomostro.shared import alternate_teams

SERIES_TARGET = {2: 30, 3: 25, 4: 15}
TEAMS_TARGET = 30


class State(Struct):
    to_lead: int
    totals: list[int]
    deal: int = 1
    trumps: str = ""
    last_trick: list[Face] = []


class LeaderPosition(Game):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(to_lead=self.first, totals=[0] * self.players)
        self.deck = self.zone("deck")
        self.leader_card = self.zone("leader", Sight.OPEN)
        self.trick = self.zone("trick", Sight.OPEN)
        self.hands = self.zones("hand", Sight.OWNER)
        self.won = self.zones("won", Sight.OWNER)
        self.target = SERIES_TARGET[self.players] if self.options["series"] else 0
        if self.options["teams"]:
            self.teams = alternate_teams(self.players)
            self.target = TEAMS_TARGET

    def leader_run(self, faces: list[Face]) -> int:
        """How many trumps follow one another from the 1."""
        for value in VALUES:
            if monster(self.state.trumps, value) not in faces:
                return value - 1
        return len(VALUES)


def winning_card(trick: list[Card], trumps: str) -> Card:
    """The highest trump, or else the highest card of the colour led."""
    winning = trick[0]
    for card in trick:
        if card.face.family == winning.face.family:
            if card.face.value > winning.face.value:
                winning = card
        elif card.face.family == trumps:
            winning = card
    return winning
