"""Several devices to a player, children, bans and erasure."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

Serial = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.add_column("players", sa.Column("status", sa.Text, nullable=False, server_default="active"))
    op.add_column("players", sa.Column("revised_at", sa.BigInteger))
    op.create_index("ix_players_revised", "players", ["revised_at"])
    op.add_column("tokens", sa.Column("kind", sa.Text, nullable=False, server_default="device"))
    op.add_column("tokens", sa.Column("label", sa.Text, nullable=False, server_default=""))
    op.add_column("tokens", sa.Column("used_at", sa.BigInteger))
    op.add_column("tokens", sa.Column("expires_at", sa.BigInteger))
    op.create_table(
        "children",
        sa.Column("player_id", sa.Text, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("guardian_id", sa.Text, sa.ForeignKey("players.id"), nullable=False),
    )
    op.create_index("ix_children_guardian", "children", ["guardian_id"])
    op.create_table(
        "departures",
        sa.Column("player_id", sa.Text, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("table_id", Serial, sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("entry", sa.Integer, primary_key=True),
    )
