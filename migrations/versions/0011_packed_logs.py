"""Finished matches are packed. A server does that in the background, so this only marks them."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column(
        "matches", sa.Column("to_pack", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.execute("UPDATE matches SET to_pack = true")
    op.create_index(
        "ix_matches_to_pack",
        "matches",
        ["number"],
        sqlite_where=sa.text("to_pack = 1"),
        postgresql_where=sa.text("to_pack"),
    )
