"""Who may see whom. Every query that names a player for someone else asks here."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import (
    ColumnElement,
    Connection,
    Subquery,
    case,
    false,
    func,
    literal,
    or_,
    select,
    true,
    union_all,
)

from app.store.database.schema import (
    Moment,
    children,
    club_members,
    former_members,
    former_seats,
    match_seats,
    players,
    rivalries,
)
from app.store.database.stamps import now
from app.store.records.periods import TIES


@dataclass(frozen=True, slots=True)
class Reader:
    """Whoever is reading records."""

    player: str | None = None
    sees_everyone: bool = False


STRANGER = Reader()
#: A program that opens the database itself has nothing hidden from it.
OPERATOR = Reader(sees_everyone=True)


def visible_to(reader: Reader) -> ColumnElement[bool]:
    """A condition on `players`: the reader may know who this is."""
    if reader.sees_everyone:
        return true()
    if not reader.player:
        return ~players.c.private
    met = rivalries.alias("met")
    played_together = select(met.c.rival_id).where(
        met.c.player_id == players.c.id, in_household(met.c.rival_id, reader)
    )
    theirs, mine = club_members.alias("their_club"), club_members.alias("my_club")
    same_club = select(theirs.c.club_id).where(
        theirs.c.player_id == players.c.id,
        mine.c.club_id == theirs.c.club_id,
        mine.c.player_id == reader.player,
    )
    return or_(
        ~players.c.private,
        in_household(players.c.id, reader),
        same_club.correlate(players).exists(),
        played_together.correlate(players).exists(),
    )


def once_visible_to(reader: Reader, player: str) -> ColumnElement[bool]:
    """A condition on a player's `former_seats`: the reader could once tell whose seat it was."""
    if reader.sees_everyone:
        return true()
    if not reader.player:
        return former_seats.c.public
    theirs, mine = former_seats.alias("theirs"), match_seats.alias("mine")
    played_together = (
        select(mine.c.seat)
        .join_from(theirs, mine, mine.c.match_number == theirs.c.match_number)
        .where(theirs.c.player_id == player, in_household(mine.c.player_id, reader))
    )
    guarded = former_seats.c.guardian_id == reader.player
    clubmates = former_seats.c.match_number < _parted_at(reader.player, player) * TIES + TIES
    return or_(former_seats.c.public, guarded, played_together.exists(), clubmates)


def _parted_at(one: str, other: str) -> ColumnElement[int]:
    """When two people last shared a club, or null if they never did."""

    def spells(player: str) -> Subquery:
        columns = "club_id", "joined_at"
        past = select(*former_members.c[columns], former_members.c.left_at)
        present = select(*club_members.c[columns], literal(now(), Moment))
        return union_all(*(it.filter_by(player_id=player) for it in (past, present))).subquery()

    a, b = spells(one).c, spells(other).c
    first_to_leave = case((a.left_at < b.left_at, a.left_at), else_=b.left_at)
    overlapping = a.club_id == b.club_id, a.joined_at <= b.left_at, b.joined_at <= a.left_at
    return select(func.max(first_to_leave)).where(*overlapping).scalar_subquery()


def in_household(player: ColumnElement[str], reader: Reader) -> ColumnElement[bool]:
    """This is the reader, or a child who plays on the reader's devices."""
    if not reader.player:
        return false()
    me = players.alias()
    household = select(me.c.id).where(me.c.id == reader.player)
    return player.in_(
        household.union_all(
            select(children.c.player_id).where(children.c.guardian_id == reader.player)
        )
    )


def hidden_among(connection: Connection, reader: Reader, ids: Collection[str]) -> set[str]:
    """Those who are erased, or private to this reader."""
    hidden = (players.c.status == "erased") | ~visible_to(reader)
    return set(connection.scalars(select(players.c.id).where(players.c.id.in_(ids), hidden)))
