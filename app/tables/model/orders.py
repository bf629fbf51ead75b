"""What a tournament has told one of its tables. Such a table has no host, and only one match."""

from msgspec import Struct

from app.rules.engine import Refusal
from app.store.database.stamps import now
from app.tables.model.shapes import RoundView

#: Stands for the seat that paused the match, when the organiser did.
ORGANISER = -1


class Orders(Struct, frozen=True, omit_defaults=True):
    #: The tournament's.
    code: str
    round: int
    #: The table's number within the round.
    number: int
    #: The tournament's revision that these follow from.
    revision: int = 0
    ends_at: int | None = None
    #: Bots play every seat to the end.
    finishing: bool = False
    #: The seats of those who have dropped out, or were removed.
    left: frozenset[int] = frozenset()
    #: The names that the organiser has given, by player.
    aliases: dict[str, str] = {}

    def view(self) -> RoundView:
        return {
            "code": self.code,
            "round": self.round,
            "number": self.number,
            "ends_in": self.ends_at and max(0, self.ends_at - now()),
            "finishing": self.finishing,
            "left": sorted(self.left),
        }


def organisers_only() -> Refusal:
    return Refusal("tournament_table", "That cannot be done at a tournament's table.")
