"""Tables that play on with nobody connected, and the people who are away from them."""

from sqlalchemy import Column, ForeignKey, Index, Integer, Table, Text

from app.store.database.schema.common import Moment, metadata
from app.store.database.schema.people import players, tokens
from app.store.database.schema.play import tables

# When some node must next look at a table, whether or not anyone opens it.
wakings = Table(
    "wakings",
    metadata,
    Column("table_id", ForeignKey(tables.c.id), primary_key=True),
    # The length of the log that `due_at` was worked out for.
    Column("length", Integer, nullable=False),
    # Null while the table only waits for a person, with no limit.
    Column("due_at", Moment),
    Index("ix_wakings_due", "due_at"),
)

# What only a player knows about their place at a table.
seat_notes = Table(
    "seat_notes",
    metadata,
    Column("table_id", ForeignKey(tables.c.id), primary_key=True),
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    # One of bot, always and never.
    Column("standing_order", Text, nullable=False, server_default="bot"),
    # They have seen the log's entries below this number.
    Column("seen", Integer, nullable=False, server_default="0"),
    # The entry that began the last turn of which they were alerted.
    Column("alerted", Integer, nullable=False, server_default="0"),
    Index("ix_seat_notes_player", "player_id"),
)

push_subscriptions = Table(
    "push_subscriptions",
    metadata,
    Column("endpoint", Text, primary_key=True),
    Column("player_id", ForeignKey(players.c.id), nullable=False),
    # A device that is signed out gets no more alerts.
    Column("token_hash", ForeignKey(tokens.c.hash, ondelete="CASCADE"), nullable=False),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("language", Text, nullable=False),
    # The address at which the device opens this site.
    Column("site", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
    Index("ix_push_subscriptions_player", "player_id"),
    Index("ix_push_subscriptions_token", "token_hash"),
)
