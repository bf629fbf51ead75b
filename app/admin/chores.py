"""All that the operator can do. Each change is to the database, where every server finds it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection, Row

from app.rules.engine import Refusal
from app.store import Store
from app.store.admin import keys, lists, reports
from app.store.admin.keys import LINK_HOURS
from app.store.admin.reports import OpenReport, Outcome
from app.store.database.connections import read
from app.store.database.turns import in_turn
from app.store.players.accounts import Player
from app.store.records import recording
from app.tables.live import identity

T = TypeVar("T")

#: More open reports than this wait until the older ones are dealt with.
MOST_REPORTS = 200


class Chores:
    """A mistake is a `Refusal`."""

    def __init__(self, store: Store) -> None:
        self._store = store

    # Players

    async def players(self, search: str, limit: int) -> Sequence[Row[str, str, int, str]]:
        """Newest first: each one's id, name, moment of joining and status."""
        return await self._read(partial(lists.newest_players, search=search, limit=limit))

    async def player(self, who: str) -> Player:
        """By id, or by a name that only one player has."""
        if player := await self._store.players.by_id(who):
            return player
        match await self._read(partial(lists.ids_named, name=who)) if "\0" not in who else []:
            case []:
                raise Refusal("unknown_player", f"No player has the id or name {who!r}.")
            case [id]:
                return Player(id, who)
            case _:
                raise Refusal(
                    "several_players",
                    f"Several players are called {who!r}. Give an id, from: tavolata admin players",
                )

    async def rename(self, player: Player, name: str) -> Player:
        renamed = await identity.rename(self._store, player.id, name)
        await self._change(partial(reports.settle_old_names, player=player.id, name=renamed.name))
        return renamed

    async def ban(self, player: Player, banned: bool) -> None:
        await self._store.players.ban(player.id, banned)

    async def link(self, player: Player) -> str:
        """The path, with its key, that signs one device in as this player."""
        return f"me/link#{await self._store.devices.link(player.id, LINK_HOURS * 60 * 60)}"

    # Tables and matches

    async def close(self, code: str) -> None:
        if not await self._store.log.close(code):
            raise Refusal("unknown_table", "No open table has that code.")

    async def void(self, match: str) -> None:
        if not await self._change(partial(recording.void, match_id=match)):
            raise Refusal("unknown_match", "No finished match has that id.")

    # Reports

    async def open_reports(self) -> list[OpenReport]:
        return await self._read(partial(reports.open_reports, limit=MOST_REPORTS))

    async def settle(self, report: str, remove_line: bool) -> None:
        outcome: Outcome = "removed" if remove_line else "dismissed"
        await self._change(partial(reports.settle, id=report, outcome=outcome))

    # The operator's own way in

    async def renew_link(self, sign_out: bool) -> str:
        return sign_in_path(await self._change(partial(keys.renew_link, sign_out=sign_out)))

    async def sign_in(self, key: str) -> str:
        """Exchange a link's key for a browser's."""
        # Read first, so that a stranger's guesses give the writer nothing to do.
        await self._read(partial(keys.check_link, key=key))
        return await self._change(partial(keys.exchange_link, key=key))

    async def is_signed_in(self, token: str) -> bool:
        return await self._read(partial(keys.is_signed_in, token=token))

    async def sign_out(self, token: str) -> None:
        await self._change(partial(keys.sign_out, token=token))

    async def _read(self, query: Callable[[Connection], T]) -> T:
        return await read(self._store.engine, query)

    async def _change(self, change: Callable[[Connection], T]) -> T:
        return await in_turn(self._store.writer, "operator", change)


def sign_in_path(key: str) -> str:
    # After the #, so that no server's log or link preview ever gets the key.
    return f"admin/link#{key}"
