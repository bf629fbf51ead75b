"""Fills a scratch database with three years of made-up matches, in bulk SQL.

There is a player for every 50 matches, and popularity is skewed: a fifth of the matches are of one
game, and the keenest player sits at about one in a hundred. Ratings and streaks only look real.
Every seventh player is private, everyone is in a club of 30, and `TOKEN` signs in the keenest.
"""

import json

from sqlalchemy import Engine

from app.rules.registry import games
from app.store.database import schema
from app.store.players.tokens import token_hash
from app.store.records.periods import TIES

DAY = 86_400_000
SPAN = 3 * 365 * DAY
MATCHES_A_PLAYER = 50
PRIVATE_EVERY = 7
CLUB_SIZE = 30
TOKEN = "benchmark"

_PRIME = 2**31 - 1
_RESULT = {
    "winners": [0],
    "scores": [21, 17, 12],
    "ranks": [1, 2, 3],
    "reason": {"key": "most_points"},
    "sheet": [{"label": {"key": "points"}, "values": [7, 6, 4]}] * 3,
    "unit": {"key": "points"},
}
_TOTALS = "player_id, game, matches, wins, streak, best_streak, rated_matches, mu, sigma, rating, peak, position"  # noqa: E501
_FILLED = (schema.matches, schema.match_seats, schema.progress, schema.standings)


def fill(engine: Engine, size: int, end: int) -> None:
    indexes = [index for table in _FILLED for index in table.indexes]
    on_sqlite = engine.dialect.name == "sqlite"
    hurry = (
        ["PRAGMA foreign_keys = OFF", "PRAGMA cache_size = -1000000", "PRAGMA temp_store = MEMORY"]
        if on_sqlite
        else ["SET session_replication_role = replica", "SET work_mem = '512MB'", "SET jit = off"]
    )
    options = {"isolation_level": "AUTOCOMMIT", "no_parameters": True}
    with engine.connect().execution_options(**options) as connection:
        for index in indexes:
            index.drop(connection)
        for statement in (*hurry, *_statements(size, end)):
            connection.exec_driver_sql(statement)
        for index in indexes:
            index.create(connection)
        # What each database does by itself while a real history grows.
        connection.exec_driver_sql(
            "PRAGMA wal_checkpoint(TRUNCATE)" if on_sqlite else "VACUUM ANALYZE"
        )
    engine.dispose()


def _chance(of: str, salt: int) -> str:
    """SQL for a number from 0 to 999,999 that looks random, and is the same on both databases."""
    mixed = f"((CAST({of} AS BIGINT) * {48_271 + 7919 * salt} + {salt}) % {_PRIME})"
    return f"({mixed} * {mixed} % {_PRIME} % 1000000)"


def _skewed(of: str, salt: int, below: int) -> str:
    chance = _chance(of, salt)
    return f"({chance} * {chance} * {below} / 1000000000000)"


def _counting(below: int) -> str:
    return f"""WITH RECURSIVE counted(i) AS (
        SELECT CAST(0 AS BIGINT) UNION ALL SELECT i + 1 FROM counted WHERE i + 1 < {below})"""


