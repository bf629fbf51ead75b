"""A whole tournament as plain data, and how it is read."""

from collections import Counter, defaultdict
from collections.abc import Container
from typing import Literal

from msgspec import Struct, convert
from sqlalchemy import Connection, func, select

from app.store.database.schema import (
    closed_tables,
    club_members,
    match_seats,
    matches,
    players,
    tables,
)
from app.store.database.schema.tournaments import (
    entrants,
    organisers,
    round_seats,
    round_tables,
    rounds,
    tournaments,
)

#: Someone who is `out` has dropped out, and may return. Someone who is `removed` may not.
EntrantStatus = Literal["playing", "out", "removed"]


class RoundPlan(Struct, frozen=True):
    game: str
    options: dict[str, bool | int]


class TournamentSettings(Struct, frozen=True):
    name: str
    table_size: int
    plan: tuple[RoundPlan, ...]
    #: Played over days.
    slow: bool = False
    #: The round clock. At 0 there is none.
    round_minutes: int = 0
    chat: bool = True
    hints: bool = True
    #: Nobody new may enter.
    locked: bool = False


class Participant(Struct, frozen=True, gc=False):
    """An entrant or an organiser."""

    id: str
    #: As the tournament shows them. Namesakes are numbered in order of entry.
    name: str
    avatar: int | None
    private: bool
    status: EntrantStatus = "playing"
    #: Whether `name` is not their own.
    renamed: bool = False


class DrawnSeat(Struct, frozen=True, gc=False):
    #: None for a bot, and for someone who has erased themselves.
    player: str | None
    bot_name: str | None
    avatar: int
    team: int | None


class SeatOutcome(Struct, frozen=True, gc=False):
    rank: int
    won: bool
    #: They never came to the table.
    unopened: bool


class DrawnTable(Struct):
    id: int
    round: int
    #: From 1, within its round.
    number: int
    code: str
    match: str
    #: In order of play.
    seats: list[DrawnSeat]
    #: The organiser's rank for each seat.
    correction: list[int] | None = None
    #: From the match's record. None until it ends, and if it counts for nothing.
    outcome: list[SeatOutcome] | None = None
    recorded: bool = False
    #: By the operator.
    closed: bool = False

    @property
    def in_play(self) -> bool:
        return not (self.recorded or self.closed)

    @property
    def done(self) -> bool:
        """Whether the round need wait for it no longer."""
        return not self.in_play or self.correction is not None


class DrawnRound(Struct):
    number: int
    started_at: int
    #: When bots finish its matches. A pause puts this off.
    ends_at: int | None
    tables: list[DrawnTable]

    @property
    def done(self) -> bool:
        return all(table.done for table in self.tables)


class Snapshot(Struct):
    id: str
    code: str
    screen_key: str
    club_id: str | None
    paused_at: int | None
    revision: int
    settings: TournamentSettings
    organisers: dict[str, Participant]
    #: In order of entry.
    entrants: dict[str, Participant]
    rounds: list[DrawnRound]
    #: The members of its club, if it has one.
    club_roles: dict[str, str]

    def organises(self, player: str | None) -> bool:
        """In a club, only a member does."""
        if self.club_id is None:
            return player in self.organisers
        role = self.club_roles.get(player or "")
        return role == "organiser" or (role is not None and player in self.organisers)

    @property
    def finished(self) -> bool:
        return len(self.rounds) == len(self.settings.plan) and self.rounds[-1].done


def fingerprint(connection: Connection, id: str) -> tuple[object, ...]:
    """It changes whenever the snapshot does, and costs far less to read."""
    of_matches = (
        select(func.count(matches.c.id), func.max(matches.c.revision), func.count(tables.c.id))
        .add_columns(func.count(closed_tables.c.table_id))
        .select_from(_TABLES_WITH_FATES)
        .where(round_tables.c.tournament_id == id)
    )
    found = [connection.scalar(select(tournaments.c.revision).filter_by(id=id))]
    found += connection.execute(of_matches).one()
    for people in (entrants, organisers):
        of_people = select(func.sum(players.c.revised_at), func.count().filter(players.c.private))
        theirs = of_people.join_from(people, players).where(people.c.tournament_id == id)
        found += connection.execute(theirs).one()
    return *found, _club_roles(connection, id)


