"""Everything on a table that is not a card: pawns, counters, badges and marks.

A game lists its pieces afresh after each move, and the engine sends what changed. `at` is a
card, a zone, a seat's number, or the id of a spot, slot, place or board. `art` is one or more
symbols of the deck's sprite, parted by spaces. A piece whose id is among an option's taps lights
up like a card.
"""

from itertools import compress
from operator import ne

from msgspec import Struct
from msgspec.structs import astuple

from app.rules.engine.audience import EVERYONE, NOBODY, Audience
from app.rules.engine.events import Json, Placed
from app.rules.engine.prompts import tap_id
from app.rules.engine.questions import Tap
from app.rules.engine.text import Text, as_text

Words = str | Text | None


class Piece(Struct, gc=False):
    id: str
    kind: str
    at: str
    to: Audience
    style: str = ""
    art: str = ""
    #: Words that are drawn.
    text: Words = None
    #: Words that name it for a screen reader, and for whoever presses it.
    label: Words = None
    number: int | str | None = None
    #: The seat whose piece it is: drawn as that player's monster if it has no art.
    owner: int | None = None

    def replacing(self, before: "Piece | None") -> Placed:
        """The event of this piece taking the place of its earlier self, if it had one."""
        described = self.describe()
        if before is None:
            return Placed(self.id, described, self.to, NOBODY)
        changed = [*compress(self.__struct_fields__, map(ne, astuple(self), astuple(before)))]
        field = changed[0] if len(changed) == 1 and changed[0] in described else ""
        return Placed(self.id, described, self.to, before.to, field)

    def describe(self) -> Json:
        """The fields that say something. Zero does."""
        described: Json = {"kind": self.kind, "at": self.at}
        if self.style:
            described["style"] = self.style
        if self.art:
            described["art"] = self.art
        if self.text:
            described["text"] = as_text(self.text)
        if self.label:
            described["label"] = as_text(self.label)
        if self.number not in (None, ""):
            described["number"] = self.number
        if self.owner is not None:
            described["owner"] = self.owner
        return described


def pawn(
    id: str,
    at: Tap,
    label: str | Text,
    *,
    art: str = "",
    owner: int | None = None,
    number: int | str | None = None,
    style: str = "",
    to: Audience = EVERYONE,
) -> Piece:
    """A figure that stands on a place, and walks when its place changes. Several can share one."""
    return Piece(id, "pawn", tap_id(at), to, style, art, None, label, number, owner)


def counter(
    id: str,
    at: Tap,
    number: int | str,
    label: str | Text,
    *,
    art: str = "",
    style: str = "",
    to: Audience = EVERYONE,
) -> Piece:
    """A number, or figures such as `4:3`, beside its art. With no art, the label is drawn."""
    return Piece(id, "counter", tap_id(at), to, style, art, None, label, number)


def badge(
    id: str,
    at: Tap,
    text: Words = None,
    *,
    art: str = "",
    label: Words = None,
    owner: int | None = None,
    style: str = "",
    to: Audience = EVERYONE,
) -> Piece:
    """A few words, some art, or both. Art alone needs a label."""
    return Piece(id, "badge", tap_id(at), to, style, art, text, label, None, owner)


def mark(at: Tap, style: str, *, label: Words = None, to: Audience = EVERYONE) -> Piece:
    """Nothing to draw: it lends its style, for the theme, to the thing that it is at."""
    target = tap_id(at)
    return Piece(f"{style}@{target}", "mark", target, to, style, label=label)
