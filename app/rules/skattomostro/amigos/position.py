"""The cards and variables of a match, and where a card belongs."""

from abc import ABC

from msgspec import Struct

from app.rules.engine import (
    Face,
    Game,
    Setup,
    Sight,
    Zone,
)
from app.rules.skattomostro.deck import FAMILIES, MONSTERS, VALUES
from app.rules.skattomostro.shared import alternate_teams

HAND_SIZE = 3
#: A pair of every colour and a pair of every number.
MOST_GROUPS = len(FAMILIES) + len(VALUES)


class State(Struct):
    turn: int
    last_triple: int | None = None


class AmigosPosition(Game, ABC):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(turn=self.first)
        self.deck = self.zone("deck")
        self.reserve = self.zone("reserve", Sight.TOP)
        self.groups = [self.zone(f"group{index}", Sight.OPEN) for index in range(MOST_GROUPS)]
        self.triple = self.zone("triple", Sight.OPEN)
        self.hands = self.zones("hand", Sight.OWNER)
        self.won = self.zones("won")
        if self.options["teams"]:
            self.teams = alternate_teams(self.players, self.players // 2)

    def set_up(self) -> None:
        self.fill(self.deck, MONSTERS)
        self.shuffle(self.deck)
        self.deal(self.deck, self.hands, HAND_SIZE)

    def group_by_colour(self, face: Face) -> Zone | None:
        for group in self.groups:
            if group and group[0].face.family == face.family == group[-1].face.family:
                return group
        return None

    def group_for(self, face: Face) -> Zone | None:
        """Where a card must go: by colour if it can, and only otherwise by number."""
        if group := self.group_by_colour(face):
            return group
        for group in self.groups:
            if group and group[0].face.value == face.value == group[-1].face.value:
                return group
        return None
