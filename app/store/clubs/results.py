"""Which results count for a club: its tournaments', and any other match between its members."""

from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, Select, func, literal, select, union

from app.store.database.schema import club_matches, club_members, match_seats, matches
from app.store.database.schema.tournaments import round_tables, tournaments
from app.store.records.periods import TIES, Period
from app.store.tournaments.snapshot import DrawnTable, load


@dataclass(frozen=True, slots=True)
class Finisher:
    #: None for a bot, and for anyone who is not a member or was not one yet.
    player: str | None
    rank: int
    team: int | None
    won: bool


def tournament_tables(connection: Connection, club: str, season: Period) -> list[DrawnTable]:
    """Those of the rounds that started in this season."""
    ids = connection.scalars(select(tournaments.c.id).filter_by(club_id=club)).all()
    return [
        table
        for snapshot in filter(None, (load(connection, id) for id in ids))
        for round in snapshot.rounds
        if season.low <= round.started_at * TIES < season.high
        for table in round.tables
    ]


def other_matches(connection: Connection, club: str, season: Period) -> list[list[Finisher]]:
    """The seats of each that finished in this season, and counts."""
    seat, kept = match_seats.c, club_matches.c.match_number
    numbers = union(
        _shared_matches(club).where(seat.match_number.between(season.low, season.high - 1)),
        select(kept).filter_by(club_id=club).where(kept.between(season.low, season.high - 1)),
    )
    in_tournaments = select(round_tables.c.match_id).join(tournaments).filter_by(club_id=club)
    query = (
        select(seat.match_number, club_members.c.player_id, seat.rank, seat.team, seat.won)
        .join_from(matches, match_seats)
        .outerjoin(club_members, _as_a_member(club))
        .where(matches.c.number.in_(numbers), matches.c.id.not_in(in_tournaments))
        .where(~matches.c.voided, matches.c.ending != "abandoned", ~seat.unopened)
    )
    found: defaultdict[int, list[Finisher]] = defaultdict(list)
    for number, *finisher in connection.execute(query):
        found[number].append(Finisher(*finisher))
    return list(found.values())


def keep_shared_matches(connection: Connection, club: str, leaver: str) -> None:
    """So that nobody loses the points won against someone who leaves."""
    theirs = select(match_seats.c.match_number).filter_by(player_id=leaver)
    kept = select(club_matches.c.match_number).filter_by(club_id=club)
    number = match_seats.c.match_number
    new = _shared_matches(club).where(number.in_(theirs.correlate(None)), number.not_in(kept))
    columns = ["match_number", "club_id"]
    connection.execute(club_matches.insert().from_select(columns, new.add_columns(literal(club))))


def _shared_matches(club: str) -> Select[int]:
    return (
        select(match_seats.c.match_number)
        .join_from(club_members, match_seats, _as_a_member(club))
        .group_by(match_seats.c.match_number)
        .having(func.count() > 1)
        .correlate(None)
    )


def _as_a_member(club: str) -> ColumnElement[bool]:
    return (
        (club_members.c.club_id == club)
        & (club_members.c.player_id == match_seats.c.player_id)
        & ~match_seats.c.unopened
        & (match_seats.c.match_number >= club_members.c.joined_at * TIES)
    )
