"""What only a player knows about their place at a table: their standing order and last look."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection, Engine, select
from sqlalchemy.dialects import postgresql, sqlite

from app.store.database.connections import read
from app.store.database.schema import seat_notes, tables
from app.store.database.writer import Writer
from app.store.holdings import PlayerHolding
from app.store.tables.wakings import put_off, wake_tables_of

#: How a window is answered for someone who is away.
StandingOrder = Literal["bot", "always", "never"]


class SeatNote(Struct, frozen=True):
    standing_order: StandingOrder = "bot"
    #: They have seen the log's entries below this number.
    seen: int = 0


class Occasion(Struct, frozen=True):
    """Something to alert a player of, by the numbers of the log's entries."""

    #: Where it began. There is one alert for each.
    began: int
    #: Its latest news. Whoever has seen that needs no alert.
    latest: int


class SeatNotes:
    def __init__(self, engine: Engine, writer: Writer) -> None:
        self._engine = engine
        self._writer = writer

    async def of(self, table_id: int, player: str) -> SeatNote:
        query = select(seat_notes.c.standing_order, seat_notes.c.seen)
        query = query.filter_by(table_id=table_id, player_id=player)
        row = await read(self._engine, lambda connection: connection.execute(query).first())
        return SeatNote(*row) if row else SeatNote()

    async def set_order(self, table_id: int, player: str, order: StandingOrder) -> None:
        def write(connection: Connection) -> None:
            _make_room(connection, table_id, player)
            theirs = seat_notes.update().filter_by(table_id=table_id, player_id=player)
            connection.execute(theirs.values(standing_order=order))

        await self._writer.run(write)

    async def note_look(self, table_id: int, player: str, length: int) -> None:
        def write(connection: Connection) -> None:
            _make_room(connection, table_id, player)
            theirs = seat_notes.update().filter_by(table_id=table_id, player_id=player)
            connection.execute(theirs.where(seat_notes.c.seen < length).values(seen=length))

        await self._writer.run(write)

    async def rest(
        self, table_id: int, length: int, until: int | None, occasions: Mapping[str, Occasion]
    ) -> list[str]:
        """Put a table's waking off, and return the players whom this node, and no other, alerts."""
        claimed: list[str] = []

        def write(connection: Connection) -> None:
            # The writer runs a write again if another in its group fails.
            claimed.clear()
            if put_off(connection, table_id, length, until):
                for player, occasion in occasions.items():
                    if _claim(connection, table_id, player, occasion):
                        claimed.append(player)

        await self._writer.run(write)
        return claimed


def _make_room(connection: Connection, table_id: int, player: str) -> None:
    dialect = sqlite if connection.dialect.name == "sqlite" else postgresql
    insert = dialect.insert(seat_notes).values(table_id=table_id, player_id=player)
    connection.execute(insert.on_conflict_do_nothing())


def _claim(connection: Connection, table_id: int, player: str, occasion: Occasion) -> bool:
    _make_room(connection, table_id, player)
    theirs = seat_notes.update().filter_by(table_id=table_id, player_id=player)
    unaware = (seat_notes.c.alerted < occasion.began) & (seat_notes.c.seen <= occasion.latest)
    return bool(connection.execute(theirs.where(unaware).values(alerted=occasion.began)).rowcount)


def _erase(connection: Connection, player: str) -> None:
    connection.execute(seat_notes.delete().filter_by(player_id=player))
    # A bot takes their seat, and it may be its move.
    wake_tables_of(connection, player)


def _download(connection: Connection, player: str) -> object:
    query = select(tables.c.code.label("table"), seat_notes.c.standing_order)
    query = query.join_from(seat_notes, tables).where(seat_notes.c.player_id == player)
    return [{"table": code, "standing_order": order} for code, order in connection.execute(query)]


HOLDING = PlayerHolding("standing_orders", [seat_notes.c.player_id], _erase, _download)
