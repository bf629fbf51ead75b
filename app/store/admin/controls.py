"""What the operator has switched, and what the guards and `tavolata admin` look up."""

import secrets
import time
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Column, Connection, Engine, Table, Text

from app.store.admin import notes
from app.store.database.connections import read
from app.store.database.schema import metadata
from app.store.database.writer import Writer
from app.store.tables.table_limit import count_open_tables

controls = Table(
    "controls",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

#: How long a running server may take to notice a switch.
NOTICE_SECONDS = 2
#: The longest that chat or a lobby can be kept before it is cleared away.
MOST_DAYS = 3650


@dataclass(frozen=True, slots=True)
class Clearing:
    """After how many days each is cleared away. 0 keeps it for ever."""

    chat_days: int = 0
    lobby_days: int = 0


class Controls:
    def __init__(self, engine: Engine, writer: Writer) -> None:
        self._engine = engine
        self._writer = writer
        self._secret: str | None = None
        self._joining = True
        self._look_again_at = 0.0

    async def joining(self) -> bool:
        """Whether the server takes new players."""
        if time.monotonic() > self._look_again_at:
            self._joining = await self._get("joining") != "stopped"
            self._look_again_at = time.monotonic() + NOTICE_SECONDS
        return self._joining

    async def set_joining(self, allowed: bool) -> None:
        await self._put("joining", "open" if allowed else "stopped", replace=True)
        self._look_again_at = 0.0

    async def try_writing(self) -> None:
        """Raise a `StoreError` if nothing can be stored."""
        await self._put("health_check", str(time.time()), replace=True)

    async def secret(self) -> str:
        """A random key, the same for every server on this database."""
        while not self._secret:
            self._secret = await self._get("secret")
            if not self._secret:
                await self._put("secret", secrets.token_hex(32), replace=False)
        return self._secret

    async def open_tables(self, player: str, since: int) -> int:
        """How many unfinished tables a player sits at, of those opened since that moment."""
        return await read(self._engine, partial(count_open_tables, player=player, since=since))

    async def clearing(self) -> Clearing:
        chat, lobbies = [await self._get(f"clear_{what}") for what in ("chat", "lobbies")]
        return Clearing(int(chat or 0), int(lobbies or 0))

    async def set_clearing(self, chat_days: int | None, lobby_days: int | None) -> None:
        """None leaves a choice as it is. Servers act on a change without waiting for the day."""

        def put(connection: Connection) -> None:
            for what, days in (("chat", chat_days), ("lobbies", lobby_days)):
                if days is not None:
                    notes.put(connection, f"clear_{what}", str(days), controls)
            notes.put(connection, notes.CLEARED, "0")

        await self._writer.run(put)

    async def _get(self, name: str) -> str | None:
        return await read(self._engine, lambda connection: notes.get(connection, name, controls))

    async def _put(self, name: str, value: str, replace: bool) -> None:
        await self._writer.run(lambda c: notes.put(c, name, value, controls, replace))
