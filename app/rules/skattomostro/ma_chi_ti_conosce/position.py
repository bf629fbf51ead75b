"""The cards and variables of a match, and what can be read from them."""

from abc import ABC

from msgspec import Struct

from app.rules.engine import (
    Card,
    Face,
    Game,
    Setup,
    Sight,
    Text,
    Zone,
    say,
)
from app.rules.engine.audience import NOBODY
from app.rules.skattomostro.deck import (
    monster,
)
from app.rules.skattomostro.shared import alternate_teams

CHALLENGES = 12
PAIR_COLOURS = ("orange", "blue")
PRIZE_VALUES = ((1, 6), (2, 5), (3, 4))


class State(Struct):
    #: For each seat as the guesser, its right guesses less its wrong ones.
    records: list[int]
    challenge: int = 1
    refusals: int = 0
    #: The bank's questions that have come up.
    used: list[str] = []
    question: Text | None = None
    #: In the order in which everyone sees them.
    answers: list[Text] = []
    #: The number of the true answer, once it has been revealed.
    truth: int = 0


class MaChiTiConoscePosition(Game, ABC):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(records=[0] * self.players)
        self.teams = alternate_teams(self.players)
        self.deck = self.zone("deck")
        self.turned = self.zone("turned", Sight.OPEN)
        self.prize_piles = [self.zone(f"pile{low}{high}") for low, high in PRIZE_VALUES]
        sight = Sight.OPEN if self.options["open_prizes"] else Sight.TEAM
        self.prizes = [self.zone(f"prizes{pair}", sight, owner=pair) for pair in (0, 1)]
        for prizes in self.prizes:
            # A pair may count only its own.
            prizes.counted_by = NOBODY
        self.signals = [self.zone(f"signals{pair}", Sight.TEAM, owner=pair) for pair in (0, 1)]
        self.position = self.zone("position", backs=True)
        self.guess = self.zone("guess", Sight.OPEN)
        self.bet = self.zone("bet", Sight.OPEN)

    @property
    def jobs(self) -> list[int]:
        """The asker, the answerer, the bettor and the guesser."""
        return self.around(self.after(self.first, self.state.challenge - 1))

    @property
    def form(self) -> Face:
        return self.turned.top.face

    @property
    def progress(self) -> Text:
        return say("challenge", n=self.state.challenge, of=CHALLENGES)

    def colour_of(self, seat: int) -> str:
        return PAIR_COLOURS[seat % 2]

    def prizes_of(self, seat: int) -> Zone:
        return self.prizes[seat % 2]

    def signal(self, seat: int, number: int) -> Card:
        """The Monster with which a seat's pair says this number."""
        card = self.signals[seat % 2].find(monster(self.colour_of(seat), number))
        assert card
        return card

    def totals(self) -> list[int]:
        return [sum(card.face.value for card in self.prizes_of(seat)) for seat in self.seats]
