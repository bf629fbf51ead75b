"""Old chat and abandoned lobbies. Each call does a small amount of work, however much there is."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Connection, select

from app.store.admin.chat import BLANK
from app.store.admin.lists import IS_OPEN, latest
from app.store.admin.reports import lines_under_review
from app.store.database.schema import log, tables
from app.store.database.schema.admin import IS_REMARK
from app.store.database.schema.tournaments import round_tables
from app.store.tables.closing import close_table
from app.store.tables.log import CONDUCT, MOVE, OPENING, REMARK, SEATING
from app.store.tournaments import snapshot

#: Every table's moves wait for the writer while it deletes a batch.
LINES_AT_ONCE = 200
TABLES_AT_ONCE = 200


def next_with_old_chat(connection: Connection, after: int, before: int) -> int | None:
    """The first table after that id with a line from before that moment."""
    query = select(log.c.table_id).where(IS_REMARK, log.c.table_id > after, log.c.at < before)
    id: int | None = connection.scalar(query.order_by(log.c.table_id).limit(1))
    return id


def old_lines(connection: Connection, table_id: int, before: int) -> Sequence[int]:
    """A batch of their numbers. A line that was reported waits for the operator."""
    query = select(log.c.number).where(IS_REMARK, log.c.table_id == table_id, log.c.at < before)
    query = query.where(log.c.body != BLANK, log.c.number.not_in(lines_under_review(table_id)))
    return connection.scalars(query.limit(LINES_AT_ONCE)).all()


def idle_lobbies(connection: Connection, after: int, before: int) -> tuple[list[int], int | None]:
    """Those in the next batch of tables, and the batch's last id, which is None at the end."""
    batch = select(tables.c.id, _is_idle_lobby(before)).where(tables.c.id > after)
    rows = connection.execute(batch.order_by(tables.c.id).limit(TABLES_AT_ONCE)).all()
    return [id for id, idle in rows if idle], rows[-1].id if rows else None


def clear_lobby(connection: Connection, table_id: int, before: int, played: bool) -> bool:
    """False if someone has just come back. Finished matches stay, and chat has its own time."""
    still = select(tables.c.code).where(tables.c.id == table_id, _is_idle_lobby(before))
    if not ((code := connection.scalar(still)) and close_table(connection, code)):
        return False
    if not played:
        connection.execute(log.delete().where(log.c.table_id == table_id, log.c.kind != REMARK))
    return True


def in_tournament(connection: Connection, table_id: int) -> bool:
    """Whether the table is one of a tournament that is still going."""
    id = connection.scalar(select(round_tables.c.tournament_id).filter_by(table_id=table_id))
    tournament = snapshot.load(connection, id) if id else None
    return bool(tournament and not tournament.finished)


def _is_idle_lobby(before: int) -> ColumnElement[bool]:
    in_lobby = latest("kind", SEATING, OPENING, MOVE, CONDUCT) == SEATING
    return IS_OPEN & in_lobby & (latest("at") < before)
