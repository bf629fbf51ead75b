"""Clubs, with their members, seasons and sign-in cards."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "clubs",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("invite", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_clubs"),
        sa.UniqueConstraint("invite", name="uq_clubs_invite"),
    )
    op.create_table(
        "club_members",
        sa.Column("club_id", sa.Text, nullable=False),
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("joined_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("club_id", "player_id", name="pk_club_members"),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name="fk_club_members_club_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_club_members_player_id"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_club_members_player", "club_members", ["player_id", "club_id"])
    op.create_table(
        "former_members",
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("club_id", sa.Text, nullable=False),
        sa.Column("joined_at", sa.BigInteger, nullable=False),
        sa.Column("left_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("player_id", "club_id", "joined_at", name="pk_former_members"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_former_members_player_id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "club_seasons",
        sa.Column("club_id", sa.Text, nullable=False),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("club_id", "started_at", name="pk_club_seasons"),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name="fk_club_seasons_club_id"),
    )
    op.create_table(
        "club_matches",
        sa.Column("club_id", sa.Text, nullable=False),
        sa.Column("match_number", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("club_id", "match_number", name="pk_club_matches"),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name="fk_club_matches_club_id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "club_cards",
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("words", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("player_id", name="pk_club_cards"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_club_cards_player_id"),
        sa.UniqueConstraint("words", name="uq_club_cards_words"),
        sa.UniqueConstraint("key", name="uq_club_cards_key"),
    )
