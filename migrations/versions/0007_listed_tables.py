"""The tables that their hosts have listed."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_SERIAL = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "listed_tables",
        sa.Column("table_id", _SERIAL, nullable=False, autoincrement=False),
        sa.Column("shown_until", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("table_id", name="pk_listed_tables"),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name="fk_listed_tables_table_id"),
    )
    op.create_index("ix_listed_tables_shown", "listed_tables", ["shown_until"])
