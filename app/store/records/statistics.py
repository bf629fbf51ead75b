"""What the finished matches say of a player, of two players, and of a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import Any

from sqlalchemy import Engine, Executable, func, select

from app.store.database.connections import read
from app.store.database.schema import (
    EVERY_GAME,
    game_tallies,
    players,
    progress,
    rivalries,
    standings,
)
from app.store.records.intervals import Estimate, mean, proportion
from app.store.records.leaderboards import LeaderboardRow, Measure, leaders
from app.store.records.periods import ALL_TIME, Period, time_of
from app.store.records.ratings import SETTLED_AFTER
from app.store.records.stars import GameProgress, progress_of
from app.store.records.visibility import OPERATOR, Reader, visible_to

_OUTCOMES = rivalries.c["ahead", "level", "behind", "together"]
_MEETINGS = rivalries.c.ahead + rivalries.c.level + rivalries.c.behind + rivalries.c.together


@dataclass(slots=True)
class Standing:
    """A player's results in one game. `rating` and `peak` are null until a match is rated."""

    game: str
    matches: int
    wins: int
    streak: int
    best_streak: int
    rated_matches: int
    rating: int | None
    peak: int | None
    last_played_at: datetime
    #: The rating comes from too few matches to mean much.
    provisional: bool = False


@dataclass(slots=True)
class Meetings:
    """How often a player ranked ahead of another, level or behind, or was on the same side."""

    matches: int
    ahead: int
    level: int
    behind: int
    together: int


@dataclass(slots=True)
class Rival(Meetings):
    id: str
    name: str
    avatar: int | None = None


@dataclass(slots=True)
class GameMeetings(Meetings):
    game: str


@dataclass(slots=True)
class RatingPoint:
    at: datetime
    rating: int


@dataclass(slots=True)
class TurnWins:
    """A win that k sides share counts 1/k."""

    turn_order: int
    wins: float
    rate: Estimate


@dataclass(slots=True)
class TableSize:
    """The matches that were played out with this many seats, and their mean length."""

    seats: int
    matches: int
    seconds: Estimate
    moves: Estimate
    by_turn_order: list[TurnWins]


class Statistics:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    async def standings(self, player: str) -> list[Standing]:
        """The most played game first."""
        counts = standings.c["game", "matches", "wins", "streak", "best_streak", "rated_matches"]
        query = select(*counts, *standings.c["rating", "peak", "position"])
        query = query.filter_by(player_id=player)
        rows = await self._rows(query.order_by(standings.c.matches.desc(), standings.c.game))
        return [_standing(**row._asdict()) for row in rows]

    async def progress(self, player: str) -> list[GameProgress]:
        """The game that was played last first."""
        return await read(self._engine, lambda connection: progress_of(connection, player))

    async def rivals(self, player: str, limit: int = 10, reader: Reader = OPERATOR) -> list[Rival]:
        """Those whom a player has met most, of those whom the reader may see."""
        rival = rivalries.c.rival_id
        name, avatar = (
            select(column).where(players.c.id == rival).scalar_subquery()
            for column in players.c["name", "avatar"]
        )
        query = select(_MEETINGS, *_OUTCOMES, rival, name, avatar).where(_MEETINGS > 0)
        query = query.where(rivalries.c.player_id == player, rivalries.c.game == EVERY_GAME)
        visible = select(visible_to(reader)).where(players.c.id == rival).scalar_subquery()
        rows = await self._rows(query.where(visible).order_by(_MEETINGS.desc(), rival).limit(limit))
        return [Rival(*row) for row in rows]

    async def head_to_head(self, player: str, rival: str) -> list[GameMeetings]:
        query = select(_MEETINGS, *_OUTCOMES, rivalries.c.game)
        query = query.where(_MEETINGS > 0, rivalries.c.game != EVERY_GAME)
        query = query.where(rivalries.c.player_id == player, rivalries.c.rival_id == rival)
        rows = await self._rows(query.order_by(_MEETINGS.desc(), rivalries.c.game))
        return [GameMeetings(*row) for row in rows]

    async def ratings(self, player: str, game: str, limit: int = 200) -> list[RatingPoint]:
        """The rating after each of the latest rated matches, oldest first."""
        query = select(progress.c.position, progress.c.rating)
        query = query.filter_by(player_id=player, game=game, rated=True)
        rows = await self._rows(query.order_by(progress.c.position.desc()).limit(limit))
        return [RatingPoint(time_of(position), rating) for position, rating in reversed(rows)]

    async def has_ratings(self, game: str) -> bool:
        peak = standings.c.peak
        query = select(peak).where(standings.c.game == game, peak.is_not(None))
        # The order makes the peak's index answer, with no scan.
        return bool(await self._rows(query.order_by(peak).limit(1)))

    async def leaderboard(
        self,
        game: str,
        by: Measure = "rating",
        period: Period = ALL_TIME,
        limit: int = 50,
        reader: Reader = OPERATOR,
    ) -> list[LeaderboardRow]:
        """Among those who played a rated match in the period or, by wins, who won one."""
        return await read(self._engine, lambda c: leaders(c, game, by, period, limit, reader))

    async def table_sizes(self, game: str, bots: bool | None = None) -> list[TableSize]:
        keys = game_tallies.c["seats", "turn_order"]
        sums = ("matches", "wins", "seconds", "seconds_squared", "moves", "moves_squared")
        query = select(*keys, *(func.sum(game_tallies.c[name]).label(name) for name in sums))
        query = query.where(game_tallies.c.game == game, game_tallies.c.matches > 0)
        if bots is not None:
            query = query.where(game_tallies.c.with_bots == bots)
        rows = await self._rows(query.group_by(*keys).order_by(*keys))
        return [_table_size(list(turns)) for _, turns in groupby(rows, lambda row: row.seats)]

    async def _rows(self, query: Executable) -> Sequence[Any]:
        return await read(self._engine, lambda connection: connection.execute(query).all())


def _standing(position: int, **figures: Any) -> Standing:
    provisional = 0 < figures["rated_matches"] < SETTLED_AFTER
    return Standing(**figures, last_played_at=time_of(position), provisional=provisional)


def _table_size(turns: Sequence[Any]) -> TableSize:
    first = turns[0]
    return TableSize(
        seats=first.seats,
        matches=first.matches,
        seconds=mean(first.seconds, first.seconds_squared, first.matches),
        moves=mean(first.moves, first.moves_squared, first.matches),
        by_turn_order=[
            TurnWins(turn.turn_order, round(turn.wins, 2), proportion(turn.wins, turn.matches))
            for turn in turns
        ],
    )
