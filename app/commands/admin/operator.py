"""Changes the database, where running servers look for such changes."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table

from app.admin.chores import Chores
from app.commands import CommandError
from app.commands.serve.server import own_address, shared_address
from app.commands.shared import read_settings, store_errors_in_one_line
from app.rules.engine import Refusal
from app.settings import Settings
from app.store import Store
from app.store.admin import keys, lists, notes
from app.store.database.connections import file_of, open_database, parse_address, read
from app.store.database.stamps import as_datetime
from app.web.addresses import code_in

LINK_HOURS = keys.LINK_HOURS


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
    """Puts `Chores` into words for a terminal."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._settings = settings
        self._chores = Chores(store)

    async def sign_in(self, sign_out: bool) -> None:
        path = await self._chores.renew_link(sign_out)
        if sign_out:
            print("Every browser is signed out.")
        print(f"This opens the operator's page once, within {LINK_HOURS} hours:")
        print(await self._site() + path)

    async def players(self, search: str, limit: int) -> None:
        found = await self._chores.players(search, limit)
        rows = ((row.id, row.name, _when(row.created_at), row.status) for row in found)
        _show(("Id", "Name", "Joined (UTC)", "Status"), rows)

    async def rename(self, who: str, name: str) -> None:
        player = await self._chores.player(who)
        renamed = await self._chores.rename(player, name)
        print(f"{player.name} is now {renamed.name}.")

    async def ban(self, who: str, banned: bool) -> None:
        player = await self._chores.player(who)
        await self._chores.ban(player, banned)
        print(f"{player.name} is {'banned' if banned else 'no longer banned'}.")

    async def link(self, who: str) -> None:
        player = await self._chores.player(who)
        path = await self._chores.link(player)
        print(f"This signs one device in as {player.name}, within {LINK_HOURS} hours:")
        print(await self._site() + path)

    async def tables(self, limit: int) -> None:
        found = await read(self._store.engine, lambda c: lists.unfinished_tables(c, limit))
        _show(("Code", "Opened (UTC)", "People"), ((c, _when(at), who) for c, at, who in found))

    async def close(self, code: str) -> None:
        await self._chores.close(code_in(code))
        print("The table is closed.")

    async def void(self, match: str) -> None:
        await self._chores.void(code_in(match))
        print("The match no longer counts.")

    async def reports(self) -> None:
        rows = (
            (it.id, it.player, "chat" if it.is_line else "name", it.words, ", ".join(it.reporters))
            for it in await self._chores.open_reports()
        )
        _show(("Report", "Player", "Of", "Words", "Reported by"), rows)

    async def settle(self, report: str, remove_line: bool) -> None:
        await self._chores.settle(report, remove_line)
        print("The line is removed." if remove_line else "The report is closed.")

    async def joining(self, switch: str | None) -> None:
        controls = self._store.controls
        if switch:
            await controls.set_joining(switch == "on")
        print(f"New players {'may' if await controls.joining() else 'may not'} join.")

    async def clearing(self, chat_days: int | None, lobby_days: int | None) -> None:
        controls = self._store.controls
        if (chat_days, lobby_days) != (None, None):
            await controls.set_clearing(chat_days, lobby_days)
        choice = await controls.clearing()
        print(f"Chat is {_kept(choice.chat_days)}.")
        print(f"Abandoned lobbies are {_kept(choice.lobby_days)}.")

    async def _site(self) -> str:
        """This command is not given the server's flags, so it goes by what `serve` last printed."""
        settings = self._settings
        served = await read(self._store.engine, lambda c: notes.get(c, notes.ADDRESS))
        if served and not settings.public_url:
            return served
        return shared_address(settings) or own_address(settings)


def _kept(days: int) -> str:
    return f"cleared away after {days} day{'s' * (days > 1)}" if days else "kept for ever"


def _is_unicode(text: str) -> bool:
    """Python reads an argument's stray bytes as lone surrogates."""
    return text.encode(errors="replace").decode() == text


def _when(moment: int) -> str:
    return f"{as_datetime(moment):%Y-%m-%d %H:%M}"


def _show(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(*titles, box=box.SIMPLE)
    for column in table.columns:
        # An id that is cut short or wrapped cannot be copied.
        column.no_wrap = column.header in ("Id", "Code", "Report", "Player")
    for row in rows:
        table.add_row(*row)
    # A name may look like Rich's markup.
    Console(markup=False, emoji=False, highlight=False).print(table)
