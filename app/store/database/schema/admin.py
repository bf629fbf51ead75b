"""The operator's ways in, and what players have reported to them."""

from sqlalchemy import Column, ForeignKey, Index, Integer, Table, Text, text

from app.store.database.schema.common import Moment, metadata
from app.store.database.schema.people import players
from app.store.database.schema.play import log, tables

# Left out of backups, so that a restored one lets nobody in who has since been signed out.
operator_keys = Table(
    "operator_keys",
    metadata,
    Column("hash", Text, primary_key=True),
    # A link works once, and is exchanged for a browser's key.
    Column("kind", Text, nullable=False),
    Column("expires_at", Moment, nullable=False),
    info={"transient": True},
)

# What is true of this installation rather than of its data, such as its address.
server_notes = Table(
    "server_notes",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
    info={"transient": True},
)

reports = Table(
    "reports",
    metadata,
    Column("id", Text, primary_key=True),
    Column("reporter_id", ForeignKey(players.c.id), nullable=False),
    Column("player_id", ForeignKey(players.c.id), nullable=False),
    Column("table_id", ForeignKey(tables.c.id), nullable=False),
    # Either the name as it was, or the number of a chat line in the table's log. The line is not
    # copied, so that whatever is erased from the log is gone from here too.
    Column("name", Text),
    Column("entry", Integer),
    Column("created_at", Moment, nullable=False),
    # One of dismissed, removed and renamed, once the operator has dealt with it.
    Column("outcome", Text),
    Column("settled_at", Moment),
    Index("ix_reports_reporter", "reporter_id"),
    Index("ix_reports_player", "player_id"),
    Index("ix_reports_settled", "settled_at"),
)

#: Spelt out, since a database uses a partial index only if it sees the same words in the query.
IS_REMARK = text("kind = 'remark'")
Index(
    "ix_log_remarks", log.c.table_id, log.c.at, sqlite_where=IS_REMARK, postgresql_where=IS_REMARK
)
