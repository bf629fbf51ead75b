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
    say,
)
from app.rules.skattomostro.deck import BASE, MONSTERS
from app.rules.skattomostro.neuro.lines import (
    GRID,
    has_colour_tris,
    points,
)

SWAPS = 2
#: How often a player may take the discard before anyone draws again.
MOST_TAKES, MOST_TAKES_ALONE = 5, 20
POINTS_TO_PLAY_ON = 5


class State(Struct):
    #: Each seat's takes since the last draw.
    takes: list[int]
    turns: int = 0
    #: Whether the last turn was a swap, which leaves no fresh discard to take.
    just_swapped: bool = False


class NeuroPosition(Game, ABC):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(takes=[0] * self.players)
        self.deck = self.zone("deck")
        self.drawn = self.zone("drawn", Sight.OPEN)
        self.discards = self.zone("discards", Sight.TOP)
        self.spent = self.zone("spent", Sight.OPEN)
        self.grids = self.zones("grid", Sight.OPEN)
        self.skattos = self.zones("skatto", Sight.OPEN)
        self.alone = self.players == 1
        #: The places of each seat's cells: `a1-0` is the first cell of seat 0.
        self.places = [[f"{square}-{seat}" for square in GRID.squares] for seat in self.seats]

    def set_up(self) -> None:
        self.fill(self.deck, MONSTERS)
        self.shuffle(self.deck)
        for seat in self.seats:
            for at in self.places[seat]:
                self.move(self.deck.top, self.grids[seat], at)
            self.fill(self.skattos[seat], [] if self.alone else [BASE] * SWAPS)

    def faces(self, seat: int) -> list[Face]:
        """A seat's grid, cell by cell."""
        faces = {card.at: card.face for card in self.grids[seat]}
        return [faces[at] for at in self.places[seat]]

    def card_in(self, seat: int, cell: int) -> Card:
        at = self.places[seat][cell]
        return next(card for card in self.grids[seat] if card.at == at)

    def standing(self) -> list[tuple[bool, int, int]]:
        return [
            (has_colour_tris(faces), points(faces), sum(face.value for face in faces))
            for faces in map(self.faces, self.seats)
        ]

    def may_draw(self) -> bool:
        return bool(self.deck)

    @property
    def most_takes(self) -> int:
        if not self.alone:
            return MOST_TAKES
        return 1 if self.options["one_take"] else MOST_TAKES_ALONE

    def takes_left(self, seat: int) -> int:
        return self.most_takes - self.state.takes[seat]

    def may_take(self, seat: int) -> bool:
        return bool(self.discards) and not self.state.just_swapped and self.takes_left(seat) > 0

    def countdown(self) -> Text:
        """The draws until the discards outgrow the deck, and then, alone, until it ends."""
        draws = (len(self.deck) - len(self.discards) - len(self.drawn)) // 2 + 1
        if self.alone and draws <= 0:
            draws = len(self.deck)
        return say("draws_left", n=draws) if draws else say("no_draws_left")
