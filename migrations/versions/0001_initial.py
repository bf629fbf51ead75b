"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Serial = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "controls",
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("value", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "game_tallies",
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("seats", sa.Integer, nullable=False),
        sa.Column("with_bots", sa.Boolean, nullable=False),
        sa.Column("turn_order", sa.Integer, nullable=False),
        sa.Column("matches", sa.Integer, nullable=False),
        sa.Column("wins", sa.Double, nullable=False),
        sa.Column("seconds", sa.Double, nullable=False),
        sa.Column("seconds_squared", sa.Double, nullable=False),
        sa.Column("moves", sa.Double, nullable=False),
        sa.Column("moves_squared", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("game", "seats", "with_bots", "turn_order"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "nodes",
        sa.Column("id", sa.BigInteger, autoincrement=False, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "players",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("status", sa.Text, server_default="active", nullable=False),
        sa.Column("revised_at", sa.BigInteger),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_players_revised", "players", ["revised_at"])
    op.create_table(
        "presence",
        sa.Column("table_id", sa.BigInteger, nullable=False),
        sa.Column("node_id", sa.BigInteger, nullable=False),
        sa.Column("players", sa.JSON, nullable=False),
        sa.Column("since", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("table_id", "node_id"),
    )
    op.create_table(
        "tables",
        sa.Column("id", Serial, autoincrement=False, nullable=False),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("code"),
    )
    op.create_table(
        "children",
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("guardian_id", sa.Text, nullable=False),
        sa.ForeignKeyConstraint(["guardian_id"], ["players.id"]),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"]),
        sa.PrimaryKeyConstraint("player_id"),
    )
    op.create_index("ix_children_guardian", "children", ["guardian_id"])
    op.create_table(
        "closed_tables",
        sa.Column("table_id", Serial, nullable=False),
        sa.Column("closed_at", sa.BigInteger, nullable=False),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"]),
        sa.PrimaryKeyConstraint("table_id"),
    )
    op.create_table(
        "departures",
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("table_id", Serial, nullable=False),
        sa.Column("entry", sa.Integer, nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"]),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"]),
        sa.PrimaryKeyConstraint("player_id", "table_id", "entry"),
    )
    op.create_table(
        "log",
        sa.Column("table_id", Serial, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
        sa.Column("events", sa.LargeBinary),
        sa.Column("savepoint", sa.LargeBinary),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"]),
        sa.PrimaryKeyConstraint("table_id", "number"),
    )
    op.create_table(
        "matches",
        sa.Column("number", Serial, autoincrement=False, nullable=False),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("table_id", Serial, nullable=False),
        sa.Column("first_entry", sa.Integer, nullable=False),
        sa.Column("last_entry", sa.Integer, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("options", sa.JSON, nullable=False),
        sa.Column("rules_version", sa.Integer, nullable=False),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("finished_at", sa.BigInteger, nullable=False),
        sa.Column("ending", sa.Text, nullable=False),
        sa.Column("unrated", sa.Boolean, nullable=False),
        sa.Column("result", sa.JSON, nullable=False),
        sa.Column("moves", sa.Integer, nullable=False),
        sa.Column("with_bots", sa.Boolean, nullable=False),
        sa.Column("rated", sa.Boolean, nullable=False),
        sa.Column("voided", sa.Boolean, nullable=False),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"]),
        sa.PrimaryKeyConstraint("number"),
        sa.UniqueConstraint("id"),
        sa.UniqueConstraint("revision"),
    )
    op.create_index("ix_matches_bots", "matches", ["with_bots", "number"])
    op.create_index("ix_matches_bots_changes", "matches", ["with_bots", "revision"])
    op.create_index("ix_matches_game", "matches", ["game", "number", "with_bots"])
    op.create_index("ix_matches_game_changes", "matches", ["game", "revision", "with_bots"])
    op.create_table(
        "old_codes",
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("table_id", Serial, nullable=False),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"]),
        sa.PrimaryKeyConstraint("code"),
    )
    op.create_table(
        "open_seats",
        sa.Column("table_id", Serial, nullable=False),
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("waiting", sa.Boolean, nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"]),
        sa.ForeignKeyConstraint(["table_id"], ["tables.id"]),
        sa.PrimaryKeyConstraint("table_id", "player_id"),
    )
    op.create_index("ix_open_seats_player", "open_seats", ["player_id"])
    op.create_table(
        "progress",
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("matches", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("streak", sa.Integer, nullable=False),
        sa.Column("best_streak", sa.Integer, nullable=False),
        sa.Column("rated_matches", sa.Integer, nullable=False),
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
        sa.Column("rating", sa.Integer),
        sa.Column("peak", sa.Integer),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("match_number", sa.BigInteger, nullable=False),
        sa.Column("won", sa.Boolean, nullable=False),
        sa.Column("rated", sa.Boolean, nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"]),
        sa.PrimaryKeyConstraint("player_id", "game", "position"),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "ix_progress_game", "progress", ["game", "position", "won", "rated", "player_id", "rating"]
    )
    op.create_table(
        "rivalries",
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("rival_id", sa.Text, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("ahead", sa.Integer, nullable=False),
        sa.Column("level", sa.Integer, nullable=False),
        sa.Column("behind", sa.Integer, nullable=False),
        sa.Column("together", sa.Integer, nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"]),
        sa.ForeignKeyConstraint(["rival_id"], ["players.id"]),
        sa.PrimaryKeyConstraint("player_id", "rival_id", "game"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "standings",
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("matches", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("streak", sa.Integer, nullable=False),
        sa.Column("best_streak", sa.Integer, nullable=False),
        sa.Column("rated_matches", sa.Integer, nullable=False),
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
        sa.Column("rating", sa.Integer),
        sa.Column("peak", sa.Integer),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"]),
        sa.PrimaryKeyConstraint("player_id", "game"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_standings_peak", "standings", ["game", "peak", "player_id", "position"])
    op.create_index("ix_standings_wins", "standings", ["game", "wins", "player_id", "position"])
    op.create_table(
        "tokens",
        sa.Column("hash", sa.Text, nullable=False),
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("kind", sa.Text, server_default="device", nullable=False),
        sa.Column("label", sa.Text, server_default="", nullable=False),
        sa.Column("used_at", sa.BigInteger),
        sa.Column("expires_at", sa.BigInteger),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"]),
        sa.PrimaryKeyConstraint("hash"),
    )
    op.create_index("ix_tokens_player", "tokens", ["player_id"])
    op.create_table(
        "match_seats",
        sa.Column("match_number", Serial, nullable=False),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("player_id", sa.Text),
        sa.Column("bot", sa.Text),
        sa.Column("bot_name", sa.Text),
        sa.Column("avatar", sa.Integer, nullable=False),
        sa.Column("turn_order", sa.Integer, nullable=False),
        sa.Column("team", sa.Integer),
        sa.Column("rank", sa.Integer, nullable=False),
        sa.Column("score", sa.Integer, nullable=False),
        sa.Column("won", sa.Boolean, nullable=False),
        sa.Column("taken_over", sa.Boolean, nullable=False),
        sa.Column("hinted", sa.Boolean, nullable=False),
        sa.Column("resigned", sa.Boolean, nullable=False),
        sa.Column("side", sa.Integer, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("with_bots", sa.Boolean, nullable=False),
        sa.ForeignKeyConstraint(["match_number"], ["matches.number"]),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"]),
        sa.PrimaryKeyConstraint("match_number", "seat"),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "ix_match_seats_player",
        "match_seats",
        ["player_id", "match_number", "game", "with_bots", "won", "side"],
    )
