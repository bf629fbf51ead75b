"""Finding tables without their code: those that are listed, and a player's between matches."""

from collections.abc import Collection
from contextlib import suppress

from msgspec import DecodeError, Raw, Struct, json
from sqlalchemy import Connection, Engine, cast, distinct, func, select
from sqlalchemy.dialects.postgresql import JSONB

from app.store.database.connections import read
from app.store.database.schema import (
    closed_tables,
    listed_tables,
    log,
    match_seats,
    matches,
    nodes,
    open_seats,
    players,
    presence,
    tables,
)
from app.store.database.stamps import now
from app.store.tables.log import AMENDMENT, SEATING, Statements
from app.store.tables.nodes import ALIVE

_NOT_CLOSED = tables.c.id.not_in(select(closed_tables.c.table_id))
_ON_A_LIVE_NODE = presence.c.node_id.in_(select(nodes.c.id).where(ALIVE))


class ListedCode(Struct):
    code: str
    #: Whether it is shown even with nobody at it.
    recent: bool


class FinishedTable(Struct):
    code: str
    finished_at: int
    #: The body of its seating as it is now.
    seating: bytes


class _Amendment(Struct):
    seating: Raw


def listing_change(table_id: int, shown_until: int | None) -> Statements:
    """Puts a table on the list or, given None, takes it off."""

    def change(connection: Connection) -> None:
        connection.execute(listed_tables.delete().filter_by(table_id=table_id))
        if shown_until is not None:
            row = {"table_id": table_id, "shown_until": shown_until}
            connection.execute(listed_tables.insert(), row)

    return change


class Directory:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._has_nodes = engine.dialect.name == "postgresql"

    async def listed(self, in_use_here: Collection[int], limit: int) -> list[ListedCode]:
        """The listed tables that changed lately or have someone at them, latest first."""
        id, until = listed_tables.c.table_id, listed_tables.c.shown_until
        recent = until > now()
        wanted = recent | id.in_(in_use_here)
        if self._has_nodes:
            wanted |= id.in_(select(presence.c.table_id).where(_ON_A_LIVE_NODE))
        query = select(tables.c.code, recent).join_from(listed_tables, tables)
        query = query.where(wanted, _NOT_CLOSED).order_by(id.desc()).limit(limit)
        rows = await read(self._engine, lambda connection: connection.execute(query).all())
        return [ListedCode(code, bool(is_recent)) for code, is_recent in rows]

    async def never_listed(self, ids: Collection[str]) -> set[str]:
        """Those of these players whom no stranger may find: the private, and the banned."""
        hidden = players.c.private | (players.c.status == "banned")
        query = select(players.c.id).where(players.c.id.in_(ids), hidden)
        return await read(self._engine, lambda connection: set(connection.scalars(query)))

    async def names(self, ids: Collection[str]) -> dict[str, str]:
        query = select(players.c.id, players.c.name).where(players.c.id.in_(ids))
        rows = await read(self._engine, lambda connection: connection.execute(query).all())
        return {row.id: row.name for row in rows}

    async def playing_on_all_nodes(self) -> int | None:
        """How many people are at their seat in a lobby or a match. None if there is one node."""
        if not self._has_nodes:
            return None
        query = (
            select(func.count(distinct(open_seats.c.player_id)))
            .join_from(presence, open_seats, presence.c.table_id == open_seats.c.table_id)
            .where(_ON_A_LIVE_NODE, cast(presence.c.players, JSONB).has_key(open_seats.c.player_id))
        )
        return await read(self._engine, lambda connection: connection.scalar(query))

    async def finished_by(self, player: str, since: int, limit: int) -> list[FinishedTable]:
        """The tables of a player's latest matches, but for those where more has begun."""
        return await read(self._engine, lambda it: _finished_by(it, player, since, limit))


def _finished_by(
    connection: Connection, player: str, since: int, limit: int
) -> list[FinishedTable]:
    latest = (
        select(matches.c.table_id, matches.c.finished_at, matches.c.last_entry)
        .join_from(match_seats, matches)
        .where(match_seats.c.player_id == player)
        .order_by(match_seats.c.match_number.desc())
        .limit(limit)
        .subquery()
    )
    earlier = log.alias()
    last_change = (
        select(earlier.c.number)
        .where(earlier.c.table_id == tables.c.id, earlier.c.kind.in_((SEATING, AMENDMENT)))
        .order_by(earlier.c.number.desc())
        .limit(1)
        .scalar_subquery()
    )
    has_gone_on = select(earlier.c.number).where(
        earlier.c.table_id == tables.c.id,
        earlier.c.number > latest.c.last_entry,
        earlier.c.kind == SEATING,
    )
    query = (
        select(tables.c.code, latest.c.finished_at, log.c.kind, log.c.body)
        .join_from(latest, tables, tables.c.id == latest.c.table_id)
        .join(log, (log.c.table_id == tables.c.id) & (log.c.number == last_change))
        .where(latest.c.finished_at > since, _NOT_CLOSED, ~has_gone_on.exists())
        .order_by(latest.c.finished_at.desc())
    )
    found = []
    for code, finished_at, kind, body in connection.execute(query):
        with suppress(DecodeError):
            seating = body if kind == SEATING else json.decode(body, type=_Amendment).seating
            found.append(FinishedTable(code, finished_at, bytes(seating)))
    return found
