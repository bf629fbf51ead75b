"""What happened, as it is stored: every face, with the audience that saw it.

Events are enough to draw any seat's table without the rules. They are stored as arrays, so a
new field goes last and has a default.
"""

from msgspec import Struct

from app.rules.engine.audience import EVERYONE, Audience
from app.rules.engine.cards import At, Card, Zone
from app.rules.engine.shapes import Json as Json
from app.rules.engine.shapes import PromptView, WaitingView
from app.rules.engine.text import Text


class CardState(Struct, array_like=True, gc=False):
    serial: int
    face: str
    at: At
    #: Who sees that this card is there, by its face or its back.
    listed_for: Audience
    seen_by: Audience
    #: Turned up in a zone whose cards are otherwise face down.
    up: bool


class _Event(Struct, array_like=True, tag=str.lower, gc=False):
    pass


class Opened(_Event):
    """A bare table with this layout: the start of a match, or of a restarted step."""

    layout: Json


class Laid(_Event):
    """The whole of a zone, bottom card first."""

    zone: str
    counted_by: Audience
    cards: list[CardState]
    shuffled: bool = False
    #: The zones whose cards were gathered for the shuffle.
    sources: list[str] = []
    #: Whether this is a hand being shown.
    shown: bool = False


class Moved(_Event):
    source: str
    source_counted_by: Audience
    source_count: int
    target: str
    target_counted_by: Audience
    target_count: int
    before: CardState
    card: CardState


class Turned(_Event):
    """A card stayed where it was, and its audience changed."""

    zone: str
    before: CardState
    card: CardState


class Placed(_Event):
    """A piece appeared or changed for `audience`, and left the view of `gone_for`."""

    id: str
    piece: Json | None
    audience: Audience
    gone_for: Audience
    #: The one field that differs, if that is all, as when a pawn moves or a counter counts.
    field: str = ""


class Walked(_Event):
    """The places that a piece went through, for the page to follow."""

    piece: str
    route: list[str]


class Said(_Event):
    """A line of the log. A shout also shows on the table."""

    text: Text
    audience: Audience
    shout: bool = False


class Reported(_Event):
    """A score sheet in mid-match, such as a finished round's."""

    report: Json


class Prompted(_Event):
    """A seat's prompt. A window's `closes_in` is in milliseconds at the ordinary pace."""

    seat: int
    prompt: PromptView | None


class Awaited(_Event):
    """What the table waits for, as everyone may know it."""

    waiting: WaitingView | None


class Ended(_Event):
    result: Json


Event = (
    Opened | Laid | Moved | Turned | Placed | Walked | Said | Reported | Prompted | Awaited | Ended
)


def state_of(card: Card) -> CardState:
    zone = card.zone
    seen_by, up = zone.seen_by, False
    if card.shown:
        up = card.shown == EVERYONE and seen_by != EVERYONE and not zone.top_only
        seen_by |= card.shown
    listed_for = EVERYONE if zone.backs else seen_by
    return CardState(card.serial, card.face.id, card.at, listed_for, seen_by, up)


def laid(zone: Zone) -> Laid:
    return Laid(zone.id, zone.counted_by, [state_of(card) for card in zone])
