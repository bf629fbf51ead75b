"""The tables that their hosts have listed: an index to the logs."""

from sqlalchemy import Column, ForeignKey, Index, Table

from app.store.database.schema.common import Moment, metadata
from app.store.database.schema.play import tables

listed_tables = Table(
    "listed_tables",
    metadata,
    Column("table_id", ForeignKey(tables.c.id), primary_key=True, autoincrement=False),
    # After this it is shown only while someone is at it.
    Column("shown_until", Moment, nullable=False),
    Index("ix_listed_tables_shown", "shown_until"),
)
