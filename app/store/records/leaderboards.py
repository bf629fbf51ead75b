"""The best players of a game in any period, without adding up all of its matches.

A player's figures for a period are the difference between two rows of `progress`. Players are
tried in the order of a ceiling, such as their wins of all time, until nobody left can get in.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    FromClause,
    Integer,
    Select,
    Subquery,
    Text,
    bindparam,
    case,
    func,
    literal_column,
    select,
)

from app.store.database.schema import matches, players, progress, standings
from app.store.records.periods import ALL_TIME, Period
from app.store.records.ratings import SETTLED_AFTER
from app.store.records.visibility import OPERATOR, ForReaders, Reader

Measure = Literal["rating", "wins"]
Query = Select[*tuple[Any, ...]]

#: In a period with fewer matches than this, it is quicker to start from those who played in it.
FEW_MATCHES: dict[Measure, int] = {"rating": 10_000, "wins": 20_000}
FIRST_BATCH = 200

_BELOW_ANY_SCORE = -(2**31)
#: Taken off a provisional rating's score, so that it ranks after every settled one.
_PROVISIONAL_HANDICAP = 1_000_000


@dataclass(slots=True)
class LeaderboardRow:
    """Matches, wins and streaks are those of the period. The rating is as it stood at its end.

    A private player has an empty `id` and `name`.
    """

    #: Equals share a rank.
    rank: int
    id: str
    name: str
    matches: int
    wins: int
    rating: int | None
    streak: int
    best_streak: int
    avatar: int | None = None
    #: The rating comes from too few matches to mean much.
    provisional: bool = False


def leaders(
    connection: Connection,
    game: str,
    by: Measure,
    period: Period,
    limit: int,
    reader: Reader = OPERATOR,
) -> list[LeaderboardRow]:
    asked = {"game": game, "low": period.low, "high": period.high}
    beyond_few = {**asked, "skip": FEW_MATCHES[by]}
    few = period != ALL_TIME and not connection.scalar(_ONE_MORE_MATCH, beyond_few)
    best = _best(connection, _BATCHES[by, few], asked, limit)
    if not best:
        return []
    rows = _FIGURES.rows(connection, reader, **asked, ids=[id for _, id in best])
    # Someone may have erased themselves since the first query.
    figures = {row.id: row for row in rows if row.streak is not None}
    scores = [score for score, _ in best]
    return [_leader(scores.index(score) + 1, figures[id]) for score, id in best if id in figures]


def _leader(rank: int, row: Any) -> LeaderboardRow:
    hidden = not row.shown
    return LeaderboardRow(
        rank,
        id="" if hidden else row.id,
        name="" if hidden else row.name,
        matches=row.matches,
        wins=row.wins,
        rating=row.rating,
        streak=min(row.streak, row.matches),
        best_streak=max(row.best_streak or 0, min(row.wins, 1)),
        avatar=None if hidden else row.avatar,
        provisional=0 < row.rated_matches < SETTLED_AFTER,
    )


def _best(
    connection: Connection, batch: Query, asked: Mapping[str, object], limit: int
) -> list[tuple[int, str]]:
    """The highest scores, each with its player."""
    scores: dict[str, int] = {}
    skip, size, floor = 0, FIRST_BATCH, _BELOW_ANY_SCORE
    while True:
        bounds = {"skip": skip, "size": size, "floor": floor}
        rows = connection.execute(batch, {**asked, **bounds}).all()
        scores |= {id: score for id, _, score in rows if score is not None}
        best = sorted(zip(scores.values(), scores, strict=True), reverse=True)[:limit]
        if len(best) == limit:
            floor = best[-1][0]
        if len(rows) < size or floor >= min(ceiling for _, ceiling, _ in rows):
            return best
        skip, size = skip + size, size * 3


# The queries are built once, which would otherwise cost as much as running them.
_GAME = bindparam("game", type_=Text)
_LOW, _HIGH = (bindparam(name, type_=BigInteger) for name in ("low", "high"))
_SKIP, _SIZE, _FLOOR = (bindparam(name, type_=Integer) for name in ("skip", "size", "floor"))
_PLAYER, _POSITION = progress.c.player_id, progress.c.position
_DURING = (_POSITION >= _LOW) & (_POSITION < _HIGH)


def _of_the_period(ceiling: ColumnElement[Any], counts: ColumnElement[bool]) -> Subquery:
    query = select(_PLAYER, ceiling.label("ceiling"))
    query = query.where(progress.c.game == _GAME, _DURING, counts).group_by(_PLAYER)
    return _in_batches(query.having(ceiling > _FLOOR))


def _of_all_time(ceiling: ColumnElement[Any]) -> Subquery:
    query = select(standings.c.player_id, ceiling.label("ceiling"))
    return _in_batches(
        query.where(standings.c.game == _GAME, standings.c.position >= _LOW, ceiling > _FLOOR)
    )


def _in_batches(contenders: Query) -> Subquery:
    player, ceiling = contenders.selected_columns
    return contenders.order_by(ceiling.desc(), player.desc()).offset(_SKIP).limit(_SIZE).subquery()


def _last(
    figure: ColumnElement[Any], player: ColumnElement[str], which: ColumnElement[bool]
) -> ColumnElement[Any]:
    theirs = select(figure).where(player == _PLAYER, progress.c.game == _GAME, which)
    return theirs.order_by(_POSITION.desc()).limit(1).correlate_except(progress).scalar_subquery()


def _with_rating(batch: Subquery) -> Query:
    handicap = case((progress.c.rated_matches < SETTLED_AFTER, _PROVISIONAL_HANDICAP), else_=0)
    return select(
        batch, _last(progress.c.rating - handicap, batch.c.player_id, _DURING & progress.c.rated)
    )


def _with_wins(batch: Subquery) -> Query:
    start, end = (_last(progress.c.wins, batch.c.player_id, at > _POSITION) for at in (_LOW, _HIGH))
    return select(batch, func.nullif(end - func.coalesce(start, 0), 0))


def _with_ceiling(batch: Subquery) -> Query:
    return select(batch, batch.c.ceiling.label("score"))


def _best_streak(start: FromClause, end: FromClause) -> ColumnElement[Any]:
    """The longest run of wins between two rows of `progress`. It may be null for a run of one."""
    played = progress.c.matches - start.c.matches
    inside = case((progress.c.streak < played, progress.c.streak), else_=played)
    # Written out, as SQLite needs it to be before it uses the index of streaks.
    in_a_run = progress.c.streak > literal_column("1")
    runs = select(func.max(inside)).where(players.c.id == _PLAYER, progress.c.game == _GAME)
    longest = runs.where(_DURING, in_a_run).correlate_except(progress).scalar_subquery()
    return case((start.c.position.is_(None), end.c.best_streak), else_=longest).label("best_streak")


def _figures(visible: ColumnElement[bool]) -> Query:
    start, end = progress.alias("start"), progress.alias("finish")

    def last_before(at: ColumnElement[int], row: FromClause) -> ColumnElement[bool]:
        theirs = (row.c.player_id == players.c.id) & (row.c.game == _GAME)
        return theirs & (row.c.position == _last(_POSITION, players.c.id, at > _POSITION))

    gains = ((end.c[n] - func.coalesce(start.c[n], 0)).label(n) for n in ("matches", "wins"))
    shown = ((players.c.status != "erased") & visible).label("shown")
    return (
        select(*players.c["id", "name", "avatar"], shown, *gains)
        .add_columns(*end.c["rating", "rated_matches", "streak"], _best_streak(start, end))
        .select_from(players)
        # Outer joins fix the order: each player, and then one row by its key.
        .outerjoin(end, last_before(_HIGH, end))
        .outerjoin(start, last_before(_LOW, start))
        .where(players.c.id.in_(bindparam("ids")))
    )


_ONE_MORE_MATCH = (
    select(matches.c.number)
    .where(matches.c.game == _GAME, matches.c.number >= _LOW, matches.c.number < _HIGH)
    .order_by(matches.c.game, matches.c.number)
    .offset(_SKIP)
    .limit(1)
)
_FIGURES = ForReaders(_figures)
#: By the measure, and whether the period has few matches. A row is a player, a ceiling and a score.
_BATCHES: dict[tuple[Measure, bool], Query] = {
    ("rating", True): _with_rating(_of_the_period(func.max(progress.c.rating), progress.c.rated)),
    ("rating", False): _with_rating(_of_all_time(standings.c.peak)),
    ("wins", True): _with_ceiling(_of_the_period(func.count(), progress.c.won)),
    ("wins", False): _with_wins(_of_all_time(standings.c.wins)),
}
