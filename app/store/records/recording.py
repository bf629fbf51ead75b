"""Writing the record of a match, and the few ways in which it can change afterwards.

Each runs inside its caller's transaction, and holds the turn to write records until that ends.
So revisions rise in the order of commits, and no rating is computed from a stale one.
"""

from collections.abc import Sequence

from sqlalchemy import BigInteger, Connection, bindparam, false, func, select, tuple_

from app.store.database.prepared import Prepared
from app.store.database.schema import (
    children,
    former_seats,
    match_seats,
    matches,
    players,
    progress,
    resends,
    rivalries,
    standings,
)
from app.store.database.stamps import could_be_id
from app.store.records.fairness import rated_seats
from app.store.records.periods import LAST_NUMBER, TIES
from app.store.records.summaries import Row, count_in, count_out
from app.store.tables.log import Statements

#: Every table's moves wait for the writer, so a transaction changes no more matches than this.
MATCHES_AT_ONCE = 500
LAST_REVISION = select(func.coalesce(func.max(matches.c.revision), 0))

_NEXT_REVISION = LAST_REVISION.scalar_subquery() + 1
_INSERT_MATCH = Prepared(
    matches.insert()
    .values(
        revision=_NEXT_REVISION,
        number=bindparam("first_number", type_=BigInteger) + _NEXT_REVISION % TIES,
    )
    .returning(matches.c.number)
)
_INSERT_SEATS = Prepared(match_seats.insert())
_REVISE = matches.update().where(matches.c.number == bindparam("changed"))
_POSTGRESQL_TURN = Prepared(select(func.pg_advisory_xact_lock(int.from_bytes(b"rec"))))


def recording(match: Row, seats: Sequence[Row]) -> Statements:
    """The statements that store a finished match, and count it in ratings and statistics."""
    copied = {"game": match["game"], "with_bots": any(seat["bot"] for seat in seats)}
    usual = dict.fromkeys(("hinted", "resigned", "unopened", "excused", "no_gain"), False)
    seats = [
        {**usual, **seat, **copied, "side": seat["seat"] if seat["team"] is None else seat["team"]}
        for seat in seats
    ]
    match = {**match, **copied, "rated": _is_rated(match, seats)}

    def insert(connection: Connection) -> None:
        # On SQLite the insert itself takes the turn.
        if connection.dialect.name == "postgresql":
            _POSTGRESQL_TURN.run(connection, {})
        first_number = match["finished_at"] * TIES
        (number,) = _INSERT_MATCH.first(connection, {**match, "first_number": first_number}) or ()
        _INSERT_SEATS.run(connection, *({**seat, "match_number": number} for seat in seats))
        count_in(connection, {**match, "number": number}, seats)

    return insert


def touch(connection: Connection, player_id: str, after: int = -1) -> None:
    """Mark a player's matches as changed, so that a sync fetches them again.

    If they have many, the rest are left in `resends`, for `Players.resend_matches`.
    """
    _take_turn(connection)
    numbers = _matches_of(connection, player_id, after, MATCHES_AT_ONCE)
    _revise(connection, numbers)
    connection.execute(resends.delete().filter_by(player_id=player_id))
    if len(numbers) == MATCHES_AT_ONCE:
        connection.execute(resends.insert(), {"player_id": player_id, "after_match": numbers[-1]})


def set_private(connection: Connection, player_id: str, private: bool) -> None:
    """Hide a player from strangers, or show them again."""
    _take_turn(connection)
    if connection.scalar(select(players.c.private).filter_by(id=player_id)) == private:
        return
    if private:
        keep_former_seats(connection, player_id)
    else:
        connection.execute(former_seats.delete().filter_by(player_id=player_id))
    connection.execute(players.update().filter_by(id=player_id).values(private=private))
    touch(connection, player_id)


def anonymise(connection: Connection, player_id: str, most: int | None = None) -> bool:
    """Leave a nameless seat in each of a player's matches, and drop their statistics.

    Given `most`, it does only that many matches, and returns whether there may be more.
    """
    _take_turn(connection)
    if numbers := _matches_of(connection, player_id, -1, most):
        _revise(connection, numbers)
        keep_former_seats(connection, player_id, numbers[0], numbers[-1])
        seats = match_seats.update().where(match_seats.c.match_number <= numbers[-1])
        connection.execute(seats.filter_by(player_id=player_id).values(player_id=None))
    connection.execute(standings.delete().filter_by(player_id=player_id))
    steps = select(progress.c.game, progress.c.position).filter_by(player_id=player_id)
    some = tuple_(progress.c.game, progress.c.position).in_(steps.limit(most).correlate(None))
    dropped = connection.execute(progress.delete().filter_by(player_id=player_id).where(some))
    if most in (len(numbers), dropped.rowcount):
        return True
    connection.execute(
        former_seats.update().filter_by(guardian_id=player_id).values(guardian_id=None)
    )
    rivals = select(rivalries.c.rival_id).filter_by(player_id=player_id)
    mirrored = rivalries.c.player_id.in_(rivals) & (rivalries.c.rival_id == player_id)
    connection.execute(rivalries.delete().where(mirrored))
    connection.execute(rivalries.delete().filter_by(player_id=player_id))
    return False


def void(connection: Connection, match_id: str) -> bool:
    """Take a match out of ratings and statistics. False if no finished match has this id."""
    if not could_be_id(match_id):
        return False
    _take_turn(connection)
    match = connection.execute(select(matches).filter_by(id=match_id)).first()
    if match and not match.voided:
        seats = connection.execute(select(match_seats).filter_by(match_number=match.number))
        count_out(connection, match._asdict(), [seat._asdict() for seat in seats])
        _revise(connection, [match.number], voided=True, rated=False)
    return match is not None


def _matches_of(
    connection: Connection, player_id: str, after: int, most: int | None
) -> Sequence[int]:
    number = match_seats.c.match_number
    theirs = select(number).where(match_seats.c.player_id == player_id, number > after)
    return connection.scalars(theirs.order_by(number).limit(most)).all()


def keep_former_seats(
    connection: Connection, player_id: str, first: int = 0, last: int = LAST_NUMBER
) -> None:
    kept = select(former_seats.c.match_number).filter_by(player_id=player_id)
    kept = kept.where(former_seats.c.match_number.between(first, last))
    guardian = select(children.c.guardian_id).filter_by(player_id=player_id).scalar_subquery()
    seats = (
        select(*match_seats.c["player_id", "match_number", "seat"], ~players.c.private, guardian)
        .join_from(match_seats, players)
        .where(players.c.id == player_id, match_seats.c.match_number.not_in(kept))
        .where(match_seats.c.match_number.between(first, last))
    )
    connection.execute(former_seats.insert().from_select(former_seats.c.keys(), seats))


def _is_rated(match: Row, seats: Sequence[Row]) -> bool:
    return (
        match["ending"] != "abandoned"
        and not match["unrated"]
        and any(seat["won"] or seat["resigned"] for seat in seats)
        and all(seat["player_id"] for seat in seats)
        and len({seat["side"] for seat in rated_seats(seats)}) > 1
    )


def _take_turn(connection: Connection) -> None:
    if connection.dialect.name == "postgresql":
        _POSTGRESQL_TURN.run(connection, {})
    else:
        connection.execute(matches.update().where(false()).values(voided=False))


def _revise(connection: Connection, numbers: Sequence[int], **changes: object) -> None:
    revisions = enumerate(numbers, connection.execute(LAST_REVISION).scalar_one() + 1)
    if rows := [{"changed": number, "revision": new, **changes} for new, number in revisions]:
        connection.execute(_REVISE, rows)
