"""Faces, cards and the zones that hold them."""

from __future__ import annotations

from enum import Enum, auto
from functools import lru_cache
from typing import ClassVar

from app.rules.engine.audience import EVERYONE, NOBODY, RECORD, Audience

#: Where a card lies within its zone: a slot of a row, a place of a board, or just in order.
At = int | str | None


class Face:
    """What is printed on a card. There is one object for each id, so compare with `is`."""

    __slots__ = ("family", "id", "kind", "value")
    _by_id: ClassVar[dict[str, Face]] = {}

    def __init__(self, id: str, kind: str, family: str = "", value: int = 0) -> None:
        if id in Face._by_id:
            raise ValueError(f"there is already a face called {id}")
        self.id = id
        self.kind = kind
        self.family = family
        self.value = value
        Face._by_id[id] = self

    @staticmethod
    def named(id: str) -> Face:
        return Face._by_id[id]

    @staticmethod
    def kinds() -> dict[str, str]:
        """The kind of every face, by id."""
        return {id: face.kind for id, face in Face._by_id.items()}

    def __repr__(self) -> str:
        return self.id


class Card:
    """One piece of cardboard. Games read it; only the verbs of `Tabletop` change it."""

    __slots__ = ("at", "batch", "face", "known", "serial", "shown", "zone")

    def __init__(
        self,
        face: Face,
        zone: Zone,
        serial: int,
        at: At = None,
        shown: Audience = NOBODY,
        known: Audience = EVERYONE,
        batch: int = 0,
    ) -> None:
        self.face = face
        self.zone = zone
        #: Renewed whenever the card travels, so that nobody can follow it by its id.
        self.serial = serial
        self.at = at
        #: Who sees the face now, besides those who see the whole zone.
        self.shown = shown
        #: Who could say what this card is, given a perfect memory.
        self.known = known
        #: Cards of one batch were shuffled together, so any of them could be any other.
        self.batch = batch

    @property
    def id(self) -> str:
        return card_id(self.serial)

    @property
    def seen_by(self) -> Audience:
        return self.zone.seen_by | self.shown

    @property
    def face_up(self) -> bool:
        return self.seen_by == EVERYONE

    def __repr__(self) -> str:
        return self.face.id


@lru_cache(maxsize=2048)
def card_id(serial: int) -> str:
    return f"#{serial}"


class Sight(Enum):
    """Who sees the faces of a zone."""

    HIDDEN = auto()
    OWNER = auto()
    TEAM = auto()
    OPEN = auto()
    #: Everyone sees the top card, and nobody those below.
    TOP = auto()


class Zone(list[Card]):
    """A deck, hand, pile, row or grid. The last card is the top one."""

    __slots__ = ("backs", "counted_by", "exposed", "id", "is_hand", "owner", "seen_by", "top_only")

    # Two empty zones are not the same zone.
    __eq__ = object.__eq__
    __ne__ = object.__ne__
    __hash__ = object.__hash__  # type: ignore[assignment]

    def __init__(
        self, id: str, sight: Sight, holders: Audience, owner: int | None, backs: bool
    ) -> None:
        self.id = id
        self.owner = owner
        self.seen_by = EVERYONE if sight is Sight.OPEN else holders | RECORD
        #: Whether unseen cards lie there one by one, as backs. Otherwise they are a count.
        self.backs = backs
        #: Who gets this zone as a count, and not card by card.
        self.counted_by = NOBODY if backs else EVERYONE & ~self.seen_by
        self.top_only = sight is Sight.TOP
        #: Others cannot tell which card leaves a hand, as they can with a pile or a row.
        self.is_hand = holders != NOBODY and not backs
        #: False only if no outsider remembers a card of this hand, which saves most moves a look.
        self.exposed = False

    @property
    def top(self) -> Card:
        return self[-1]

    @property
    def faces(self) -> list[Face]:
        return [card.face for card in self]

    def at(self, place: At) -> Card | None:
        """The uppermost card on a slot or place."""
        for card in reversed(self):
            if card.at == place:
                return card
        return None

    def find(self, face: Face) -> Card | None:
        for card in self:
            if card.face is face:
                return card
        return None
