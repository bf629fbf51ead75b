"""One table says who has sat where, and the erasures that missed something are taken up again."""

import json
from collections.abc import Iterator

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    sittings = op.create_table(
        "sittings",
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("table_id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), nullable=False),
        sa.PrimaryKeyConstraint("player_id", "table_id", name="pk_sittings"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_sittings_player_id"),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name="fk_sittings_table_id"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_sittings_table", "sittings", ["table_id"])
    op.create_table(
        "erasures",
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("began_at", sa.BigInteger, nullable=False),
        sa.Column("due_at", sa.BigInteger, nullable=False),
        sa.Column("bookmark", sa.LargeBinary),
        sa.PrimaryKeyConstraint("player_id", name="pk_erasures"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_erasures_player_id"),
    )
    op.create_table(
        "resends",
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("after_match", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("player_id", name="pk_resends"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_resends_player_id"),
    )
    connection = op.get_bind()
    known = set(connection.scalars(sa.text("SELECT id FROM players")))
    found = sorted({(id, table) for id, table in _named_in_logs(connection) if id in known})
    op.bulk_insert(sittings, [{"player_id": id, "table_id": table} for id, table in found])
    op.drop_table("departures")
    # A server carries these out as soon as it starts.
    op.execute("""
        INSERT INTO erasures (player_id, began_at, due_at)
        SELECT id, 0, 0 FROM players WHERE status = 'erased' AND (
            EXISTS (SELECT 1 FROM sittings WHERE player_id = players.id)
            OR EXISTS (SELECT 1 FROM match_seats WHERE player_id = players.id))""")


def _named_in_logs(connection: sa.Connection) -> Iterator[tuple[str, int]]:
    query = sa.text("""
        SELECT table_id, kind, body FROM log WHERE kind IN ('seating', 'amendment', 'remark')""")
    with connection.execute(query.execution_options(yield_per=1000)) as entries:
        for table, kind, body in entries:
            try:
                fact = json.loads(body)
                people = [fact] if kind == "remark" else fact.get("seating", fact)["seats"]
                yield from ((str(who["player"]), table) for who in people if who)
            except (ValueError, LookupError, TypeError, AttributeError):
                # A damaged entry must not stop the upgrade.
                continue
