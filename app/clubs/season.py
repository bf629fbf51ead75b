"""A season's table: points by place, added up across all games."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from app.rules.engine import Refusal
from app.store import Store
from app.store.clubs.results import Finisher
from app.tournaments.results import placings
from app.tournaments.standings import Placing, standings


@dataclass(frozen=True, slots=True)
class SeasonRow:
    rank: int
    id: str
    name: str
    avatar: int | None
    points: float
    played: int
    wins: int


@dataclass(frozen=True, slots=True)
class SeasonTable:
    #: Its number, from 1, and how many the club has had.
    season: int
    seasons: int
    since: datetime | None
    #: None for the present season.
    until: datetime | None
    #: The members who have played in it, the best first.
    items: list[SeasonRow]


async def season_table(store: Store, club: str, number: int | None = None) -> SeasonTable:
    """The present season's, unless another is named."""
    seasons = await store.clubs.seasons(club)
    number = len(seasons) if number is None else number
    if not 1 <= number <= len(seasons):
        raise Refusal("unknown_season", f"This club's seasons are 1 to {len(seasons)}.")
    season = seasons[number - 1]
    members = {member.id: member for member in await store.clubs.members(club)}
    drawn, others = await store.clubs.results(club, season)
    tables = [*filter(None, map(placings, drawn)), *map(_placings, others)]
    seated = {placing.player for table in tables for placing in table}
    ranked = await asyncio.to_thread(standings, [id for id in members if id in seated], tables)
    rows = [
        SeasonRow(it.rank, who.id, who.name, who.avatar, it.points, it.played, it.wins)
        for it in ranked
        for who in [members[it.player]]
    ]
    return SeasonTable(number, len(seasons), season.since, season.until, rows)


def _placings(seats: Sequence[Finisher]) -> list[Placing]:
    # Those who play all together come first whether they win or lose.
    together = all(seat.team is not None and seat.team == seats[0].team for seat in seats)
    lost = together and not any(seat.won for seat in seats)
    return [Placing(seat.player, seat.rank + lost, seat.team) for seat in seats]
