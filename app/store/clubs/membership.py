"""Joining, leaving and closing, inside the caller's transaction and its turn at `TURN`.

Members see each other even if they are private, so each of these changes what some reader sees of
some matches, and a sync has to hear of those again.
"""

from sqlalchemy import Connection, Select, literal, select, union

from app.store.clubs.results import keep_shared_matches
from app.store.clubs.roles import Role
from app.store.database.schema import (
    Moment,
    club_cards,
    club_matches,
    club_members,
    club_seasons,
    clubs,
    former_members,
    former_seats,
    match_seats,
    players,
)
from app.store.database.stamps import as_datetime, now
from app.store.database.turns import take_turn
from app.store.holdings import PlayerHolding
from app.store.records.recording import keep_former_seats, touch
from app.store.tournaments.changes import part_from_club

#: Clubs change seldom, so they all take one turn, and no two changes can wait for each other.
TURN = "clubs"


def admit(connection: Connection, club: str, player: str, role: Role) -> None:
    row = {"club_id": club, "player_id": player, "role": role, "joined_at": now()}
    connection.execute(club_members.insert(), row)
    # A child on the roster is new, so has neither matches nor a sync.
    if role != "child":
        for member in _private_members(connection, club):
            touch(connection, member)


def dismiss(connection: Connection, club: str, player: str) -> None:
    keep_shared_matches(connection, club, player)
    _part(connection, club)
    _end_membership(connection, club, player)


def close(connection: Connection, club: str) -> None:
    """Its children should have been erased first: any that remain lose their cards."""
    _part(connection, club)
    for member in connection.scalars(_members_of(club)).all():
        _end_membership(connection, club, member)
    for table in (club_matches, club_seasons):
        connection.execute(table.delete().filter_by(club_id=club))
    part_from_club(connection, club)
    connection.execute(clubs.delete().filter_by(id=club))


def organisers_of(connection: Connection, club: str) -> list[str]:
    return list(connection.scalars(_members_of(club).filter_by(role="organiser")))


def _members_of(club: str) -> Select[str]:
    return select(club_members.c.player_id).filter_by(club_id=club)


def _private_members(connection: Connection, club: str) -> list[str]:
    """Those who have played, that is."""
    has_played = select(match_seats.c.seat).where(match_seats.c.player_id == players.c.id)
    query = select(players.c.id).where(players.c.id.in_(_members_of(club)), players.c.private)
    return list(connection.scalars(query.where(has_played.exists())))


def _part(connection: Connection, club: str) -> None:
    """Someone is about to lose sight of the club's private members, or they of someone."""
    for member in _private_members(connection, club):
        touch(connection, member)
        keep_former_seats(connection, member)


def _end_membership(connection: Connection, club: str, player: str) -> None:
    theirs = (club_members.c.club_id == club) & (club_members.c.player_id == player)
    spell = select(*club_members.c["player_id", "club_id", "joined_at"], literal(now(), Moment))
    connection.execute(
        former_members.insert().from_select(former_members.c.keys(), spell.where(theirs))
    )
    on_roster = select(club_members.c.player_id).where(theirs, club_members.c.role == "child")
    connection.execute(club_cards.delete().where(club_cards.c.player_id.in_(on_roster)))
    connection.execute(club_members.delete().where(theirs))


def _erase(connection: Connection, player: str) -> None:
    """Erasing itself resends their matches, and they will read no more."""
    theirs = select(club_members.c.club_id).filter_by(player_id=player)
    if connection.scalar(theirs.limit(1)):
        take_turn(connection, TURN)
    for club in connection.scalars(theirs).all():
        keep_shared_matches(connection, club, player)
        _end_membership(connection, club, player)
        if not organisers_of(connection, club):
            close(connection, club)
    seats = union(
        select(match_seats.c.seat).filter_by(player_id=player),
        select(former_seats.c.seat).filter_by(player_id=player),
    )
    if connection.execute(seats.limit(1)).first() is None:
        connection.execute(former_members.delete().filter_by(player_id=player))


def _children_left_alone(connection: Connection, player: str) -> list[str]:
    """Those on the rosters of the clubs that have no other organiser."""
    theirs = select(club_members.c.club_id).filter_by(player_id=player)
    return [
        child
        for club in connection.scalars(theirs).all()
        if organisers_of(connection, club) == [player]
        for child in connection.scalars(_members_of(club).filter_by(role="child"))
    ]


def _download(connection: Connection, player: str) -> object:
    present = select(clubs.c.id, clubs.c.name, *club_members.c["role", "joined_at"])
    present = present.join(club_members).where(club_members.c.player_id == player)
    past = select(*former_members.c["club_id", "joined_at", "left_at"]).filter_by(player_id=player)
    return [
        *(
            {"id": id, "name": name, "role": role, "joined_at": as_datetime(joined)}
            for id, name, role, joined in connection.execute(present.order_by("joined_at"))
        ),
        *(
            {"id": id, "joined_at": as_datetime(joined), "left_at": as_datetime(left)}
            for id, joined, left in connection.execute(past.order_by("joined_at"))
        ),
    ]


HOLDING = PlayerHolding(
    "clubs",
    [club_members.c.player_id, club_cards.c.player_id],
    _erase,
    _download,
    _children_left_alone,
)
