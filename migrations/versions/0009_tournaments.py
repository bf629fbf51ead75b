"""Tournaments, their people and their rounds."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("screen_key", sa.Text, nullable=False),
        sa.Column("club_id", sa.Text),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("settings", sa.JSON, nullable=False),
        sa.Column("paused_at", sa.BigInteger),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("due_at", sa.BigInteger),
        sa.PrimaryKeyConstraint("id", name="pk_tournaments"),
        sa.UniqueConstraint("code", name="uq_tournaments_code"),
        _refers("tournaments", "club_id", "clubs.id"),
    )
    op.create_index("ix_tournaments_club", "tournaments", ["club_id"])
    op.create_index("ix_tournaments_due", "tournaments", ["due_at"])
    _create_people("tournament_organisers")
    _create_people(
        "tournament_entrants",
        sa.Column("alias", sa.Text),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("entered_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "tournament_rounds",
        sa.Column("tournament_id", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("ends_at", sa.BigInteger),
        sa.PrimaryKeyConstraint("tournament_id", "number", name="pk_tournament_rounds"),
        _refers("tournament_rounds", "tournament_id", "tournaments.id"),
    )
    op.create_table(
        "tournament_tables",
        sa.Column("table_id", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("tournament_id", sa.Text, nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("match_id", sa.Text, nullable=False),
        sa.Column("correction", sa.JSON),
        sa.PrimaryKeyConstraint("table_id", name="pk_tournament_tables"),
        _refers("tournament_tables", "tournament_id", "tournaments.id"),
    )
    op.create_index(
        "ix_tournament_tables_round",
        "tournament_tables",
        ["tournament_id", "round", "number"],
        unique=True,
    )
    op.create_table(
        "tournament_seats",
        sa.Column("table_id", sa.BigInteger, nullable=False),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("player_id", sa.Text),
        sa.Column("bot_name", sa.Text),
        sa.Column("avatar", sa.Integer, nullable=False),
        sa.Column("team", sa.Integer),
        sa.PrimaryKeyConstraint("table_id", "seat", name="pk_tournament_seats"),
        _refers("tournament_seats", "table_id", "tournament_tables.table_id"),
        _refers("tournament_seats", "player_id", "players.id"),
    )
    op.create_index("ix_tournament_seats_player", "tournament_seats", ["player_id"])


def _create_people(table: str, *columns: sa.schema.SchemaItem) -> None:
    op.create_table(
        table,
        sa.Column("tournament_id", sa.Text, nullable=False),
        sa.Column("player_id", sa.Text, nullable=False),
        *columns,
        sa.PrimaryKeyConstraint("tournament_id", "player_id", name=f"pk_{table}"),
        _refers(table, "tournament_id", "tournaments.id"),
        _refers(table, "player_id", "players.id"),
    )
    op.create_index(f"ix_{table}_player", table, ["player_id"])


def _refers(table: str, column: str, to: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [to], name=f"fk_{table}_{column}")
