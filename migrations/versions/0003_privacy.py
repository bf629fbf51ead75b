"""Children are private, a member's token opens a private server, and periods have streaks."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column(
        "players", sa.Column("private", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("players", sa.Column("admission", sa.Text))
    op.create_table(
        "former_seats",
        sa.Column("player_id", sa.Text, nullable=False),
        sa.Column("match_number", sa.BigInteger, nullable=False),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("public", sa.Boolean, nullable=False),
        sa.Column("guardian_id", sa.Text),
        sa.PrimaryKeyConstraint("player_id", "match_number", name="pk_former_seats"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_former_seats_player_id"),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "ix_progress_streaks",
        "progress",
        ["player_id", "game", "position", "streak", "matches"],
        sqlite_where=sa.text("streak > 1"),
        postgresql_where=sa.text("streak > 1"),
    )
    op.execute("UPDATE players SET private = true WHERE id IN (SELECT player_id FROM children)")
    op.execute("""
        INSERT INTO former_seats (player_id, match_number, seat, public)
        SELECT player_id, match_number, seat, true FROM match_seats
        WHERE player_id IN (SELECT player_id FROM children)""")
    # Those who shared only a match that was called off have played together too.
    op.execute("""
        INSERT INTO rivalries (player_id, rival_id, game, ahead, level, behind, together)
        SELECT DISTINCT a.player_id, b.player_id, '', 0, 0, 0, 0
        FROM matches JOIN match_seats a ON a.match_number = number
            JOIN match_seats b ON b.match_number = number
        WHERE ending = 'abandoned' AND a.player_id <> b.player_id
        ON CONFLICT DO NOTHING""")
    _resend_changed_matches()


def _resend_changed_matches() -> None:
    """A sync must drop the children's names, and the wins of voided matches."""
    connection = op.get_bind()
    last = connection.scalar(sa.text("SELECT coalesce(max(revision), 0) FROM matches"))
    changed = sa.text("""
        SELECT number FROM matches
        WHERE voided OR number IN (SELECT match_number FROM former_seats) ORDER BY number""")
    numbers = enumerate(connection.scalars(changed).all(), last + 1)
    if rows := [{"revision": new, "number": number} for new, number in numbers]:
        revise = sa.text("UPDATE matches SET revision = :revision WHERE number = :number")
        connection.execute(revise, rows)
