"""Tables, their logs, and who is at them."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
)

from app.store.database.schema.common import Moment, Serial, metadata
from app.store.database.schema.people import players

tables = Table(
    "tables",
    metadata,
    Column("id", Serial, primary_key=True, autoincrement=False),
    Column("code", Text, nullable=False, unique=True),
    Column("created_at", Moment, nullable=False),
)

log = Table(
    "log",
    metadata,
    Column("table_id", ForeignKey(tables.c.id), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("at", Moment, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Column("events", LargeBinary),
    Column("savepoint", LargeBinary),
)

# A link that was replaced still leads to its table, for those who sit there.
old_codes = Table(
    "old_codes",
    metadata,
    Column("code", Text, primary_key=True),
    Column("table_id", ForeignKey(tables.c.id), nullable=False),
)

# Who has ever sat at a table. It finds every log that holds something of a player's.
sittings = Table(
    "sittings",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("table_id", ForeignKey(tables.c.id), primary_key=True),
    Index("ix_sittings_table", "table_id"),
    sqlite_with_rowid=False,
)

# Who sits at a table that is in its lobby or in mid-match: an index to the logs.
open_seats = Table(
    "open_seats",
    metadata,
    Column("table_id", ForeignKey(tables.c.id), primary_key=True),
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    # Kept only for someone who is not at the table, so that a move seldom changes it.
    Column("waiting", Boolean, nullable=False, default=False),
    Index("ix_open_seats_player", "player_id"),
)

closed_tables = Table(
    "closed_tables",
    metadata,
    Column("table_id", ForeignKey(tables.c.id), primary_key=True),
    Column("closed_at", Moment, nullable=False),
)

# The processes that serve a PostgreSQL database, and who is connected to each.
nodes = Table(
    "nodes",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("expires_at", Moment, nullable=False),
    info={"transient": True},
)

presence = Table(
    "presence",
    metadata,
    Column("table_id", BigInteger, primary_key=True),
    Column("node_id", BigInteger, primary_key=True),
    Column("players", JSON, nullable=False),
    Column("since", Moment, nullable=False),
    info={"transient": True},
)
