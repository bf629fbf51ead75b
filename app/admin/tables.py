"""Tables as the operator sees them. Only seatings are read, so no card can be shown."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from msgspec import DecodeError, json
from sqlalchemy import Connection

from app.store import Store
from app.store.admin import lists
from app.store.admin.lists import TableHead
from app.store.database.connections import read
from app.store.database.stamps import as_datetime
from app.store.players.accounts import NOBODY
from app.store.tables.log import AMENDMENT
from app.tables.live.cache import TableCache
from app.tables.model.facts import Amendment
from app.tables.model.seating import Seating
from app.tables.model.shapes import Status

#: By table, a player's id for each socket. None is a stranger or a big screen.
Sockets = Mapping[int, Sequence[str | None]]


@dataclass(frozen=True, slots=True)
class SeatOverview:
    name: str
    avatar: int
    #: None for a bot.
    player: str | None
    present: bool


@dataclass(frozen=True, slots=True)
class TableOverview:
    code: str
    #: None if its seating is damaged. It is listed all the same, so that it can be closed.
    game: str | None
    status: Status
    seats: list[SeatOverview]
    spectators: int
    active_at: datetime


async def sockets_everywhere(store: Store, cache: TableCache) -> Sockets:
    """On this node and all others."""
    elsewhere = await store.nodes.everyone_elsewhere() if store.nodes else {}
    here = {id: table.state.presence.sockets for id, table in cache.live.items()}
    both = {id: [*here.get(id, ()), *elsewhere.get(id, ())] for id in {*here, *elsewhere}}
    return {id: players for id, players in both.items() if players}


async def describe_tables(
    store: Store, ids: Collection[int], sockets: Sockets
) -> list[TableOverview]:
    return await read(store.engine, lambda connection: _described(connection, ids, sockets))


def seating_of(head: TableHead) -> Seating | None:
    try:
        if head.kind == AMENDMENT:
            return json.decode(head.body, type=Amendment).seating
        return json.decode(head.body, type=Seating)
    except DecodeError:
        return None


def _described(
    connection: Connection, ids: Collection[int], sockets: Sockets
) -> list[TableOverview]:
    found = [(head, seating_of(head)) for head in lists.table_heads(connection, ids)]
    people = {id for _, seating in found if seating for id in seating.people.values()}
    names = lists.names_of(connection, people)
    return [_listed(head, seating, names, sockets.get(head.id, ())) for head, seating in found]


def _listed(
    head: TableHead,
    seating: Seating | None,
    names: Mapping[str, str],
    sockets: Sequence[str | None],
) -> TableOverview:
    seats = [
        SeatOverview(names.get(who.player, NOBODY), who.avatar, who.player, who.player in sockets)
        if who.player
        else SeatOverview(who.name, who.avatar, None, present=True)
        for who in (seating.occupants if seating else ())
    ]
    watching = {*sockets} - {None, *(seat.player for seat in seats)}
    return TableOverview(
        head.code,
        seating.game if seating else None,
        _status(head) if seating else "halted",
        seats,
        len(watching) + sockets.count(None),
        as_datetime(head.active_at),
    )


def _status(head: TableHead) -> Status:
    if not head.started:
        return "lobby"
    return "playing" if head.unfinished else "finished"
