"""Revisions of records, ratings and statistics."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.drop_table("match_seats")
    op.drop_table("matches")
    op.create_table(
        "matches",
        sa.Column(
            "number",
            sa.BigInteger().with_variant(sa.Integer(), "sqlite"),
            autoincrement=False,
            nullable=False,
        ),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("table_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("first_entry", sa.Integer(), nullable=False),
        sa.Column("last_entry", sa.Integer(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("options", sa.JSON(), nullable=False),
        sa.Column("rules_version", sa.Integer(), nullable=False),
        sa.Column("started_at", sa.BigInteger(), nullable=False),
        sa.Column("finished_at", sa.BigInteger(), nullable=False),
        sa.Column("ending", sa.Text(), nullable=False),
        sa.Column("unrated", sa.Boolean(), nullable=False),
        sa.Column("result", sa.JSON(), nullable=False),
        sa.Column("moves", sa.Integer(), nullable=False),
        sa.Column("with_bots", sa.Boolean(), nullable=False),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("voided", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"], name=op.f("fk_matches_table_id")),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_matches")),
        sa.UniqueConstraint("id", name=op.f("uq_matches_id")),
        sa.UniqueConstraint("revision", name=op.f("uq_matches_revision")),
    )
    op.create_index("ix_matches_bots", "matches", ["with_bots", "number"])
    op.create_index("ix_matches_bots_changes", "matches", ["with_bots", "revision"])
    op.create_index("ix_matches_game", "matches", ["game", "number", "with_bots"])
    op.create_index("ix_matches_game_changes", "matches", ["game", "revision", "with_bots"])
    op.create_table(
        "match_seats",
        sa.Column(
            "match_number", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=True),
        sa.Column("bot", sa.Text(), nullable=True),
        sa.Column("bot_name", sa.Text(), nullable=True),
        sa.Column("avatar", sa.Integer(), nullable=False),
        sa.Column("turn_order", sa.Integer(), nullable=False),
        sa.Column("team", sa.Integer(), nullable=True),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=False),
        sa.Column("won", sa.Boolean(), nullable=False),
        sa.Column("taken_over", sa.Boolean(), nullable=False),
        sa.Column("hinted", sa.Boolean(), nullable=False),
        sa.Column("resigned", sa.Boolean(), nullable=False),
        sa.Column("side", sa.Integer(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("with_bots", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["match_number"], ["matches.number"], name=op.f("fk_match_seats_match_number")
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_match_seats_player_id")
        ),
        sa.PrimaryKeyConstraint("match_number", "seat", name=op.f("pk_match_seats")),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "ix_match_seats_player",
        "match_seats",
        ["player_id", "match_number", "game", "with_bots", "won", "side"],
    )
    op.create_table(
        "progress",
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("matches", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("streak", sa.Integer(), nullable=False),
        sa.Column("best_streak", sa.Integer(), nullable=False),
        sa.Column("rated_matches", sa.Integer(), nullable=False),
        sa.Column("mu", sa.Double(), nullable=False),
        sa.Column("sigma", sa.Double(), nullable=False),
        sa.Column("rating", sa.Integer(), nullable=True),
        sa.Column("peak", sa.Integer(), nullable=True),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("match_number", sa.BigInteger(), nullable=False),
        sa.Column("won", sa.Boolean(), nullable=False),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_progress_player_id")),
        sa.PrimaryKeyConstraint("player_id", "game", "position", name=op.f("pk_progress")),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "ix_progress_game", "progress", ["game", "position", "won", "rated", "player_id"]
    )
    op.create_table(
        "standings",
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("matches", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("streak", sa.Integer(), nullable=False),
        sa.Column("best_streak", sa.Integer(), nullable=False),
        sa.Column("rated_matches", sa.Integer(), nullable=False),
        sa.Column("mu", sa.Double(), nullable=False),
        sa.Column("sigma", sa.Double(), nullable=False),
        sa.Column("rating", sa.Integer(), nullable=True),
        sa.Column("peak", sa.Integer(), nullable=True),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_standings_player_id")),
        sa.PrimaryKeyConstraint("player_id", "game", name=op.f("pk_standings")),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_standings_peak", "standings", ["game", "peak", "player_id", "position"])
    op.create_index("ix_standings_wins", "standings", ["game", "wins", "player_id", "position"])
    op.create_table(
        "rivalries",
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("rival_id", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("ahead", sa.Integer(), nullable=False),
        sa.Column("level", sa.Integer(), nullable=False),
        sa.Column("behind", sa.Integer(), nullable=False),
        sa.Column("together", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_rivalries_player_id")),
        sa.ForeignKeyConstraint(["rival_id"], ["players.id"], name=op.f("fk_rivalries_rival_id")),
        sa.PrimaryKeyConstraint("player_id", "rival_id", "game", name=op.f("pk_rivalries")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "game_tallies",
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("seats", sa.Integer(), nullable=False),
        sa.Column("with_bots", sa.Boolean(), nullable=False),
        sa.Column("turn_order", sa.Integer(), nullable=False),
        sa.Column("matches", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Double(), nullable=False),
        sa.Column("seconds", sa.Double(), nullable=False),
        sa.Column("seconds_squared", sa.Double(), nullable=False),
        sa.Column("moves", sa.Double(), nullable=False),
        sa.Column("moves_squared", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint(
            "game", "seats", "with_bots", "turn_order", name=op.f("pk_game_tallies")
        ),
        sqlite_with_rowid=False,
    )
