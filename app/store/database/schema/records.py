"""Finished matches, and the totals that are kept up with them."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    false,
    text,
)

from app.store.database.schema.common import Moment, Serial, metadata
from app.store.database.schema.people import players
from app.store.database.schema.play import tables

matches = Table(
    "matches",
    metadata,
    # The time of finishing, and then bits that break ties: see `periods.py`.
    Column("number", Serial, primary_key=True, autoincrement=False),
    # The order of commits. A match takes a new one whenever its record changes.
    Column("revision", BigInteger, nullable=False, unique=True),
    Column("id", Text, nullable=False, unique=True),
    Column("table_id", ForeignKey(tables.c.id), nullable=False),
    Column("first_entry", Integer, nullable=False),
    Column("last_entry", Integer, nullable=False),
    Column("game", Text, nullable=False),
    Column("options", JSON, nullable=False),
    Column("rules_version", Integer, nullable=False),
    Column("started_at", Moment, nullable=False),
    Column("finished_at", Moment, nullable=False),
    # One of played_out, resigned and abandoned.
    Column("ending", Text, nullable=False),
    # By the host's wish at the deal, or by an undo. A match with bots is unrated in any case.
    Column("unrated", Boolean, nullable=False, default=False),
    Column("result", JSON, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("with_bots", Boolean, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("voided", Boolean, nullable=False, default=False),
    # Its moves are still an entry each: see `tables/packing.py`.
    Column("to_pack", Boolean, nullable=False, default=True, server_default=false()),
    Index(
        *("ix_matches_to_pack", "number"),
        sqlite_where=text("to_pack = 1"),
        postgresql_where=text("to_pack"),
    ),
    Index("ix_matches_game", "game", "number", "with_bots"),
    Index("ix_matches_bots", "with_bots", "number"),
    Index("ix_matches_game_changes", "game", "revision", "with_bots"),
    Index("ix_matches_bots_changes", "with_bots", "revision"),
)

match_seats = Table(
    "match_seats",
    metadata,
    Column("match_number", ForeignKey(matches.c.number), primary_key=True),
    Column("seat", Integer, primary_key=True),
    # A person's name is in `players` alone, so that it can change.
    Column("player_id", ForeignKey(players.c.id)),
    Column("bot", Text),
    Column("bot_name", Text),
    Column("avatar", Integer, nullable=False),
    Column("turn_order", Integer, nullable=False),
    Column("team", Integer),
    Column("rank", Integer, nullable=False),
    Column("score", Integer, nullable=False),
    Column("won", Boolean, nullable=False),
    # Whether a bot made any of this person's moves.
    Column("taken_over", Boolean, nullable=False, default=False),
    Column("hinted", Boolean, nullable=False, default=False),
    Column("resigned", Boolean, nullable=False, default=False),
    # They never looked at the match, so it does not count for them.
    Column("unopened", Boolean, nullable=False, server_default=false()),
    # Their cards went to someone else, as by a removal, so it counts for them only as a win.
    Column("excused", Boolean, nullable=False, server_default=false()),
    # They chose who would play another's cards, so their rating could not rise.
    Column("no_gain", Boolean, nullable=False, server_default=false()),
    # The team or, without teams, the seat.
    Column("side", Integer, nullable=False),
    # Copied from the match, so that a player's index alone answers every filter.
    Column("game", Text, nullable=False),
    Column("with_bots", Boolean, nullable=False),
    Index("ix_match_seats_player", "player_id", "match_number", "game", "with_bots", "won", "side"),
    sqlite_with_rowid=False,
)

# The seats of those who have since become private or erased themselves. A sync that follows one of
# them must still hear that those matches changed.
former_seats = Table(
    "former_seats",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("match_number", BigInteger, primary_key=True),
    Column("seat", Integer, nullable=False),
    # Whether anyone could see whose seat it was.
    Column("public", Boolean, nullable=False),
    Column("guardian_id", Text),
    sqlite_with_rowid=False,
)


def _running_totals() -> list[Column[Any]]:
    counts = ("matches", "wins", "streak", "best_streak", "rated_matches")
    return [
        Column("player_id", ForeignKey(players.c.id), primary_key=True),
        Column("game", Text, primary_key=True),
        *(Column(name, Integer, nullable=False) for name in counts),
        Column("mu", Double, nullable=False),
        Column("sigma", Double, nullable=False),
        # Both are null before the first rated match.
        Column("rating", Integer),
        Column("peak", Integer),
    ]


# A player's totals in a game after each match. Two rows give the totals of any period.
progress = Table(
    "progress",
    metadata,
    *_running_totals(),
    # The match's number, or just past the previous position if the clock went back.
    Column("position", BigInteger, primary_key=True),
    Column("match_number", BigInteger, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("rated", Boolean, nullable=False),
    Index("ix_progress_game", "game", "position", "won", "rated", "player_id", "rating"),
    Index(
        "ix_progress_streaks",
        *("player_id", "game", "position", "streak", "matches"),
        sqlite_where=text("streak > 1"),
        postgresql_where=text("streak > 1"),
    ),
    sqlite_with_rowid=False,
)

# The latest row of `progress`.
standings = Table(
    "standings",
    metadata,
    *_running_totals(),
    Column("position", BigInteger, nullable=False),
    Index("ix_standings_wins", "game", "wins", "player_id", "position"),
    Index("ix_standings_peak", "game", "peak", "player_id", "position"),
    sqlite_with_rowid=False,
)

#: The `game` of the row of `rivalries` that adds up a pair's other rows.
EVERY_GAME = ""

# Each pair of people who have played together, once from either side.
rivalries = Table(
    "rivalries",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("rival_id", ForeignKey(players.c.id), primary_key=True),
    Column("game", Text, primary_key=True),
    *(Column(name, Integer, nullable=False) for name in ("ahead", "level", "behind", "together")),
    sqlite_with_rowid=False,
)

# Sums over the matches that were played out.
game_tallies = Table(
    "game_tallies",
    metadata,
    Column("game", Text, primary_key=True),
    Column("seats", Integer, primary_key=True),
    Column("with_bots", Boolean, primary_key=True),
    Column("turn_order", Integer, primary_key=True),
    Column("matches", Integer, nullable=False),
    *(
        Column(name, Double, nullable=False)
        for name in ("wins", "seconds", "seconds_squared", "moves", "moves_squared")
    ),
    sqlite_with_rowid=False,
)
