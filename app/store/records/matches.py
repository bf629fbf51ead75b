"""Reading the records of finished matches."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal

from msgspec import json
from sqlalchemy import (
    ColumnElement,
    Connection,
    Engine,
    FromClause,
    Select,
    Text,
    bindparam,
    cast,
    false,
    select,
)

from app.rules.engine import Refusal
from app.rules.engine.records import Record
from app.store.database.connections import read
from app.store.database.schema import former_seats, log, match_seats, matches, players
from app.store.database.schema.tournaments import round_tables, tournaments
from app.store.database.stamps import as_datetime, could_be_id
from app.store.records.periods import ALL_TIME, LAST_NUMBER, Period
from app.store.records.recording import LAST_REVISION
from app.store.records.visibility import (
    OPERATOR,
    ForReaders,
    Reader,
    hidden_among,
    in_household,
    once_visible_to,
)
from app.store.tables.entries import ENTRIES, MOVE, PACK, StoredEntry
from app.store.tables.log import as_record
from app.store.tables.packs import moves_in

MOST_MOVES = 2**31 - 1

_LONGEST_PAGE = 200
#: No index has revisions in order for a period or a player, so a page of such a sync looks only
#: this far.
_SYNC_REACH = 10_000
#: Unless the player has no more matches than this, which are then all looked up.
_FEW_MATCHES = 400


@dataclass(slots=True)
class SeatRecord:
    """One seat of a finished match. An erased or private person has no `id` and no `name`."""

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
    #: Nobody has won a voided match.
    won: bool
    #: A bot made at least one of this person's moves.
    taken_over: bool
    hinted: bool
    resigned: bool
    #: They never looked at the match, so it counts in none of their figures.
    unopened: bool = False


@dataclass(slots=True)
class MatchRecord:
    """A finished match."""

    id: str
    game: str
    ending: Literal["played_out", "resigned", "abandoned"]
    rules_version: int
    moves: int
    rated: bool
    voided: bool
    started_at: datetime
    finished_at: datetime
    options: dict[str, bool | int]
    result: dict[str, Any]
    players: list[SeatRecord]
    #: The id of the tournament that it was played in.
    tournament: str | None = None

    @property
    def counted(self) -> bool:
        """Whether it counts in wins and statistics."""
        return not self.voided and self.ending != "abandoned"


@dataclass(slots=True)
class MatchPage:
    """`more` says whether another page is ready. In a sync, `next` is never null."""

    items: list[MatchRecord]
    next: str | None
    more: bool


@dataclass(frozen=True, slots=True)
class MatchFilter:
    game: str | None = None
    player: str | None = None
    #: Someone on another side than `player`.
    opponent: str | None = None
    winner: str | None = None
    bots: bool | None = None
    period: Period = ALL_TIME
    #: Those whom the reader may not see are anonymous, and filtering by them finds nothing.
    reader: Reader = OPERATOR
    #: Its id, or its code.
    tournament: str | None = None

    @property
    def people(self) -> list[str]:
        return [id for id in (self.player, self.opponent, self.winner) if id]


class Matches:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    async def page(self, wanted: MatchFilter, limit: int, cursor: str | None = None) -> MatchPage:
        """Finished matches, newest first. `cursor` is the `next` of the page before."""
        return await read(
            self._engine, lambda connection: newest(connection, wanted, limit, cursor)
        )

    async def changes(self, wanted: MatchFilter, limit: int, after: str) -> MatchPage:
        """The matches that finished or changed since `after`, in the order of their commits."""
        return await read(
            self._engine, lambda connection: changed(connection, wanted, limit, after)
        )

    async def present(self) -> str:
        """The `after` that leaves out everything so far."""
        return str(await read(self._engine, lambda connection: connection.scalar(LAST_REVISION)))

    async def get(self, id: str, reader: Reader = OPERATOR) -> MatchRecord | None:
        if not could_be_id(id):
            return None
        its = select(matches.c.number).filter_by(id=id)
        found = await read(self._engine, lambda c: _records(c, c.scalars(its).all(), reader))
        return found[0] if found else None

    async def was_at(self, id: str, reader: Reader) -> bool:
        """Whether the reader, or a child of theirs, had a seat in this finished match."""
        if not (reader.player and could_be_id(id)):
            return False
        # Adding nothing to the column keeps the planner off the index of a player's matches.
        theirs = in_household(match_seats.c.player_id + "", reader)
        seat = select(match_seats.c.seat).join(matches).where(matches.c.id == id, theirs)
        return await read(self._engine, lambda c: c.execute(seat).first() is not None)

    async def moves(self, id: str, skip: int, limit: int) -> list[tuple[datetime, Record]]:
        """A finished match's moves, each with its time. Savepoints stay in the database."""
        return await read(self._engine, lambda connection: moves_of(connection, id, skip, limit))

    async def every(self, wanted: MatchFilter) -> list[MatchRecord]:
        """All of them, newest first."""
        page = await self.page(wanted, _LONGEST_PAGE)
        records = page.items
        while page.more:
            page = await self.page(wanted, _LONGEST_PAGE, page.next)
            records += page.items
        return records


