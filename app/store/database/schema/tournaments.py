"""Tournaments, their people and their rounds. Results stay in the records of the matches."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
)

from app.store.database.schema.clubs import clubs
from app.store.database.schema.common import Moment, metadata
from app.store.database.schema.people import players

tournaments = Table(
    "tournaments",
    metadata,
    # Records show the id to anyone. The code lets its holder enter, so they never show that.
    Column("id", Text, primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    # Lets a projector that is signed in as nobody show every name.
    Column("screen_key", Text, nullable=False),
    Column("club_id", ForeignKey(clubs.c.id)),
    Column("created_at", Moment, nullable=False),
    Column("settings", JSON, nullable=False),
    Column("paused_at", Moment),
    # Rises with every change to the tournament, its people or its rounds.
    Column("revision", Integer, nullable=False),
    # When its tables next need telling of a change, or of the end of the round's time.
    Column("due_at", Moment),
    Index("ix_tournaments_club", "club_id"),
    Index("ix_tournaments_due", "due_at"),
)

organisers = Table(
    "tournament_organisers",
    metadata,
    Column("tournament_id", ForeignKey(tournaments.c.id), primary_key=True),
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Index("ix_tournament_organisers_player", "player_id"),
)

entrants = Table(
    "tournament_entrants",
    metadata,
    Column("tournament_id", ForeignKey(tournaments.c.id), primary_key=True),
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    # The name that an organiser gave them, for this tournament alone.
    Column("alias", Text),
    # One of playing, out and removed.
    Column("status", Text, nullable=False),
    Column("entered_at", Moment, nullable=False),
    Index("ix_tournament_entrants_player", "player_id"),
)

rounds = Table(
    "tournament_rounds",
    metadata,
    Column("tournament_id", ForeignKey(tournaments.c.id), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("started_at", Moment, nullable=False),
    Column("ends_at", Moment),
)

round_tables = Table(
    "tournament_tables",
    metadata,
    # No foreign key: the operator may clear an unfinished table away.
    Column("table_id", BigInteger, primary_key=True, autoincrement=False),
    Column("tournament_id", ForeignKey(tournaments.c.id), nullable=False),
    Column("round", Integer, nullable=False),
    Column("number", Integer, nullable=False),
    Column("code", Text, nullable=False),
    Column("match_id", Text, nullable=False),
    # The organiser's rank for each seat, which counts in place of the match's.
    Column("correction", JSON(none_as_null=True)),
    Index("ix_tournament_tables_round", "tournament_id", "round", "number", unique=True),
)

round_seats = Table(
    "tournament_seats",
    metadata,
    Column("table_id", ForeignKey(round_tables.c.table_id), primary_key=True),
    Column("seat", Integer, primary_key=True),
    # Null for a bot, and for someone who has erased themselves.
    Column("player_id", ForeignKey(players.c.id)),
    Column("bot_name", Text),
    Column("avatar", Integer, nullable=False),
    Column("team", Integer),
    Index("ix_tournament_seats_player", "player_id"),
)
