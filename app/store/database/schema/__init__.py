"""The database's tables. A change here needs a migration: a test compares the two."""

from app.store.database.schema.admin import operator_keys, reports, server_notes
from app.store.database.schema.clubs import (
    club_cards,
    club_matches,
    club_members,
    club_seasons,
    clubs,
    former_members,
)
from app.store.database.schema.common import Moment, Serial, metadata
from app.store.database.schema.listing import listed_tables
from app.store.database.schema.people import children, players, tokens
from app.store.database.schema.play import (
    closed_tables,
    log,
    nodes,
    old_codes,
    open_seats,
    presence,
    sittings,
    tables,
)
from app.store.database.schema.records import (
    EVERY_GAME,
    former_seats,
    game_tallies,
    match_seats,
    matches,
    progress,
    rivalries,
    standings,
)
from app.store.database.schema.slow import push_subscriptions, seat_notes, wakings
from app.store.database.schema.tournaments import round_seats, round_tables
from app.store.database.schema.unfinished import erasures, resends

__all__ = [
    "EVERY_GAME",
    "Moment",
    "Serial",
    "children",
    "closed_tables",
    "club_cards",
    "club_matches",
    "club_members",
    "club_seasons",
    "clubs",
    "erasures",
    "former_members",
    "former_seats",
    "game_tallies",
    "listed_tables",
    "log",
    "match_seats",
    "matches",
    "metadata",
    "nodes",
    "old_codes",
    "open_seats",
    "operator_keys",
    "players",
    "presence",
    "progress",
    "push_subscriptions",
    "reports",
    "resends",
    "rivalries",
    "round_seats",
    "round_tables",
    "seat_notes",
    "server_notes",
    "sittings",
    "standings",
    "tables",
    "tokens",
    "wakings",
]
