"""Taken from the schema: whichever table comes to name a player, erasing must reach it."""

import asyncio
from itertools import count

import pytest
from msgspec import json
from sqlalchemy import JSON, Text, cast, select

from app.store import Store
from app.store.database import schema
from app.store.database.schema import metadata, players
from app.tables.live import identity

#: Cleared by erasing itself, and not through a holding.
OWN = {
    "children.guardian_id", "children.player_id", "former_seats.guardian_id",
    "match_seats.player_id", "open_seats.player_id", "progress.player_id", "resends.player_id",
    "rivalries.player_id", "rivalries.rival_id", "sittings.player_id", "standings.player_id",
    "tokens.player_id",
}  # fmt: skip
#: The bare id stays here, with no name.
KEPT = {
    "players.id": "tells other servers",
    "former_seats.player_id": "tells a sync to forget the name",
    "former_members.player_id": "the same, for the syncs of a club's members",
    "erasures.player_id": "for a minute, to catch what other nodes were still writing",
}
#: A column that is named so holds a player's id, even if it has no foreign key.
HINTS = ("player_id", "guardian_id", "owner_id", "_by")
#: For the columns in which any value of the type will not do.
SAMPLES = {"club_members.role": "child", "tournaments.settings": {"name": "A cup"}}
MOMENTS = count(1)


def names_a_player(column):
    hinted = column.name.endswith(HINTS) and isinstance(column.type, Text)
    return hinted or column.references(players.c.id)


COLUMNS = [c for table in metadata.sorted_tables for c in table.c if names_a_player(c)]


def sample(column):
    """A value for a row that is all about Ada."""
    if names_a_player(column) or column is players.c.id:
        return "ada"
    for key in column.foreign_keys:
        return sample(key.column)
    if str(column) in SAMPLES:
        return SAMPLES[str(column)]
    if column.name.endswith("_at"):
        return next(MOMENTS)
    if isinstance(column.type, JSON):
        return {}
    return {str: "a", bytes: b"{}"}.get(column.type.python_type) or column.type.python_type(1)


def fill(connection):
    for table in metadata.sorted_tables:
        if table is not schema.erasures:
            needed = (c for c in table.c if names_a_player(c) or not c.nullable)
            row = {c.name: sample(c) for c in needed if c.server_default is None}
            connection.execute(table.insert(), row)


def still_naming_ada(connection):
    return {
        str(column)
        for table in metadata.sorted_tables
        for column in table.c
        if connection.scalar(select(select(table).where(cast(column, Text) == "ada").exists()))
    }


@pytest.fixture
def store(database):
    store = Store(database)
    yield store
    store.engine.dispose()


def test_every_column_that_names_a_player_is_answered_for(store):
    held = {str(column) for holding in store.players.holdings for column in holding.columns}
    assert {str(column) for column in COLUMNS} - held - OWN - KEPT.keys() == set()


def test_a_player_who_is_in_every_table_is_downloaded_and_erased(store):
    async def download_and_erase():
        store.start()
        try:
            held = await store.players.held_about("ada")
            await identity.erase(store, "ada")
            return held
        finally:
            await store.close()

    with store.engine.begin() as connection:
        fill(connection)
        assert still_naming_ada(connection) >= OWN

    held = json.decode(json.encode(asyncio.run(download_and_erase())))

    assert list(held) == [holding.name for holding in store.players.holdings]
    assert [name for name, part in held.items() if not part] == []
    with store.engine.connect() as connection:
        assert still_naming_ada(connection) - KEPT.keys() == set()
