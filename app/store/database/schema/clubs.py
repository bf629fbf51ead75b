"""Clubs: their members, their seasons, and the cards that sign their children in."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Table, Text

from app.store.database.schema.common import Moment, metadata
from app.store.database.schema.people import players

clubs = Table(
    "clubs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    # The language of the words on its cards.
    Column("language", Text, nullable=False),
    # The secret in the link by which people join.
    Column("invite", Text, nullable=False, unique=True),
    Column("created_at", Moment, nullable=False),
)

club_members = Table(
    "club_members",
    metadata,
    Column("club_id", ForeignKey(clubs.c.id), primary_key=True),
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    # One of organiser, member and child. A child is on the roster, and in no other club.
    Column("role", Text, nullable=False),
    Column("joined_at", Moment, nullable=False),
    Index("ix_club_members_player", "player_id", "club_id"),
    sqlite_with_rowid=False,
)

# With `former_seats`, it says which matches a sync was given while two people shared a club. It
# outlasts the club.
former_members = Table(
    "former_members",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("club_id", Text, primary_key=True),
    Column("joined_at", Moment, primary_key=True),
    Column("left_at", Moment, nullable=False),
    sqlite_with_rowid=False,
)

# A season lasts until the next one starts.
club_seasons = Table(
    "club_seasons",
    metadata,
    Column("club_id", ForeignKey(clubs.c.id), primary_key=True),
    Column("started_at", Moment, primary_key=True),
)

# Matches between members, one of whom has left since. They still count for the others.
club_matches = Table(
    "club_matches",
    metadata,
    Column("club_id", ForeignKey(clubs.c.id), primary_key=True),
    Column("match_number", BigInteger, primary_key=True),
    sqlite_with_rowid=False,
)

# Not hashed, so that an organiser can print a card again.
club_cards = Table(
    "club_cards",
    metadata,
    Column("player_id", ForeignKey(players.c.id), primary_key=True),
    Column("words", Text, nullable=False, unique=True),
    # In the QR code. It is too long to guess, so no limit on guesses need stop a scan.
    Column("key", Text, nullable=False, unique=True),
)
