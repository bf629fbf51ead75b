"""What a player is to a club. It imports only the schema, so any part of the store may ask."""

from typing import Literal

from sqlalchemy import Connection, bindparam, select

from app.store.database.schema import club_members
from app.store.database.stamps import could_be_id

#: A `member` joined with an identity of their own. A `child` was made from the club's roster.
Role = Literal["organiser", "member", "child"]

_THEIRS = club_members.c.player_id == bindparam("player")
_ROLE = select(club_members.c.role).where(club_members.c.club_id == bindparam("club"), _THEIRS)
_ROSTER = select(club_members.c.club_id).where(_THEIRS, club_members.c.role == "child")


def role_in(connection: Connection, club: str, player: str) -> Role | None:
    """None for an outsider, and for a club that does not exist."""
    if not (could_be_id(club) and could_be_id(player)):
        return None
    role: Role | None = connection.scalar(_ROLE, {"club": club, "player": player})
    return role


def is_on_a_roster(connection: Connection, player: str) -> bool:
    return connection.scalar(_ROSTER, {"player": player}) is not None
