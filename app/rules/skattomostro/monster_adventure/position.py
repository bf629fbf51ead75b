"""The cards and variables of a match, how they are set up, and what can be read from them."""

from abc import ABC

from msgspec import Struct

from app.rules.engine import Card, Face, Game, Setup, Sight
from app.rules.skattomostro.boards import Route
from app.rules.skattomostro.deck import (
    BASE,
    DOPPIO,
    FAMILIES,
    MONSTER,
    PRENDITEMPO,
    SELFIE,
    all_of,
    copies,
    monster,
    monsters,
)
from app.rules.skattomostro.dice import Dice
from app.rules.skattomostro.families import seat_families
from app.rules.skattomostro.monster_adventure.forest import (
    ALBUM,
    BOMB,
    CLOCK,
    DEN,
    FOREST,
    HOUSE_VALUE,
    MOST_THIEVES,
    START,
    TRAP,
    YELLOWS,
    thief_routes,
)

FAMILIES_IN_HIDING = 3


class Explorer(Struct):
    dice: Dice
    house: str
    #: None once a thief has caught the pawn.
    square: str | None
    trapped: bool = False

    @property
    def free(self) -> bool:
        return self.square is not None and not self.trapped


class State(Struct):
    explorers: list[Explorer] = []
    #: Each thief's square, oldest first.
    thieves: list[str] = []
    start: str = ""
    den: str = ""
    player: int = 0
    #: How many cards the clock still has, and how many of those are covered.
    clock: int = len(CLOCK)
    ticks: int = 0
    #: Squares that the team has seen by Selfie. For the rules they are still face down.
    peeked: list[str] = []
    #: The thieves that have yet to move in this turn.
    prowling: list[int] = []
    #: The thief that is moving, or being moved.
    active: int | None = None


class Expedition(Game, ABC):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(player=self.first)
        self.teams = [0] * self.players
        self.deck = self.zone("deck")
        self.forest = self.zone("forest", backs=True)
        self.supply = self.zone("supply", Sight.OPEN)
        self.film = self.zones("film", Sight.OPEN)
        self.carried = self.zones("carried", Sight.OPEN)
        self.loot = [self.zone(f"loot{thief}", Sight.OPEN) for thief in range(MOST_THIEVES)]
        self.delivered = self.zone("delivered", Sight.OPEN)
        self.spent = self.zone("spent", Sight.OPEN)

    def set_up(self) -> None:
        state = self.state
        playable = [family for family in FAMILIES if family != "yellow"]
        families = seat_families(self, self.chance.shuffled(playable))
        hiding = [*monsters(["yellow"]), *monsters(families[-FAMILIES_IN_HIDING:], (1, 2, 3, 4, 6))]
        landmarks = monsters(families, [HOUSE_VALUE])
        landmarks += copies({DEN: 1, START: 1, SELFIE: 5, ALBUM: 2, TRAP: 1, BOMB: 1})
        self.fill(self.deck, hiding + landmarks)
        self.shuffle(self.deck)
        for square in FOREST.squares:
            self.move(self.deck.top, self.forest, square, face_up=self.deck.top.face in landmarks)
        squares = {card.face: str(card.at) for card in self.forest if card.face_up}
        state.start, state.den = squares[START], squares[DEN]
        state.thieves = [state.den]
        self.fill(self.supply, all_of(BASE, DOPPIO))
        for seat, family in zip(self.seats, families, strict=False):
            house = squares[monster(family, HOUSE_VALUE)]
            dice = Dice.of(family, range(1, 5), PRENDITEMPO)
            state.explorers.append(Explorer(dice, house, state.start))
            self.take_film(seat, BASE, 2)
            self.take_film(seat, DOPPIO, 1)

    def take_film(self, seat: int, kind: Face, count: int) -> None:
        self.move_all([card for card in self.supply if card.face is kind][:count], self.film[seat])

    def card_on(self, square: str) -> Card:
        card = self.forest.at(square)
        assert card
        return card

    def is_covered(self, card: Card) -> bool:
        return not card.face_up or card.at in self.state.peeked

    def turn_up(self, card: Card) -> None:
        self.show(card)
        self.state.peeked = [square for square in self.state.peeked if square != card.at]

    def pace_of(self, thief: int, die: int) -> int:
        """A thief moves by the Monster that it stands on, or else by the die just played."""
        face = self.card_on(self.state.thieves[thief]).face
        return face.value if face.kind == MONSTER else die

    def routes_home(self, square: str, steps: int) -> dict[str, Route]:
        """Where a thief with yellows can end. By a house rule it stops at the den."""
        den = self.state.den
        if self.options["den_without_exact_count"]:
            steps = min(steps, FOREST.distance(square, den))
        return thief_routes(square, steps, [den]) if steps else {den: (den,)}

    def refuges(self, thief: int) -> list[str]:
        """Where the bomb can leave a thief harmless, if it is alone there."""
        return self.hideouts() + ([] if self.loot[thief] else [self.state.den])

    def hideouts(self) -> list[str]:
        """The houses of all families but yellow, played or not."""
        return [
            str(card.at)
            for card in self.forest
            if card.face_up and card.face.value == HOUSE_VALUE and card.face not in YELLOWS
        ]

    def mission_done(self) -> bool:
        everyone_back = all(explorer.square for explorer in self.state.explorers)
        return len(self.delivered) == len(YELLOWS) and everyone_back
