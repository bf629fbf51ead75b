"""The statements that erase a player from everything but the tables' logs."""

from collections.abc import Sequence

from msgspec import Struct, json
from sqlalchemy import Connection, or_, select

from app.store.database.schema import children, erasures, open_seats, players, resends, tokens
from app.store.database.stamps import now
from app.store.holdings import PlayerHolding
from app.store.records.recording import MATCHES_AT_ONCE, anonymise

#: What is left of an erased name. It reads the same in every language.
NOBODY = "?"


class Bookmark(Struct):
    """How far an erasure has come through the logs. It is stored with each page that changes."""

    #: Those that the player is known to have had, to take out of what others wrote.
    names: list[str] = []
    table_id: int | None = None
    entry: int = 0
    #: Whether a match followed the last seating before that entry.
    in_match: bool = False


def begin_erasing(connection: Connection, id: str, holdings: Sequence[PlayerHolding]) -> list[str]:
    """Shut a player out, with their children who have no other way in, and note the rest as
    still to do. Returns the ids of them all."""
    way_in = select(tokens.c.hash).where(
        tokens.c.player_id == children.c.player_id, tokens.c.kind.in_(("device", "recovery"))
    )
    dependent = select(children.c.player_id).where(children.c.guardian_id == id, ~way_in.exists())
    others = [each for holding in holdings for each in holding.dependents(connection, id)]
    ids = [*others, *connection.scalars(dependent), id]
    for each in ids:
        present = (players.c.id == each) & (players.c.status != "erased")
        if (name := connection.scalar(select(players.c.name).where(present))) is None:
            continue
        _drop_belongings(connection, each, holdings)
        # The row stays, as the notice to other servers.
        blank = {"name": NOBODY, "avatar": None, "admission": None, "status": "erased"}
        connection.execute(players.update().where(present).values(revised_at=now(), **blank))
        todo = {"began_at": now(), "due_at": now(), "bookmark": json.encode(Bookmark([name]))}
        connection.execute(erasures.insert(), {"player_id": each, **todo})
    return ids


def forget_some_records(connection: Connection, id: str) -> bool:
    """True while some are left."""
    if anonymise(connection, id, MATCHES_AT_ONCE):
        return True
    # Only now: each seat that was given up has noted whose child sat in it.
    related = or_(children.c.player_id == id, children.c.guardian_id == id)
    connection.execute(children.delete().where(related))
    return False


def end_erasing(connection: Connection, id: str, holdings: Sequence[PlayerHolding]) -> None:
    """Once the logs are rewritten. Other nodes may have stored more of theirs since it began."""
    _drop_belongings(connection, id, holdings)
    connection.execute(open_seats.delete().filter_by(player_id=id))


def _drop_belongings(connection: Connection, id: str, holdings: Sequence[PlayerHolding]) -> None:
    for holding in holdings:
        holding.erase(connection, id)
    for table in (tokens, resends):
        connection.execute(table.delete().filter_by(player_id=id))
