"""How far a player has come in each game: a star for each level of bot that they have beaten."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, Select, select

from app.store.database.schema import match_seats, matches, standings

#: The levels that give a star, weakest first.
STAR_LEVELS = ("easy", "normal", "hard")


@dataclass(frozen=True, slots=True)
class GameProgress:
    """A game that the player has finished at least once."""

    game: str
    #: The levels of bot that they have beaten, weakest first.
    beaten: list[str]
    #: The level of bot to play next.
    level: str


def progress_query(player: str) -> Select[Any]:
    """A row for each game and level beaten in it, the game that was played last first."""
    mine, bot = match_seats.alias("mine"), match_seats.alias("bot")
    beaten = (
        select(mine.c.game, bot.c.bot)
        .join_from(mine, bot, bot.c.match_number == mine.c.match_number)
        .join(matches, matches.c.number == mine.c.match_number)
        .where(mine.c.player_id == player, mine.c.with_bots, mine.c.won, ~mine.c.taken_over)
        .where(bot.c.bot.in_(STAR_LEVELS), ~bot.c.won, ~mine.c.unopened, ~matches.c.voided)
        .distinct()
        .subquery()
    )
    return (
        select(standings.c.game, standings.c.wins, beaten.c.bot)
        .outerjoin(beaten, beaten.c.game == standings.c.game)
        .where(standings.c.player_id == player, standings.c.matches > 0)
        .order_by(standings.c.position.desc(), standings.c.game)
    )


def progress_of(connection: Connection, player: str) -> list[GameProgress]:
    found = []
    rows = connection.execute(progress_query(player))
    for (game, wins), group in groupby(rows, lambda row: (row.game, row.wins)):
        levels = {row.bot for row in group}
        beaten = [level for level in STAR_LEVELS if level in levels]
        found.append(GameProgress(game, beaten, _next_level(beaten, wins)))
    return found


def _next_level(beaten: list[str], wins: int) -> str:
    """One above the best beaten. A win over people, or beside bots, counts as the first."""
    step = STAR_LEVELS.index(beaten[-1]) + 1 if beaten else min(wins, 1)
    return STAR_LEVELS[min(step, len(STAR_LEVELS) - 1)]
