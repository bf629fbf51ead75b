"""Renaming and erasing a player, in the store and at every table where they have sat."""

from app.rules.engine import Json
from app.store import Store
from app.store.players.accounts import Player, Status
from app.tables.live.cache import TableCache
from app.tables.model import erasing
from app.tables.model.erasing import ERASED_REMARK as ERASED_REMARK


async def rename(store: Store, id: str, name: str) -> Player:
    """No log changes: a table looks up its people's names as it loads, and `follow` tells it."""
    return await store.players.rename(id, name)


async def erase(store: Store, id: str) -> None:
    """With the children who have no other way in. If this is cut short, a server finishes it."""
    for each in await store.players.erase(id):
        await store.erasures.finish(each, erasing.scrubbed)


async def keep_finishing(store: Store) -> None:
    """Take up the erasures and renames that were cut short, until cancelled."""
    await store.erasures.run(erasing.scrubbed)


async def follow(store: Store, cache: TableCache, player: Player, status: Status) -> None:
    """Bring the tables in memory up to date with a player who has changed."""
    for table in [table for table in cache.live.values() if player.id in table.state.names]:
        if status == "erased":
            # Once its log is rewritten, that ends in an entry which makes it load again.
            table.catch_up(await store.log.since_savepoint(table.id, table.state.length))
        else:
            table.rename(player)


async def words_of(store: Store, id: str) -> Json:
    """All that a player has said in chat and typed as answers, and the names that logs keep."""
    chat: list[str | None] = []
    typed: list[list[str]] = []
    names: set[str] = set()
    for table_id in await store.mentions.tables_of(id):
        async for page in store.mentions.pages(table_id):
            chat += erasing.said_by(id, page)
            typed += erasing.typed_by(id, page)
            names.update(erasing.names_of(id, page))
    return {"chat": chat, "typed": typed, "names_at_tables": sorted(names)}
