"""What people say to each other at a table."""

import unicodedata

from msgspec import Struct

from app.rules.engine import Refusal
from app.tables.model.seating import Occupant
from app.tables.model.shapes import ChatNews

LONGEST_REMARK = 200
#: Each has a text `reaction_NAME`, so that everyone reads it in their own language.
REACTIONS = ("bravo", "oops", "wow", "haha", "hurry", "thanks")


class Remark(Struct, frozen=True, gc=False):
    """It names its speaker, since seats change hands between matches."""

    player: str | None
    name: str
    text: str | None
    reaction: str | None

    @classmethod
    def by(cls, speaker: Occupant, text: str | None, reaction: str | None) -> "Remark":
        if text is None and reaction in REACTIONS:
            return cls(speaker.player, speaker.name, None, reaction)
        words = " ".join((text or "").split())
        unprintable = any(unicodedata.category(letter) in ("Cc", "Cs") for letter in words)
        if reaction is not None or unprintable or not 0 < len(words) <= LONGEST_REMARK:
            raise Refusal(
                "bad_remark",
                f"Send a text of 1 to {LONGEST_REMARK} characters, or else one of these"
                f" reactions: {', '.join(REACTIONS)}.",
            )
        return cls(speaker.player, speaker.name, words, None)

    def as_event(self) -> ChatNews:
        event: ChatNews = {"type": "chat", "player": self.player, "name": self.name}
        return (
            {**event, "reaction": self.reaction} if self.reaction else {**event, "text": self.text}
        )
