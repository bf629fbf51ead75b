"""Slow tables: when to wake each, standing orders, last looks and push subscriptions."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_SERIAL = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "wakings",
        sa.Column("table_id", _SERIAL, nullable=False, autoincrement=False),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("due_at", sa.BigInteger),
        sa.PrimaryKeyConstraint("table_id", name="pk_wakings"),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name="fk_wakings_table_id"),
    )
    op.create_index("ix_wakings_due", "wakings", ["due_at"])
    op.create_table(
        "seat_notes",
        sa.Column("table_id", _SERIAL, nullable=False),
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("standing_order", sa.Text, nullable=False, server_default="bot"),
        sa.Column("seen", sa.Integer, nullable=False, server_default="0"),
        sa.Column("alerted", sa.Integer, nullable=False, server_default="0"),
        sa.PrimaryKeyConstraint("table_id", "player_id", name="pk_seat_notes"),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name="fk_seat_notes_table_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_seat_notes_player_id"),
    )
    op.create_index("ix_seat_notes_player", "seat_notes", ["player_id"])
    op.create_table(
        "push_subscriptions",
        sa.Column("endpoint", sa.Text, nullable=False),
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("token_hash", sa.Text, nullable=False),
        sa.Column("p256dh", sa.Text, nullable=False),
        sa.Column("auth", sa.Text, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("site", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("endpoint", name="pk_push_subscriptions"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_push_subscriptions_player_id"
        ),
        sa.ForeignKeyConstraint(
            ["token_hash"],
            ["tokens.hash"],
            name="fk_push_subscriptions_token_hash",
            ondelete="CASCADE",
        ),
    )
    op.create_index("ix_push_subscriptions_player", "push_subscriptions", ["player_id"])
    op.create_index("ix_push_subscriptions_token", "push_subscriptions", ["token_hash"])
