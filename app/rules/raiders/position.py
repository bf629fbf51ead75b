"""A position of Raiders: its zones and variables, and what every part of the game builds on."""

from abc import abstractmethod
from collections.abc import Sequence

from msgspec import Struct

from app.rules.engine import Card, Game, Setup, Sight, Step, Zone
from app.rules.raiders import numbers
from app.rules.raiders.cards import THREAT, place_of


class State(Struct):
    doubloons: list[int]
    cannonballs: list[int]
    #: The expansions' variables, by name.
    tallies: dict[str, list[int]] = {}
    #: How far play has gone round the table, in seats.
    turn: int = 0
    #: How many turns have been played, in or out of order.
    turns_played: int = 0
    last_round: int | None = None
    #: How many cards of the deck lie below the piles that hold the Threats.
    under_piles: int = 0


class RaidersPosition(Game):
    """All that an expansion may use of the game."""

    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State([numbers.START_DOUBLOONS] * self.players, [0] * self.players)
        self.deck = self.zone("deck")
        self.convoy = self.zone("convoy", Sight.OPEN)
        self.revealed = self.zone("revealed", Sight.OPEN)
        self.discards = self.zone("discards", Sight.OPEN)
        self.out_of_play = self.zone("out_of_play", backs=True)
        self.looming = self.zone("looming", Sight.OPEN)
        self.struck = self.zone("struck", Sight.OPEN)
        self.hauls = self.zones("haul", Sight.OPEN)
        self.ships = self.zones("ships", Sight.OWNER)
        self.convoy_size = 5
        #: By the number of cards.
        self.raid_costs = {1: 0, 2: 0, 3: 1}
        self.rascal_surcharge = 0

    # Going round

    @property
    def on_turn(self) -> int:
        return self.after(self.first, self.state.turn)

    @property
    def round(self) -> int:
        return self.state.turn // self.players

    def turns_left(self, seat: int) -> int | None:
        """How often play will still reach a seat, counting now. None until the end is in sight."""
        if self.state.last_round is None:
            return None
        upcoming = self.state.turn + (seat - self.on_turn) % self.players
        return self.state.last_round - upcoming // self.players + 1

    # The Convoy and the deck

    def take_from_convoy(self, cards: Sequence[Card], to: Zone) -> None:
        """The cards behind them slide left."""
        if cards:
            behind = self.convoy[self.convoy.index(cards[0]) :]
            self.move_all(cards, to)
            self.move_all([card for card in behind if card not in cards], self.convoy)

    def refill(self) -> None:
        self.draw_past_threats(self.convoy, self.convoy_size - len(self.convoy))

    def draw_past_threats(self, to: Zone, count: int) -> None:
        """A Threat that comes up is shown and waits, and another card is drawn in its stead."""
        while count > 0 and self.deck:
            card = self.deck.top
            if card.face.kind == THREAT:
                self.move(card, self.looming)
                self.log("threat_drawn", card=card, place=place_of(card))
            else:
                self.move(card, to)
                count -= 1

    # Where every expansion has a say

    @abstractmethod
    def play_turn(self, seat: int) -> Step: ...

    @abstractmethod
    def gain_doubloons(self, seat: int, count: int) -> Step: ...

    @abstractmethod
    def doubloons_gained(self, seat: int, due: int) -> int:
        """How many a seat would really get now, of that many."""
