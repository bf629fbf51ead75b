"""Finding, reading and changing tournaments."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Concatenate, ParamSpec

from msgspec import to_builtins
from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Engine,
    Executable,
    Select,
    Text,
    bindparam,
    case,
    func,
    literal,
    select,
    union,
)

from app.rules.engine import Refusal
from app.store.database.connections import read
from app.store.database.prepared import Prepared
from app.store.database.schema import closed_tables, game_tallies, matches
from app.store.database.schema.tournaments import (
    entrants,
    organisers,
    round_tables,
    rounds,
    tournaments,
)
from app.store.database.stamps import as_datetime, could_be_id, now, random_id
from app.store.database.turns import in_turn
from app.store.database.writer import Writer
from app.store.tables.invites import plain_code
from app.store.tournaments.changes import revising
from app.store.tournaments.snapshot import Snapshot, TournamentSettings, fingerprint, load

Arguments = ParamSpec("Arguments")

#: One more than a table's, so that a typed code says which it is.
CODE_LENGTH = 11
MOST_LISTED = 50
_DAY_MS = 24 * 60 * 60 * 1000


@dataclass(frozen=True, slots=True)
class TournamentListing:
    id: str
    code: str
    name: str
    #: How many rounds have started, of how many.
    round: int
    rounds: int
    entrants: int
    finished: bool
    created_at: datetime


_DUE = Prepared(select(tournaments.c.id).where(tournaments.c.due_at <= bindparam("now")))


class Tournaments:
    def __init__(self, engine: Engine, writer: Writer) -> None:
        self._engine = engine
        self._writer = writer

    # Looking

    async def find(self, code: str) -> str | None:
        """The id of the tournament with this code."""
        query = select(tournaments.c.id).filter_by(code=code)
        return await read(self._engine, lambda c: c.scalar(query)) if could_be_id(code) else None

    async def fingerprint(self, id: str) -> tuple[object, ...]:
        return await read(self._engine, lambda connection: fingerprint(connection, id))

    async def load(self, id: str) -> Snapshot | None:
        return await read(self._engine, lambda connection: load(connection, id))

    async def of_player(self, player: str) -> list[TournamentListing]:
        """Those that they organise or have entered, newest first."""
        return await self._listings(_OF_PLAYER, player)

    async def of_club(self, club: str) -> list[TournamentListing]:
        """Newest first."""
        return await self._listings(_OF_CLUB, club)

    async def due(self) -> list[str]:
        """The tournaments whose tables need telling of something."""
        rows = await read(self._engine, lambda connection: _DUE.read(connection, {"now": now()}))
        return [id for (id,) in rows]

    async def usual_moves(self, game: str) -> dict[int, float]:
        """How many moves a match of this game has taken here, by its number of seats."""
        sums = func.sum(game_tallies.c.moves), func.sum(game_tallies.c.matches)
        query = select(game_tallies.c.seats, *sums).filter_by(game=game, turn_order=0)
        query = query.group_by(game_tallies.c.seats)
        rows = await read(self._engine, lambda connection: connection.execute(query).all())
        return {seats: moves / played for seats, moves, played in rows if moves and played}

    async def _listings(self, query: Executable, whose: str) -> list[TournamentListing]:
        rows = await read(self._engine, lambda c: c.execute(query, {"whose": whose}).all())
        found = []
        for id, code, settings, at, round, count, playing in rows:
            planned = len(settings["plan"])
            progress = round, planned, count, round == planned and not playing
            found.append(TournamentListing(id, code, settings["name"], *progress, as_datetime(at)))
        return found

    # Changing

    async def create(
        self, settings: TournamentSettings, organiser: str, club: str | None, most_a_day: int | None
    ) -> str:
        """Returns its code."""
        id, code = random_id(), random_id(CODE_LENGTH)
        row = {"id": id, "code": code, "screen_key": random_id(), "club_id": club, "revision": 0}
        today = select(func.count()).join_from(organisers, tournaments)
        today = today.where(
            organisers.c.player_id == organiser, tournaments.c.created_at > now() - _DAY_MS
        )

        def insert(connection: Connection) -> None:
            if most_a_day and connection.execute(today).scalar_one() >= most_a_day:
                raise Refusal(
                    "too_many_tournaments", f"A player may open {most_a_day} tournaments a day."
                )
            new = tournaments.insert().values(settings=to_builtins(settings), created_at=now())
            connection.execute(new, row)
            connection.execute(organisers.insert(), {"tournament_id": id, "player_id": organiser})

        await in_turn(self._writer, f"tournaments of {organiser}", insert)
        return code

    async def change(
        self,
        id: str,
        change: Callable[Concatenate[Connection, str, Arguments], None],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> None:
        """Carry out one of `changes`, and mark the tournament's tables as due to hear of it."""

        def carry_out(connection: Connection) -> None:
            if not connection.execute(revising(tournaments.c.id == id)).rowcount:
                raise unknown_tournament()
            change(connection, id, *arguments, **keywords)

        await in_turn(self._writer, f"tournament {id}", carry_out)

    async def put_off(self, id: str, revision: int, due_at: int | None) -> None:
        """Its tables were told of this revision. If that was not the last, they are due again."""
        when = case((tournaments.c.revision == revision, literal(due_at, BigInteger)), else_=0)
        its = tournaments.update().filter_by(id=id).values(due_at=when)

        def update(connection: Connection) -> None:
            connection.execute(its)

        await self._writer.run(update)


_AWAITED = select(round_tables.c.table_id).where(
    round_tables.c.correction.is_(None),
    ~select(matches.c.id).where(matches.c.id == round_tables.c.match_id).exists(),
    round_tables.c.table_id.not_in(select(closed_tables.c.table_id)),
)


def tables_in_play() -> Select[int]:
    """The ids of all the tables of the tournaments in which a match is still awaited."""
    theirs = round_tables.alias()
    awaiting = _AWAITED.with_only_columns(round_tables.c.tournament_id)
    return select(theirs.c.table_id).where(theirs.c.tournament_id.in_(awaiting))


def is_tournament_code(typed: str) -> bool:
    return len(plain_code(typed)) == CODE_LENGTH


def unknown_tournament() -> Refusal:
    return Refusal("unknown_tournament", "No tournament has this code.")


def _listed(wanted: ColumnElement[bool]) -> Executable:
    started = select(func.count()).where(rounds.c.tournament_id == tournaments.c.id)
    entered = select(func.count()).where(
        entrants.c.tournament_id == tournaments.c.id, entrants.c.status != "removed"
    )
    return (
        select(*tournaments.c["id", "code", "settings", "created_at"])
        .add_columns(started.scalar_subquery(), entered.scalar_subquery())
        .add_columns(_AWAITED.where(round_tables.c.tournament_id == tournaments.c.id).exists())
        .where(wanted)
        .order_by(tournaments.c.created_at.desc())
        .limit(MOST_LISTED)
    )


# Built once, since every history page asks.
_WHOSE = bindparam("whose", type_=Text)
_OF_CLUB = _listed(tournaments.c.club_id == _WHOSE)
_OF_PLAYER = _listed(
    tournaments.c.id.in_(
        union(
            select(organisers.c.tournament_id).filter_by(player_id=_WHOSE),
            select(entrants.c.tournament_id)
            .filter_by(player_id=_WHOSE)
            .where(entrants.c.status != "removed"),
        )
    )
)
