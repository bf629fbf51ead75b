"""A tournament's rounds: starting one, its clock, and correcting its results."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Request, Response
from pydantic import Field

from app.rules.engine import Refusal
from app.store.tournaments import changes
from app.store.tournaments.snapshot import DrawnTable
from app.tournaments.planning import MOST_MINUTES
from app.tournaments.shapes import RoundTable, TournamentView
from app.tournaments.views import Tournament
from app.web.api.tables import Body
from app.web.director import director_of
from app.web.routing import Router
from app.web.tournaments.access import Organised, Visible, Visiting, as_json, shown

router = Router(tags=["tournaments"])


class NewRound(Body):
    round: int | None = Field(
        default=None, description="Its number, so that a late request cannot start the one after"
    )


class RoundClock(Body):
    seconds_left: Annotated[int, Field(ge=0, le=MOST_MINUTES * 60)] | None = Field(
        description="Until bots finish the round: 0 for now, or null for no clock"
    )


class Correction(Body):
    ranks: list[int] = Field(
        description="One a seat. 1 is best, and equals share a rank. Where all play on one side, "
        "1 is a win and 2 a loss."
    )


@dataclass
class RoundTables:
    round: int
    game: str
    tables: list[RoundTable]


@router.post("/tournaments/{code}/rounds", response_model=TournamentView)
async def start_round(
    tournament: Organised, visitor: Visiting, request: Request, body: NewRound | None = None
) -> Response:
    """As an organiser, seat the next round and start its matches."""
    director, snapshot = director_of(request), tournament.snapshot
    number = len(snapshot.rounds) + 1 if not body or body.round is None else body.round
    await director.start_round(snapshot.id, number)
    return as_json(shown(request, await director.snapshots.by_id(snapshot.id), visitor))


@router.get("/tournaments/{code}/rounds/{round}", response_model=RoundTables)
async def get_round(tournament: Visible, round: int, visitor: Visiting) -> Response:
    """The tables and results of any round that has begun."""
    tables = tournament.tables(visitor, round)
    return as_json(RoundTables(round, tournament.snapshot.settings.plan[round - 1].game, tables))


@router.patch("/tournaments/{code}/rounds/{round}", status_code=204)
async def set_round_clock(
    tournament: Organised, round: int, body: RoundClock, request: Request
) -> None:
    """As an organiser, set the time that a round has left, or end it now."""
    director, id = director_of(request), tournament.snapshot.id
    await director.change(id, changes.set_clock, tournament.round(round).number, body.seconds_left)
    await director.tell_tables(id)


@router.put("/tournaments/{code}/rounds/{round}/tables/{table}/result", status_code=204)
async def correct_result(
    tournament: Organised, round: int, table: int, body: Correction, request: Request
) -> None:
    """As an organiser, say how a table finished. The match's own record stays as it is."""
    drawn = _table(tournament, round, table)
    places = range(1, max(2, len(drawn.seats)) + 1)
    if len(body.ranks) != len(drawn.seats) or not all(rank in places for rank in body.ranks):
        raise Refusal("bad_ranks", f"Give each seat a rank from 1 to {places[-1]}.")
    await _correct(request, tournament, drawn, body.ranks)


@router.delete("/tournaments/{code}/rounds/{round}/tables/{table}/result", status_code=204)
async def withdraw_correction(
    tournament: Organised, round: int, table: int, request: Request
) -> None:
    """As an organiser, let the match's own result count again."""
    await _correct(request, tournament, _table(tournament, round, table), None)


def _table(tournament: Tournament, round: int, number: int) -> DrawnTable:
    tables = tournament.round(round).tables
    if not 1 <= number <= len(tables):
        raise Refusal("unknown_table", "That round has no table with this number.")
    return tables[number - 1]


async def _correct(
    request: Request, tournament: Tournament, table: DrawnTable, ranks: list[int] | None
) -> None:
    director, id = director_of(request), tournament.snapshot.id
    await director.change(id, changes.correct, table.id, ranks)
    await director.tell_tables(id)
