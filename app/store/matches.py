"""The records of finished matches: written with the last move, and read by the API and pages."""

from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Engine, Select, func, select

from app.rules.engine import Refusal
from app.rules.engine.records import Record
from app.store.database import read
from app.store.log import MOVE, Statements, as_record
from app.store.schema import log, match_seats, matches, players
from app.store.stamps import as_datetime, could_be_id

_EXPORT_PAGE = 200


@dataclass(frozen=True, slots=True)
class SeatRecord:
    seat: int
    #: The player's id. A bot has none.
    id: str | None
    name: str
    bot: str | None
    avatar: int
    #: 0 played first.
    turn_order: int
    team: int | None
    #: 1 is best, and equals share a rank.
    rank: int
    score: int
    won: bool


@dataclass(frozen=True, slots=True)
class MatchRecord:
    id: str
    game: str
    options: dict[str, Any]
    players: list[SeatRecord]
    started_at: datetime
    finished_at: datetime
    result: dict[str, Any]
    ending: str
    rules_version: int


@dataclass(frozen=True, slots=True)
class MatchPage:
    items: list[MatchRecord]
    next: str | None


@dataclass(frozen=True, slots=True)
class MatchFilter:
    game: str | None = None
    player: str | None = None


def recording(match: dict[str, Any], seats: Sequence[dict[str, Any]]) -> Statements:
    """The statements that store a row of `matches` and its rows of `match_seats`."""

    def insert(connection: Connection) -> None:
        number = connection.scalar(_INSERT_MATCH, match)
        connection.execute(match_seats.insert(), [{**s, "match_number": number} for s in seats])

    return insert


_INSERT_MATCH = matches.insert().returning(matches.c.number)


class Matches:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    async def page(self, wanted: MatchFilter, limit: int, cursor: str | None = None) -> MatchPage:
        """Finished matches, newest first. `cursor` is the `next` of the page before."""
        query, order = select(matches), matches.c.number
        if wanted.game:
            query = query.where(matches.c.game == wanted.game)
        if wanted.player:
            if not could_be_id(wanted.player):
                return MatchPage([], None)
            query = query.join(match_seats).where(match_seats.c.player_id == wanted.player)
            order = match_seats.c.match_number
        if cursor:
            query = query.where(order < read_cursor(cursor))
        found = await self._records(query.order_by(order.desc()).limit(limit + 1))
        following = str(list(found)[limit - 1]) if len(found) > limit else None
        return MatchPage(list(found.values())[:limit], following)

    async def all(self, wanted: MatchFilter) -> AsyncIterator[list[MatchRecord]]:
        """Every such match, a page at a time, with no connection held in between."""
        page = await self.page(wanted, _EXPORT_PAGE)
        yield page.items
        while page.next:
            page = await self.page(wanted, _EXPORT_PAGE, page.next)
            yield page.items

    async def get(self, id: str) -> MatchRecord | None:
        if not could_be_id(id):
            return None
        found = await self._records(select(matches).where(matches.c.id == id))
        return next(iter(found.values()), None)

    async def moves(self, id: str, skip: int, limit: int) -> list[tuple[datetime, Record]]:
        """A finished match's moves, each with its time. Savepoints stay in the database."""
        within = log.c.number.between(matches.c.first_entry, matches.c.last_entry)
        query = (
            select(log.c.at, log.c.body, log.c.events)
            .join(matches, (matches.c.table_id == log.c.table_id) & within)
            .where(matches.c.id == id, log.c.kind == MOVE)
            .order_by(log.c.number)
            .offset(skip)
            .limit(limit)
        )

        def fetch(connection: Connection) -> list[tuple[datetime, Record]]:
            rows = connection.execute(query)
            return [(as_datetime(at), as_record(body, events)) for at, body, events in rows]

        return await read(self._engine, fetch)

    async def _records(self, query: Select[Any]) -> dict[int, MatchRecord]:
        return await read(self._engine, lambda connection: _records(connection, query))


def read_cursor(cursor: str) -> int:
    if not (cursor.isascii() and cursor.isdigit() and len(cursor) <= 15):
        raise Refusal("bad_cursor", "The parameter cursor takes the `next` of an earlier page.")
    return int(cursor)


_SEATS = (
    select(
        match_seats.c.match_number,
        match_seats.c.seat,
        match_seats.c.player_id,
        func.coalesce(players.c.name, match_seats.c.bot_name),
        *match_seats.c["bot", "avatar", "turn_order", "team", "rank", "score", "won"],
    )
    .outerjoin(players)
    .order_by(match_seats.c.match_number, match_seats.c.seat)
)


def _records(connection: Connection, query: Select[Any]) -> dict[int, MatchRecord]:
    """The matches that a query selects, by number."""
    rows = connection.execute(query).all()
    theirs = match_seats.c.match_number.in_([row.number for row in rows])
    seats: defaultdict[int, list[SeatRecord]] = defaultdict(list)
    for number, *seat in connection.execute(_SEATS.where(theirs)):
        seats[number].append(SeatRecord(*seat))
    return {
        row.number: MatchRecord(
            id=row.id,
            game=row.game,
            options=row.options,
            players=seats[row.number],
            started_at=as_datetime(row.started_at),
            finished_at=as_datetime(row.finished_at),
            result=row.result,
            ending=row.ending,
            rules_version=row.rules_version,
        )
        for row in rows
    }