def newest(
    connection: Connection, wanted: MatchFilter, limit: int, cursor: str | None
) -> MatchPage:
    before = read_cursor(cursor) if cursor else LAST_NUMBER
    if _hidden_people(connection, wanted):
        return MatchPage([], None, more=False)
    query = _numbers(wanted, before)
    if wanted.winner:
        # Not in a sync, which must hear that a win was taken back.
        its = query.selected_columns[0] == _NUMBER
        query = query.where(~select(matches.c.voided).where(its).scalar_subquery())
    query = query.order_by(query.selected_columns[0].desc()).limit(limit + 1)
    numbers = connection.scalars(query).all()
    more = len(numbers) > limit
    following = str(numbers[limit - 1]) if more else None
    return MatchPage(_records(connection, numbers[:limit], wanted.reader), following, more)


def changed(connection: Connection, wanted: MatchFilter, limit: int, after: str) -> MatchPage:
    start = read_cursor(after or "0", "after")
    # Read first: whatever commits from now on has a higher revision, and is left for next time.
    end = present = connection.execute(LAST_REVISION).scalar_one()
    if start > end:
        raise Refusal("bad_cursor", "The parameter after is not from this server. Start at 0.")
    # Adding 0 to a column keeps the planner off its index.
    revision: ColumnElement[int] = _REVISION
    if wanted.people:
        hidden = _hidden_people(connection, wanted)
        if hidden and not start:
            # This sync has been given nothing, so it has nothing to forget.
            return MatchPage([], str(present), more=False)
        theirs = _numbers(wanted, hidden=hidden)
        if connection.scalar(theirs.offset(_FEW_MATCHES).limit(1)):
            query = select(_NUMBER).where((_NUMBER + 0).in_(theirs))
            end = min(end, start + _SYNC_REACH)
        else:
            query, revision = select(_NUMBER).where(_NUMBER.in_(theirs)), _REVISION + 0
    else:
        query = _numbers(replace(wanted, period=ALL_TIME))
        if wanted.period != ALL_TIME:
            query = query.where(wanted.period.low <= _NUMBER + 0, wanted.period.high > _NUMBER + 0)
            end = min(end, start + _SYNC_REACH)
    query = query.add_columns(_REVISION).where(revision > start, revision <= end)
    rows = connection.execute(query.order_by(revision).limit(limit + 1)).all()
    if len(rows) > limit:
        end = rows[limit - 1].revision
    records = _records(connection, [row[0] for row in rows[:limit]], wanted.reader)
    return MatchPage(records, str(end), more=end < present)


def moves_of(
    connection: Connection, id: str, skip: int, limit: int
) -> list[tuple[datetime, Record]]:
    rows: Sequence[Any] = connection.execute(_MOVES, {"id": id, "skip": skip, "limit": limit}).all()
    # In this order, since the match may be packed between the two.
    if not rows and (packed := connection.execute(_PACK, {"id": id}).first()):
        moves = moves_in(StoredEntry(*packed))[skip : skip + limit]
        rows = [(move.at, move.body, move.events) for move in moves]
    return [(as_datetime(at), as_record(body, events)) for at, body, events in rows]


def read_cursor(cursor: str, parameter: str = "cursor", highest: int = LAST_NUMBER) -> int:
    if cursor.isascii() and cursor.isdigit() and len(cursor) < 20 and int(cursor) <= highest:
        return int(cursor)
    raise Refusal("bad_cursor", f"The parameter {parameter} takes the `next` of an earlier page.")


def _hidden_people(connection: Connection, wanted: MatchFilter) -> set[str]:
    ids = set(filter(could_be_id, wanted.people))
    return hidden_among(connection, wanted.reader, ids) if ids else set()


