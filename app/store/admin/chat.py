"""Finding chat lines in a table's log, and taking them out."""

from collections.abc import Sequence

from msgspec import Struct, json
from sqlalchemy import Connection, func, select

from app.store.database.schema import log
from app.store.database.schema.admin import IS_REMARK

#: A remark that says nothing, and is shown to nobody. It keeps its entry's number taken.
BLANK = b'{"player":null,"name":"","text":null,"reaction":null}'
#: A page that has been open all evening shows more lines than a table loads.
_SEARCHED = 500


class ChatLine(Struct):
    """What the store needs of a remark."""

    player: str | None
    text: str | None


def chat_line(body: bytes) -> ChatLine:
    return json.decode(body, type=ChatLine)


def latest_lines(connection: Connection, table_id: int) -> list[tuple[int, ChatLine]]:
    """Each with its entry's number, newest first."""
    query = select(log.c.number, log.c.body).where(IS_REMARK, log.c.table_id == table_id)
    rows = connection.execute(query.order_by(log.c.at.desc()).limit(_SEARCHED))
    return [(number, chat_line(body)) for number, body in rows]


def blank_lines(connection: Connection, table_id: int, numbers: Sequence[int]) -> None:
    """For recent lines. A gap in the numbers would let a node that is behind write into it."""
    theirs = log.update().where(log.c.table_id == table_id, log.c.number.in_(numbers))
    connection.execute(theirs.values(body=BLANK))


def delete_lines(connection: Connection, table_id: int, numbers: Sequence[int]) -> None:
    """For old lines. The last entry stays, blank, since the next one's number follows from it."""
    last = connection.scalar(select(func.max(log.c.number)).where(log.c.table_id == table_id))
    gone = [number for number in numbers if number != last]
    connection.execute(log.delete().where(log.c.table_id == table_id, log.c.number.in_(gone)))
    if last in numbers:
        blank_lines(connection, table_id, [last])
