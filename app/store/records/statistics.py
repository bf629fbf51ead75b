"""What the finished matches say of a player, of two players, and of a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Engine,
    Executable,
    Integer,
    Text,
    bindparam,
    func,
    select,
)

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
from app.store.records.visibility import OPERATOR, ForReaders, Reader

RATINGS_CHARTED = 200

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
class Profile:
    standings: list[Standing]
    #: The games in which they have a rating, and the one that `ratings` is of.
    rated: list[str]
    charted: str | None
    ratings: list[RatingPoint]
    rivals: list[Rival]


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
        return await read(self._engine, lambda connection: _standings(connection, player))

    async def profile(self, player: str, game: str, rivals: int, reader: Reader) -> Profile:
        """All that a player's page shows of their figures, in one trip to the database."""

        def gather(connection: Connection) -> Profile:
            played = [standing for standing in _standings(connection, player) if standing.matches]
            rated = [standing.game for standing in played if standing.rated_matches]
            charted = game if game in rated else next(iter(rated), None)
            ratings = _ratings(connection, player, charted, RATINGS_CHARTED) if charted else []
            met = _rivals(connection, player, rivals, reader)
            return Profile(played, rated, charted, ratings, met)

        return await read(self._engine, gather)

    async def progress(self, player: str) -> list[GameProgress]:
        """The game that was played last first."""
        return await read(self._engine, lambda connection: progress_of(connection, player))

    async def rivals(self, player: str, limit: int = 10, reader: Reader = OPERATOR) -> list[Rival]:
        """Those whom a player has met most, of those whom the reader may see."""
        return await read(self._engine, lambda c: _rivals(c, player, limit, reader))

    async def head_to_head(self, player: str, rival: str) -> list[GameMeetings]:
        query = select(_MEETINGS, *_OUTCOMES, rivalries.c.game)
        query = query.where(_MEETINGS > 0, rivalries.c.game != EVERY_GAME)
        query = query.where(rivalries.c.player_id == player, rivalries.c.rival_id == rival)
        rows = await self._rows(query.order_by(_MEETINGS.desc(), rivalries.c.game))
        return [GameMeetings(*row) for row in rows]

    async def ratings(
        self, player: str, game: str, limit: int = RATINGS_CHARTED
    ) -> list[RatingPoint]:
        """The rating after each of the latest rated matches, oldest first."""
        return await read(self._engine, lambda c: _ratings(c, player, game, limit))

    async def has_ratings(self, game: str) -> bool:
        return await read(self._engine, lambda connection: _has_ratings(connection, game))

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

    async def best_available(
        self, game: str, by: Measure, period: Period, limit: int, reader: Reader
    ) -> tuple[bool, list[LeaderboardRow]]:
        """Whether the game has ratings, and its leaders: by wins if it has none."""

        def gather(connection: Connection) -> tuple[bool, list[LeaderboardRow]]:
            found = leaders(connection, game, by, period, limit, reader)
            if any(row.rating is not None for row in found) or _has_ratings(connection, game):
                return True, found
            if by == "rating":
                found = leaders(connection, game, "wins", period, limit, reader)
            return False, found

        return await read(self._engine, gather)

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


# The pages' queries are built once, which would otherwise cost more than running them.
_PLAYER, _GAME = (bindparam(name, type_=Text) for name in ("player", "game"))
_LIMIT = bindparam("limit", type_=Integer)
_STANDINGS = (
    select(*standings.c["game", "matches", "wins", "streak", "best_streak", "rated_matches"])
    .add_columns(*standings.c["rating", "peak", "position"])
    .where(standings.c.player_id == _PLAYER)
    .order_by(standings.c.matches.desc(), standings.c.game)
)
_RATINGS = (
    select(progress.c.position, progress.c.rating)
    .filter_by(player_id=_PLAYER, game=_GAME, rated=True)
    .order_by(progress.c.position.desc())
    .limit(_LIMIT)
)
# The order makes the peak's index answer, with no scan.
_A_PEAK = (
    select(standings.c.peak)
    .where(standings.c.game == _GAME, standings.c.peak.is_not(None))
    .order_by(standings.c.peak)
    .limit(1)
)


def _most_met(visible: ColumnElement[bool]) -> Executable:
    rival = rivalries.c.rival_id
    name, avatar, may_see = (
        select(column).where(players.c.id == rival).scalar_subquery()
        for column in (players.c.name, players.c.avatar, visible)
    )
    query = select(_MEETINGS, *_OUTCOMES, rival, name, avatar).where(_MEETINGS > 0, may_see)
    query = query.where(rivalries.c.player_id == _PLAYER, rivalries.c.game == EVERY_GAME)
    return query.order_by(_MEETINGS.desc(), rival).limit(_LIMIT)


_RIVALS = ForReaders(_most_met)


def _standings(connection: Connection, player: str) -> list[Standing]:
    found = []
    for *figures, position in connection.execute(_STANDINGS, {"player": player}).all():
        figures.append(time_of(position))
        found.append(standing := Standing(*figures))
        standing.provisional = 0 < standing.rated_matches < SETTLED_AFTER
    return found


def _ratings(connection: Connection, player: str, game: str, limit: int) -> list[RatingPoint]:
    rows = connection.execute(_RATINGS, {"player": player, "game": game, "limit": limit}).all()
    return [RatingPoint(time_of(position), rating) for position, rating in reversed(rows)]


def _has_ratings(connection: Connection, game: str) -> bool:
    return connection.scalar(_A_PEAK, {"game": game}) is not None


def _rivals(connection: Connection, player: str, limit: int, reader: Reader) -> list[Rival]:
    return [Rival(*row) for row in _RIVALS.rows(connection, reader, player=player, limit=limit)]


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
