"""Closed tables, the nodes of a cluster, and who is connected to each."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

Serial = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "closed_tables",
        sa.Column("table_id", Serial, sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("closed_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "nodes",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "presence",
        sa.Column("table_id", sa.BigInteger, primary_key=True),
        sa.Column("node_id", sa.BigInteger, primary_key=True),
        sa.Column("players", sa.JSON, nullable=False),
        sa.Column("since", sa.BigInteger, nullable=False),
    )
