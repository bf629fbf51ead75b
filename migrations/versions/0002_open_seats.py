"""Replaced links, and the index of each player's open tables."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Serial = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "old_codes",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("table_id", Serial, sa.ForeignKey("tables.id"), nullable=False),
    )
    op.create_table(
        "open_seats",
        sa.Column("table_id", Serial, sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("player_id", sa.Text, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("waiting", sa.Boolean, nullable=False),
    )
    op.create_index("ix_open_seats_player", "open_seats", ["player_id"])
