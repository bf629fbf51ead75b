"""The cards and variables of a match, and what can be read from them."""

from abc import ABC
from functools import cache

from msgspec import Struct

from app.rules.engine import (
    Card,
    Face,
    Game,
    Setup,
    Sight,
)
from app.rules.skattomostro.deck import (
    BASE,
    CATTURAMOSTRI,
    DOPPIO,
    FLASH,
    LADRODIRULLINI,
    MONSTER,
    MONSTERS,
    MOSTRODISPETTO,
    SELFIE,
    ZOOM,
    alike,
    all_of,
    copies,
)

CARDS = (
    *MONSTERS,
    *copies({BASE: 8, DOPPIO: 4, FLASH: 4, ZOOM: 4, SELFIE: 4}),
    *all_of(LADRODIRULLINI, MOSTRODISPETTO, CATTURAMOSTRI),
)


class Lock(Struct):
    """What a Flash imposes until its player's next turn."""

    owner: int
    #: A family or a number.
    on: str | int
    #: Only while the Flash is the last card played can a catturamostri end it.
    breakable: bool = True

    def allows(self, face: Face) -> bool:
        if face.kind == MONSTER:
            return self.on in (face.family, face.value)
        return face is FLASH or (face is CATTURAMOSTRI and self.breakable)


class State(Struct):
    turn: int
    #: For each seat, whether a missed call keeps it from winning on its next turn.
    barred: list[bool]
    direction: int = 1
    #: The cards that the next player must take, or cancel.
    penalty: int = 0
    lock: Lock | None = None
    turns_played: int = 0
    #: Whether the player on turn has already called "Mostro!".
    called: bool = False


class MostroPosition(Game, ABC):
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(turn=self.first, barred=[False] * self.players)
        self.deck = self.zone("deck")
        self.monsters = self.zone("monsters", Sight.TOP)
        self.actions = self.zone("actions", Sight.TOP)
        self.hands = self.zones("hand", Sight.OWNER)

    def fitting(self, cards: list[Card]) -> list[Card]:
        if lock := self.state.lock:
            return [card for card in cards if lock.allows(card.face)]
        faces = may_follow(self.monsters[-1].face)
        return [card for card in cards if card.face in faces]


@cache
def may_follow(top: Face) -> set[Face]:
    """Any action card, and the Monsters of the same colour or number."""
    return {face for face in CARDS if face.kind != MONSTER or alike(face, top)}


def lock_name(on: str | int) -> str:
    """The key of the word for a family or a number."""
    return on if isinstance(on, str) else f"number_{on}"
