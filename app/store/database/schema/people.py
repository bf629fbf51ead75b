"""Players and their ways in."""

from sqlalchemy import (
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    false,
)

from app.store.database.schema.common import Moment, metadata

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
    # One of active, banned and erased.
    Column("status", Text, nullable=False, server_default="active"),
    # The last change to the name, the monster, the status or the tokens. Every server watches this.
    Column("revised_at", Moment),
    Column("avatar", Integer),
    # Always true of a child. `records/visibility.py` says who sees a private player.
    Column("private", Boolean, nullable=False, server_default=false()),
    # On a private server, a hash of the pass that they last showed.
    Column("admission", Text),
    Index("ix_players_revised", "revised_at"),
)

# Those who play on someone else's devices.
children = Table(
    "children",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("guardian_id", ForeignKey(players.c.id), nullable=False),
    Index("ix_children_guardian", "guardian_id"),
)

tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("player_id", ForeignKey(players.c.id), nullable=False),
    Column("created_at", Moment, nullable=False),
    # One of device, script, link and recovery.
    Column("kind", Text, nullable=False, server_default="device"),
    Column("label", Text, nullable=False, server_default=""),
    Column("used_at", Moment),
    Column("expires_at", Moment),
    Index("ix_tokens_player", "player_id"),
)
