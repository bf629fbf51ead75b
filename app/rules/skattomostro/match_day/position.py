"""The cards and variables of a match, and what each player can do with the ball."""

from abc import ABC
from typing import Literal, NamedTuple

from msgspec import Struct, field

from app.rules.engine import (
    Card,
    Game,
    Setup,
    Sight,
)
from app.rules.skattomostro.match_day.court import (
    AIMS,
    AT_NET,
    CENTRE,
    COURT,
    DECKS,
    LOB,
    SIDES,
    VOLLEY,
    reaches,
)
from app.rules.skattomostro.shared import draw_rebuilding

CARDS_A_SIDE = 6


class CourtPlay(NamedTuple):
    kind: Literal["run", "shot", "winner", "mishit"]
    card: Card
    #: Where a shot lands.
    square: str = ""


class State(Struct):
    #: The side that must serve or return.
    side: int
    swap_right: int
    #: Each seat's square.
    pawns: list[str]
    #: The seat that made each side's last shot or serve.
    last_hitter: list[int]
    #: Empty until it is served.
    ball: str = ""
    shots: int = 0
    points: list[int] = field(default_factory=lambda: [0, 0])
    #: The points of each finished set.
    sets: list[list[int]] = []


class TennisPosition(Game, ABC):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        #: Partners sit side by side.
        self.sides = [2 * seat // self.players for seat in self.seats]
        self.members = [[s for s in self.seats if self.sides[s] == side] for side in SIDES]
        if self.players > len(SIDES):
            self.teams = self.sides
        server = self.sides[self.first]
        pawns = [CENTRE[side] for side in self.sides]
        self.state = State(server, 1 - server, pawns, [seats[-1] for seats in self.members])
        self.decks = [self.zone(f"deck{side}") for side in SIDES]
        self.discards = [self.zone(f"discards{side}", Sight.OPEN) for side in SIDES]
        self.hands = self.zones("hand", Sight.TEAM)

    def set_up(self) -> None:
        for side in SIDES:
            self.fill(self.decks[side], DECKS[side])
            self.shuffle(self.decks[side])
            self.refill(side)

    def refill(self, side: int) -> None:
        for seat in self.members[side]:
            missing = CARDS_A_SIDE // len(self.members[side]) - len(self.hands[seat])
            draw_rebuilding(self, self.decks[side], self.hands[seat], self.discards[side], missing)

    def who_may_play(self) -> list[int]:
        """The nearer partner first, or else the one who did not hit last."""
        state = self.state
        seats = self.members[state.side]
        on_ball = [seat for seat in seats if state.pawns[seat] == state.ball]
        return sorted(
            on_ball or seats,
            key=lambda seat: (
                COURT.distance(state.pawns[seat], state.ball) if state.ball else 0,
                seat == state.last_hitter[state.side],
            ),
        )

    def job(self, seat: int) -> str:
        if not self.state.ball:
            return "serve"
        return "hit" if self.state.pawns[seat] == self.state.ball else "run"

    def plays(self, seat: int) -> list[CourtPlay]:
        state, hand, job = self.state, self.hands[seat], self.job(seat)
        if job == "run":
            start = state.pawns[seat]
            return [
                CourtPlay("run", card) for card in hand if reaches(card.face, start, state.ball)
            ]
        aims = AIMS[state.side]
        plays = [CourtPlay("shot", card, to) for card in hand for to in aims.get(card.face, ())]
        if job == "hit":
            plays += [
                CourtPlay("winner" if self.wins(seat, card) else "mishit", card)
                for card in hand
                if card.face in (LOB, VOLLEY)
            ]
        return plays

    def wins(self, seat: int, card: Card) -> bool:
        """A volley needs its hitter at the net, and a lob needs a rival there."""
        seats = [seat] if card.face is VOLLEY else self.members[1 - self.sides[seat]]
        return any(self.state.pawns[each] in AT_NET for each in seats)

    def sets_won(self, side: int) -> int:
        return sum(points[side] > points[1 - side] for points in self.state.sets)
