"""The cards and variables of a match, and what can be read from them."""

from abc import ABC

from msgspec import Struct

from app.rules.engine import Card, Face, Game, Setup, Sight
from app.rules.skattomostro.boards import drawn
from app.rules.skattomostro.deck import monsters
from app.rules.skattomostro.dice import Dice

MAZE = drawn("""
    o-o-o-o-o
    |       |
    o       o
    |       |
    o       o
    |       |
    o-o-o-o-o
    |       |
    o       o
    |       |
    o       o
    |       |
    o-o-o-o-o
""")
PRISON = "c4"
ENTRANCES = ("c1", "c7")
OUTSIDE = "gate"
DENS = tuple(square for square in MAZE.squares if square != PRISON)

#: The family of each seat, where nobody picked.
SEAT_FAMILIES = ("pink", "orange", "red", "blue")
SUSPECTS = monsters(["black"])
*GUARDIANS, JAILER = monsters(["yellow"])
#: The other Monsters of the maze, unless a player picked one of their colours.
BYSTANDERS = monsters(["green", "purple"])
#: Nobody plays black or yellow. The last two that are left fill the maze.
FREE_FAMILIES = (*SEAT_FAMILIES, *dict.fromkeys(face.family for face in BYSTANDERS))
MOST_ROUNDS = 40


class Power(Struct, frozen=True):
    card: Card
    den: str = ""


class State(Struct):
    places: list[str] = []
    dice: list[Dice] = []
    #: Not counting the extra turns that guardians give.
    turns: int = 0
    extra: bool = False
    #: The den that the player is looking into.
    looking: str | None = None
    #: Dens that stayed down after a landing: everyone may remember that they are black.
    stayed_down: list[str] = []
    #: None until the game is closed, and empty until all have guessed.
    guesses: list[Face] | None = None


class FindOutMonstersPosition(Game, ABC):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State()
        self.deck = self.zone("deck")
        self.maze = self.zone("maze", backs=True)
        self.powers = self.zones("powers", Sight.OPEN)
        self.spent = self.zone("spent", Sight.OPEN)

    def card_on(self, square: str) -> Card:
        card = self.maze.at(square)
        assert card
        return card

    def closed_dens(self) -> list[str]:
        return [str(card.at) for card in self.maze if card.at != PRISON and not card.face_up]

    def guardians_found(self) -> list[str]:
        return [str(card.at) for card in self.maze if card.face in GUARDIANS and card.face_up]

    def can_close(self, seat: int) -> bool:
        return self.state.places[seat] == PRISON and len(self.guardians_found()) == len(GUARDIANS)