def _numbers(
    wanted: MatchFilter, before: int = LAST_NUMBER, hidden: Collection[str] = ()
) -> Select[*tuple[Any, ...]]:
    """The numbers of the wanted matches, from one index: a player's, or else one of `matches`.

    The `hidden` people are looked for only in the seats that the reader once knew for theirs.
    """

    unused = iter(_SEAT_ALIASES)

    def seats_of(player: str) -> FromClause:
        return _former_seats(player, wanted.reader) if player in hidden else next(unused)

    people = wanted.people
    if not all(map(could_be_id, [*people, *filter(None, [wanted.tournament])])):
        return select(_NUMBER).where(false())
    source = seats_of(people[0]) if people else matches
    number = source.c.match_number if people else _NUMBER
    query = select(number)
    if low := wanted.period.low:
        query = query.where(number >= low)
    if (high := min(wanted.period.high, before)) < LAST_NUMBER:
        query = query.where(number < high)
    if wanted.game:
        query = query.where(source.c.game == wanted.game)
    if wanted.bots is not None:
        query = query.where(source.c.with_bots == wanted.bots)
    if wanted.tournament:
        query = query.where(number.in_(_played_in(wanted.tournament)))
    if not people:
        return query

    def beside(other: FromClause, player: str, how: ColumnElement[bool]) -> ColumnElement[bool]:
        there = other.c.match_number == number, other.c.player_id == player
        return select(other.c.side).where(*there, how).exists()

    query = query.where(source.c.player_id == people[0])
    if wanted.player and wanted.opponent:
        other = seats_of(wanted.opponent)
        query = query.where(beside(other, wanted.opponent, other.c.side != source.c.side))
    if wanted.winner == people[0]:
        query = query.where(source.c.won)
    elif wanted.winner:
        other = seats_of(wanted.winner)
        query = query.where(beside(other, wanted.winner, other.c.won))
    return query


def _played_in(tournament: str) -> Select[int]:
    named = (tournaments.c.id == tournament) | (tournaments.c.code == tournament)
    played = matches.alias()
    return (
        select(played.c.number)
        .join_from(round_tables, played, played.c.id == round_tables.c.match_id)
        .where(
            round_tables.c.tournament_id == select(tournaments.c.id).where(named).scalar_subquery()
        )
    )


def _former_seats(player: str, reader: Reader) -> FromClause:
    """With the columns of `match_seats` that a filter asks about."""
    former, seat = former_seats.c, match_seats.c
    return (
        select(former.player_id, *seat["match_number", "game", "with_bots", "won", "side"])
        .where(former.match_number == seat.match_number, former.seat == seat.seat)
        .where(former.player_id == player, once_visible_to(reader, player))
        .subquery()
    )


_NUMBER, _REVISION = matches.c.number, matches.c.revision
#: One for each person in a filter. An alias is slow to make.
_SEAT_ALIASES = [match_seats.alias() for _ in range(3)]
_PACK = (
    ENTRIES.join(matches, matches.c.table_id == log.c.table_id)
    .where(log.c.number == matches.c.last_entry)
    .where(matches.c.id == bindparam("id"), log.c.kind == PACK)
)
_MOVES = (
    select(log.c.at, log.c.body, log.c.events)
    .join(matches, matches.c.table_id == log.c.table_id)
    .where(log.c.number.between(matches.c.first_entry, matches.c.last_entry))
    .where(matches.c.id == bindparam("id"), log.c.kind == MOVE)
    .where(~_PACK.correlate(None).exists())
    .order_by(log.c.number)
    .offset(bindparam("skip"))
    .limit(bindparam("limit"))
)
_MATCHES = select(
    *matches.c["number", "id", "game", "ending", "rules_version", "moves", "rated", "voided"],
    *matches.c["started_at", "finished_at"],
    # As text, for msgspec to decode: it is several times faster than the drivers.
    cast(matches.c.options, Text),
    cast(matches.c.result, Text),
    select(round_tables.c.tournament_id)
    .where(round_tables.c.table_id == matches.c.table_id)
    .scalar_subquery(),
).where(_NUMBER.in_(bindparam("numbers")))


def _seats(visible: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    name = select(players.c.name).where(players.c.id == match_seats.c.player_id, visible)
    return (
        select(
            *match_seats.c["match_number", "seat", "player_id", "bot_name"],
            name.scalar_subquery(),
            *match_seats.c["bot", "avatar", "turn_order", "team", "rank", "score", "won"],
            *match_seats.c["taken_over", "hinted", "resigned", "unopened"],
        )
        .where(match_seats.c.match_number.in_(bindparam("numbers")))
        .order_by(match_seats.c.match_number, match_seats.c.seat)
    )


_SEATS = ForReaders(_seats)


def _records(connection: Connection, numbers: Sequence[int], reader: Reader) -> list[MatchRecord]:
    if not numbers:
        return []
    seats: defaultdict[int, list[SeatRecord]] = defaultdict(list)
    rows = _SEATS.rows(connection, reader, numbers=numbers)
    for number, seat, id, bot_name, name, *rest in rows:
        seats[number].append(SeatRecord(seat, id if name else None, name or bot_name or "", *rest))
    records = {}
    for row in connection.execute(_MATCHES, {"numbers": numbers}).all():
        number, *plain, started, finished, options, result, tournament = row
        plain += as_datetime(started), as_datetime(finished)
        plain += json.decode(options), json.decode(result), seats[number], tournament
        record = records[number] = MatchRecord(*plain)
        if record.voided:
            record.players = [replace(seat, won=False) for seat in record.players]
    return [records[number] for number in numbers]
