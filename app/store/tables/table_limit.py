"""How many unfinished tables one player may have."""

from sqlalchemy import Connection, func, select

from app.rules.engine import Refusal
from app.store.database.schema import open_seats, tables


def count_open_tables(connection: Connection, player: str, since: int) -> int:
    """Those that the player sits at, of the ones that were opened since that moment."""
    query = select(func.count()).join_from(open_seats, tables)
    query = query.where(open_seats.c.player_id == player, tables.c.created_at >= since)
    return connection.scalar(query) or 0


def check_room(player: str, most: int, since: int, connection: Connection) -> None:
    if count_open_tables(connection, player, since) >= most:
        raise Refusal(
            "too_many_tables",
            f"A player may have {most} unfinished tables. Finish one, or leave it.",
        )
