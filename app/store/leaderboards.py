"""The best players of a game in any period, without adding up all of its matches.

A player's figures for a period are the difference between two rows of `progress`. Players are
tried in the order of a ceiling, such as their wins of all time, until nobody left can get in.
"""

from dataclasses import dataclass
from itertools import count
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, FromClause, Select, func, select

from app.store.periods import Period
from app.store.schema import players, progress, standings

Measure = Literal["rating", "wins"]

#: In a period with fewer results than this, it is quicker to start from those who played in it.
FEW_RESULTS: dict[Measure, int] = {"rating": 2_000, "wins": 80_000}
FIRST_BATCH = 200


@dataclass(slots=True)
class Leader:
    """`matches` and `wins` are those of the period. The rest is as it stood at its end."""

    #: Equals share a rank.
    rank: int
    id: str
    name: str
    matches: int
    wins: int
    rating: int | None
    streak: int
    best_streak: int


def leaders(
    connection: Connection, game: str, by: Measure, period: Period, limit: int
) -> list[Leader]:
    contenders = _contenders(connection, game, by, period)
    best: list[tuple[int, str, Any]] = []
    tried = 0
    for batch in count():
        size = FIRST_BATCH << batch
        rows = connection.execute(
            _figures(contenders.offset(tried).limit(size), game, period)
        ).all()
        for row in rows:
            if row.rated_matches if by == "rating" else row.wins:
                best.append((getattr(row, by), row.id, row))
        best = sorted(best, reverse=True)[:limit]
        tried += size
        if len(rows) < size:
            break
        if len(best) == limit and best[-1][0] >= min(row.ceiling for row in rows):
            break
    named = select(players.c.id, players.c.name).where(players.c.id.in_([id for _, id, _ in best]))
    names = {row.id: row.name for row in connection.execute(named)}
    scores = [score for score, _, _ in best]
    return [
        Leader(
            rank=scores.index(score) + 1,
            id=id,
            name=names.get(id, ""),
            matches=row.matches,
            wins=row.wins,
            rating=row.rating,
            streak=row.streak,
            best_streak=row.best_streak,
        )
        for score, id, row in best
    ]


def _contenders(connection: Connection, game: str, by: Measure, period: Period) -> Select[Any, Any]:
    """Players with a score that they cannot have passed in the period, highest first."""
    position, player = progress.c.position, progress.c.player_id
    results = select(player).filter_by(game=game)
    results = results.where(position >= period.low, position < period.high)
    few = not connection.scalar(results.order_by(position).offset(FEW_RESULTS[by]).limit(1))
    if few and by == "wins":
        wins = func.count().label("ceiling")
        winners = results.add_columns(wins).where(progress.c.won).group_by(player)
        return winners.order_by(wins.desc(), player.desc())
    ceiling = standings.c.peak if by == "rating" else standings.c.wins
    query = select(standings.c.player_id, ceiling.label("ceiling")).filter_by(game=game)
    if few:
        query = query.where(standings.c.player_id.in_(results.where(progress.c.rated)))
    query = query.where(ceiling.is_not(None), standings.c.position >= period.low)
    return query.order_by(ceiling.desc(), standings.c.player_id.desc())


def _figures(contenders: Select[Any, Any], game: str, period: Period) -> Select[*tuple[Any, ...]]:
    batch, start, end = contenders.subquery(), progress.alias("start"), progress.alias("finish")

    def last_before(number: int, row: FromClause) -> ColumnElement[bool]:
        earlier = select(progress.c.position).where(
            progress.c.player_id == batch.c.player_id,
            progress.c.game == game,
            progress.c.position < number,
        )
        last = earlier.order_by(progress.c.position.desc()).limit(1).correlate(batch)
        theirs = (row.c.player_id == batch.c.player_id) & (row.c.game == game)
        return theirs & (row.c.position == last.scalar_subquery())

    gains = [
        (end.c[name] - func.coalesce(start.c[name], 0)).label(name)
        for name in ("matches", "wins", "rated_matches")
    ]
    latest = end.c["rating", "streak", "best_streak"]
    return (
        select(batch.c.player_id.label("id"), batch.c.ceiling, *gains, *latest)
        .select_from(batch)
        .outerjoin(end, last_before(period.high, end))
        .outerjoin(start, last_before(period.low, start))
    )
