"""Each player's unfinished tables. A row comes and goes with the entry that seats or frees them."""

from collections.abc import Callable, Collection

from msgspec import Struct
from sqlalchemy import Connection, bindparam, false, func, select, true

from app.store.database.prepared import Prepared
from app.store.database.schema import closed_tables, log, open_seats, tables
from app.store.tables.sittings import sitting

_SIT = Prepared(open_seats.insert())
_RISE = Prepared(
    open_seats.delete().filter_by(table_id=bindparam("table_id"), player_id=bindparam("player_id"))
)
_ITS_SEATS = open_seats.update().filter_by(table_id=bindparam("its_table"))
_UNMARK_ALL = Prepared(_ITS_SEATS.values(waiting=false()))
_MARK = Prepared(_ITS_SEATS.filter_by(player_id=bindparam("player")).values(waiting=true()))


class OpenSeat(Struct):
    table_id: int
    code: str
    waiting: bool
    #: The body of the table's last seating, and whether a match was opened after it.
    seating: bytes
    playing: bool


def seating_change(
    table_id: int, came: Collection[str], went: Collection[str]
) -> Callable[[Connection], None]:
    def change(connection: Connection) -> None:
        for statement, players in ((_RISE, went), (_SIT, came)):
            if players:
                rows = [{"table_id": table_id, "player_id": player} for player in players]
                statement.run(connection, *rows)
        sitting(table_id, came)(connection)

    return change


def marking(table_id: int, waiting: Collection[str]) -> Callable[[Connection], None]:
    def mark(connection: Connection) -> None:
        _UNMARK_ALL.run(connection, {"its_table": table_id})
        for player in waiting:
            _MARK.run(connection, {"its_table": table_id, "player": player})

    return mark


def listings(connection: Connection, player: str, limit: int) -> list[OpenSeat]:
    earlier, following = log.alias(), log.alias()
    last_seating = (
        select(func.max(earlier.c.number))
        .where(earlier.c.table_id == tables.c.id, earlier.c.kind == "seating")
        .scalar_subquery()
    )
    opened = select(following).where(
        following.c.table_id == log.c.table_id,
        following.c.number == log.c.number + 1,
        following.c.kind == "opening",
    )
    query = (
        select(tables.c.id, tables.c.code, open_seats.c.waiting, log.c.body, opened.exists())
        .join_from(open_seats, tables)
        .join(log, (log.c.table_id == tables.c.id) & (log.c.number == last_seating))
        .where(open_seats.c.player_id == player)
        # Someone may have sat down before their server learnt of the closing.
        .where(tables.c.id.not_in(select(closed_tables.c.table_id)))
        .order_by(open_seats.c.waiting.desc(), tables.c.id.desc())
        .limit(limit)
    )
    return [OpenSeat(*row) for row in connection.execute(query)]