def load(connection: Connection, id: str) -> Snapshot | None:
    head = select(tournaments).filter_by(id=id)
    while row := connection.execute(head).first():
        roles = _club_roles(connection, id)
        snapshot = Snapshot(
            id=id,
            code=row.code,
            screen_key=row.screen_key,
            club_id=row.club_id,
            paused_at=row.paused_at,
            revision=row.revision,
            settings=convert(row.settings, TournamentSettings),
            organisers=_organisers(connection, id),
            entrants=_entrants(connection, id, roles if row.club_id else None),
            rounds=_rounds(connection, id),
            club_roles=roles,
        )
        # Each query sees the database as it then is, so a change in between could tear it.
        if connection.scalar(select(tournaments.c.revision).filter_by(id=id)) == row.revision:
            return snapshot
    return None


def _organisers(connection: Connection, id: str) -> dict[str, Participant]:
    query = select(*players.c["id", "name", "avatar", "private"]).join_from(organisers, players)
    query = query.where(organisers.c.tournament_id == id).order_by(players.c.name, players.c.id)
    return {row.id: Participant(*row) for row in connection.execute(query)}


def _club_roles(connection: Connection, id: str) -> dict[str, str]:
    club = select(tournaments.c.club_id).filter_by(id=id).scalar_subquery()
    query = select(*club_members.c["player_id", "role"]).where(club_members.c.club_id == club)
    return dict(connection.execute(query).all())


def _entrants(
    connection: Connection, id: str, members: Container[str] | None
) -> dict[str, Participant]:
    """Whoever was banned, or has left the tournament's club, counts as removed."""
    query = (
        select(*players.c["id", "name", "avatar", "private"], *entrants.c["status", "alias"])
        .add_columns(players.c.status == "banned")
        .join_from(entrants, players)
        .where(entrants.c.tournament_id == id)
        .order_by(entrants.c.entered_at, players.c.id)
    )
    found, namesakes = {}, Counter[str]()
    for player, name, avatar, private, status, alias, banned in connection.execute(query):
        barred = banned or (members is not None and player not in members)
        shown = alias or name
        namesakes[shown.casefold()] += 1
        if (nth := namesakes[shown.casefold()]) > 1:
            shown = f"{shown} {nth}"
        standing: EntrantStatus = "removed" if barred else status
        found[player] = Participant(player, shown, avatar, private, standing, shown != name)
    return found


def _rounds(connection: Connection, id: str) -> list[DrawnRound]:
    drawn = _tables(connection, id)
    query = select(*rounds.c["number", "started_at", "ends_at"]).filter_by(tournament_id=id)
    return [
        DrawnRound(number, started, ends, [table for table in drawn if table.round == number])
        for number, started, ends in connection.execute(query.order_by(rounds.c.number))
    ]


def _tables(connection: Connection, id: str) -> list[DrawnTable]:
    its = round_tables.c.tournament_id == id
    heads = (
        select(*round_tables.c["table_id", "round", "number", "code", "match_id", "correction"])
        .add_columns(matches.c.ending, matches.c.voided)
        .add_columns(tables.c.id.is_(None) | closed_tables.c.table_id.is_not(None))
        .select_from(_TABLES_WITH_FATES)
        .where(its)
        .order_by(round_tables.c.round, round_tables.c.number)
    )
    # Before the seats, so that a match that ends in between has all its ranks.
    rows = connection.execute(heads).all()
    of_seat = match_seats.c.match_number == matches.c.number
    seats = (
        select(*round_seats.c["table_id", "player_id", "bot_name", "avatar", "team"])
        .add_columns(*match_seats.c["rank", "won", "unopened"])
        .join_from(round_tables, round_seats)
        .outerjoin(matches, matches.c.id == round_tables.c.match_id)
        .outerjoin(match_seats, of_seat & (match_seats.c.seat == round_seats.c.seat))
        .where(its)
        .order_by(round_seats.c.seat)
    )
    seated: defaultdict[int, list[DrawnSeat]] = defaultdict(list)
    outcomes: defaultdict[int, list[SeatOutcome]] = defaultdict(list)
    for table_id, player, bot_name, avatar, team, *outcome in connection.execute(seats):
        seated[table_id].append(DrawnSeat(player, bot_name, avatar, team))
        outcomes[table_id].append(SeatOutcome(*outcome))
    found = []
    for table_id, round, number, code, match, correction, ending, voided, closed in rows:
        counts = ending not in (None, "abandoned") and not voided
        table = DrawnTable(table_id, round, number, code, match, seated[table_id], correction)
        table.outcome = outcomes[table_id] if counts else None
        table.recorded, table.closed = ending is not None, bool(closed)
        found.append(table)
    return found


_TABLES_WITH_FATES = (
    round_tables.outerjoin(matches, matches.c.id == round_tables.c.match_id)
    .outerjoin(tables, tables.c.id == round_tables.c.table_id)
    .outerjoin(closed_tables, closed_tables.c.table_id == round_tables.c.table_id)
)
