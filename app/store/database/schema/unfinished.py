"""Changes to a player that take many transactions. A row lets any server finish one."""

from sqlalchemy import BigInteger, Column, ForeignKey, LargeBinary, Table

from app.store.database.schema.common import Moment, metadata
from app.store.database.schema.people import players

erasures = Table(
    "erasures",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("began_at", Moment, nullable=False),
    # When a server should next take it up.
    Column("due_at", Moment, nullable=False),
    # How far it has come through the tables' logs: see `players/mentions.py`.
    Column("bookmark", LargeBinary),
)

# A player's matches past this number are still to be marked as changed, for the syncs.
resends = Table(
    "resends",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("after_match", BigInteger, nullable=False),
)
