"""Changes the database, where running servers look for such changes."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from sqlalchemy import Connection

from app.commands import CommandError
from app.commands.serve.server import own_address, shared_address
from app.commands.shared import read_settings, store_errors_in_one_line
from app.rules.engine import Refusal
from app.settings import Settings
from app.store import Store
from app.store.admin import lists
from app.store.database.connections import file_of, open_database, parse_address, read
from app.store.database.stamps import as_datetime
from app.store.players.accounts import Player
from app.store.records import recording
from app.tables.live import identity
from app.web.addresses import code_in

LINK_HOURS = 24


@store_errors_in_one_line()
def run(job: str, arguments: Sequence[object], flags: dict[str, Any]) -> None:
    """Call the method of `Operator` that is named `job`."""
    settings = read_settings(flags)
    if (file := file_of(parse_address(settings.database))) and not file.exists():
        raise CommandError(f"There is no database at {file}. Name the server's with --database.")
    if any("\0" in text or not _is_unicode(text) for text in map(str, arguments)):
        raise CommandError("An argument is not plain text.")
    open_database(settings.database, settings.backup_folder).dispose()

    async def work() -> None:
        store = Store(settings.database)
        store.start()
        try:
            await getattr(Operator(store, settings), job)(*arguments)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        finally:
            await store.close()

    asyncio.run(work())


class Operator:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._settings = settings

    async def players(self, search: str, limit: int) -> None:
        found = await read(self._store.engine, lambda c: lists.newest_players(c, search, limit))
        rows = ((row.id, row.name, _when(row.created_at), row.status) for row in found)
        _show(("Id", "Name", "Joined (UTC)", "Status"), rows)

    async def rename(self, who: str, name: str) -> None:
        player = await self._player(who)
        renamed = await identity.rename(self._store, player.id, name)
        print(f"{player.name} is now {renamed.name}.")

    async def ban(self, who: str, banned: bool) -> None:
        player = await self._player(who)
        await self._store.players.ban(player.id, banned)
        print(f"{player.name} is {'banned' if banned else 'no longer banned'}.")

    async def link(self, who: str) -> None:
        player = await self._player(who)
        key = await self._store.devices.link(player.id, LINK_HOURS * 60 * 60)
        site = shared_address(self._settings) or own_address(self._settings)
        print(f"This signs one device in as {player.name}, within {LINK_HOURS} hours:")
        print(f"{site}me/link#{key}")

    async def tables(self, limit: int) -> None:
        found = await read(self._store.engine, lambda c: lists.unfinished_tables(c, limit))
        _show(("Code", "Opened (UTC)", "People"), ((c, _when(at), who) for c, at, who in found))

    async def close(self, code: str) -> None:
        if not await self._store.log.close(code_in(code)):
            raise CommandError("No open table has that code.")
        print("The table is closed.")

    async def void(self, match: str) -> None:
        found = False

        def void(connection: Connection) -> None:
            nonlocal found
            found = recording.void(connection, code_in(match))

        await self._store.writer.run(void)
        if not found:
            raise CommandError("No finished match has that id.")
        print("The match no longer counts.")

    async def joining(self, switch: str | None) -> None:
        controls = self._store.controls
        if switch:
            await controls.set_joining(switch == "on")
        print(f"New players {'may' if await controls.joining() else 'may not'} join.")

    async def _player(self, who: str) -> Player:
        if player := await self._store.players.by_id(who):
            return player
        match await read(self._store.engine, lambda c: lists.ids_named(c, who)):
            case []:
                raise CommandError(f"No player has the id or name {who!r}.")
            case [id]:
                return Player(id, who)
            case _:
                raise CommandError(
                    f"Several players are called {who!r}. Give an id, from: tavolata admin players"
                )


def _is_unicode(text: str) -> bool:
    """Python reads an argument's stray bytes as lone surrogates."""
    return text.encode(errors="replace").decode() == text


def _when(moment: int) -> str:
    return f"{as_datetime(moment):%Y-%m-%d %H:%M}"


def _show(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(*titles, box=box.SIMPLE)
    table.columns[0].no_wrap = True
    for row in rows:
        table.add_row(*row)
    # A name may look like Rich's markup.
    Console(markup=False, emoji=False, highlight=False).print(table)