def _statements(size: int, end: int) -> list[str]:
    people = size // MATCHES_A_PLAYER
    clubs = people // CLUB_SIZE + 1
    # Going round the players by longer steps would seat someone twice.
    steps = min(100, people // 4)
    game = " ".join(f"WHEN {n} THEN '{id}'" for n, id in enumerate(games()))
    rank = "(1 + (seat + luck) % seats)"
    person = "NOT with_bots OR seat = 0"
    streak = "CASE WHEN NOT won THEN 0 WHEN wins % 3 = 0 THEN 2 ELSE 1 END"
    so_far = "(PARTITION BY player_id, game ORDER BY match_number ROWS UNBOUNDED PRECEDING)"
    rating = f"""CASE WHEN rated_matches > 0 THEN 1000 + {_chance("match_number % 999983", 8)} % 80
        + {_chance("substr(player_id, 2)", 9)} % 1200 * rated_matches / (rated_matches + 10) END"""
    return [
        "INSERT INTO tables (id, code, created_at) VALUES (1, 'scratch', 0)",
        f"""INSERT INTO players (id, name, created_at, private) {_counting(people)}
            SELECT 'p' || i, 'Niccolò ' || i, 0, (i + 1) % {PRIVATE_EVERY} = 0 FROM counted""",
        f"""INSERT INTO clubs (id, name, language, invite, created_at) {_counting(clubs)}
            SELECT 'c' || i, 'Club ' || i, 'it', 'invite' || i, 0 FROM counted""",
        f"""INSERT INTO club_members (club_id, player_id, role, joined_at) {_counting(people)}
            SELECT 'c' || (i % {clubs}), 'p' || i, 'member', 0 FROM counted""",
        f"""INSERT INTO tokens (hash, player_id, created_at)
            VALUES ('{token_hash(TOKEN)}', 'p0', 0)""",
        f"""CREATE TEMPORARY TABLE plan AS {_counting(size)}
            SELECT i, {end - SPAN} + i * {SPAN // size} AS moment,
                CASE {_skewed("i", 1, len(games()))} {game} END AS game,
                2 + {_chance("i", 2)} % 3 AS seats, {_chance("i", 3)} % 5 < 2 AS with_bots,
                {_skewed("i", 4, people)} AS host, 1 + {_skewed("i", 5, steps)} AS step,
                {_chance("i", 6)} AS luck
            FROM counted""",
        f"""INSERT INTO matches (number, revision, id, table_id, first_entry, last_entry, game,
                options, rules_version, started_at, finished_at, ending, unrated, result, moves,
                with_bots, rated, voided)
            SELECT moment * {TIES}, i + 1, 'm' || i, 1, 0, 0, game, '{{"teams": false}}', 1,
                moment - luck, moment, 'played_out', false, '{json.dumps(_RESULT)}', 48,
                with_bots, NOT with_bots, false
            FROM plan""",
        f"""INSERT INTO match_seats (match_number, seat, player_id, bot, bot_name, avatar,
                turn_order, rank, score, won, taken_over, hinted, resigned, side, game, with_bots)
            {_counting(4)}
            SELECT moment * {TIES}, seat,
                CASE WHEN {person} THEN 'p' || ((host + seat * step) % {people}) END,
                CASE WHEN NOT ({person}) THEN 'normal' END,
                CASE WHEN NOT ({person}) THEN 'Robot' END,
                seat, seat, {rank}, 30 - {rank}, {rank} = 1, false, false, false, seat, game,
                with_bots
            FROM plan CROSS JOIN (SELECT i AS seat FROM counted) AS chairs WHERE seat < seats""",
        f"""INSERT INTO progress ({_TOTALS}, match_number, won, rated)
            SELECT player_id, game, matches, wins, {streak}, 1, rated_matches, 25, 5,
                rating, NULL, match_number, match_number, won, NOT with_bots
            FROM (SELECT *, {rating} AS rating FROM (
                SELECT player_id, game, match_number, won, with_bots,
                    count(*) OVER so_far AS matches, sum(CAST(won AS INTEGER)) OVER so_far AS wins,
                    sum(CAST(NOT with_bots AS INTEGER)) OVER so_far AS rated_matches
                FROM match_seats WHERE player_id IS NOT NULL WINDOW so_far AS {so_far}
            ) AS summed) AS with_ratings""",
        f"""INSERT INTO standings ({_TOTALS})
            SELECT player_id, game, count(*), max(wins), 0, 1, max(rated_matches), 25, 5,
                max(rating), max(rating), max(position)
            FROM progress GROUP BY player_id, game""",
        """INSERT INTO rivalries (player_id, rival_id, game, ahead, level, behind, together)
            SELECT a.player_id, b.player_id, a.game, sum(CAST(a.rank < b.rank AS INTEGER)), 0,
                sum(CAST(a.rank > b.rank AS INTEGER)), 0
            FROM match_seats a JOIN match_seats b ON a.match_number = b.match_number
            WHERE NOT a.with_bots AND a.seat <> b.seat GROUP BY 1, 2, 3""",
        # A player's rows lie apart on PostgreSQL, as they do when a history grows.
        f"""INSERT INTO rivalries (player_id, rival_id, game, ahead, level, behind, together)
            SELECT player_id, rival_id, '{schema.EVERY_GAME}', sum(ahead), 0, sum(behind), 0
            FROM rivalries GROUP BY 1, 2 ORDER BY rival_id""",
    ]
