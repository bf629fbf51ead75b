"""Who may see whom. Every query that names a player for someone else asks here."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import (
    ColumnElement,
    CompoundSelect,
    Connection,
    Executable,
    Subquery,
    Text,
    bindparam,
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
    return _visible_to_player(literal(reader.player)) if reader.player else ~players.c.private


class ForReaders:
    """A query that names players. It is built once, which costs more than running it."""

    def __init__(self, build: Callable[[ColumnElement[bool]], Executable]) -> None:
        """`build` is given what `visible_to` would return."""
        self._for_operator = build(visible_to(OPERATOR))
        self._for_stranger = build(visible_to(STRANGER))
        self._for_player = build(_VISIBLE_TO_READER)

    def rows(self, connection: Connection, reader: Reader, **parameters: object) -> Sequence[Any]:
        if reader.sees_everyone:
            query = self._for_operator
        else:
            query = self._for_player if reader.player else self._for_stranger
        return connection.execute(query, {**parameters, "reader": reader.player}).all()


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
    return player.in_(_household(literal(reader.player))) if reader.player else false()


def hidden_among(connection: Connection, reader: Reader, ids: Collection[str]) -> set[str]:
    """Those who are erased, or private to this reader."""
    return {id for (id,) in _HIDDEN.rows(connection, reader, ids=list(ids))}


_ME, _MET = players.alias("me"), rivalries.alias("met")
_MY_CLUBS, _THEIR_CLUBS = club_members.alias("my_clubs"), club_members.alias("their_clubs")


def _household(reader: ColumnElement[Any]) -> CompoundSelect[str]:
    wards = select(children.c.player_id).where(children.c.guardian_id == reader)
    return select(_ME.c.id).where(_ME.c.id == reader).union_all(wards)


def _visible_to_player(reader: ColumnElement[Any]) -> ColumnElement[bool]:
    played_together = select(_MET.c.rival_id).where(
        _MET.c.player_id == players.c.id, _MET.c.rival_id.in_(_household(reader))
    )
    same_club = select(_THEIR_CLUBS.c.club_id).where(
        _THEIR_CLUBS.c.player_id == players.c.id,
        _MY_CLUBS.c.club_id == _THEIR_CLUBS.c.club_id,
        _MY_CLUBS.c.player_id == reader,
    )
    return or_(
        ~players.c.private,
        players.c.id.in_(_household(reader)),
        same_club.correlate(players).exists(),
        played_together.correlate(players).exists(),
    )


_VISIBLE_TO_READER = _visible_to_player(bindparam("reader", type_=Text))
_HIDDEN = ForReaders(
    lambda visible: select(players.c.id).where(
        players.c.id.in_(bindparam("ids")), (players.c.status == "erased") | ~visible
    )
)
