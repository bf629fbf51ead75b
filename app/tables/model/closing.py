"""A host closes a table that nobody else has come to."""

from msgspec.structs import replace

from app.rules.engine import Refusal
from app.store.players.accounts import Player
from app.tables.model import hosting
from app.tables.model.facts import Fact
from app.tables.model.seating import Seating
from app.tables.model.settings import TableSettings
from app.tables.model.state import TableState


def empty_for_closing(state: TableState, by: Player) -> list[Fact]:
    """Locked as well, so that nobody sits down before every node has learnt of the closing."""

    def emptied(seating: Seating) -> Seating:
        seating.check_host(by)
        if len(seating.grown_ups) > 1:
            raise Refusal("not_alone", "Someone else is seated. Leave the table to them.")
        seats = (None,) * len(seating.seats)
        return replace(seating, seats=seats, host=None, house=TableSettings(locked=True))

    return hosting.reseat(state, emptied)
