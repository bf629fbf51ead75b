"""A tournament as a whole. Whoever has its code may look, unless it belongs to a club."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Query, Request, Response
from msgspec.structs import replace
from pydantic import Field

from app.rules.engine import Refusal
from app.store.tournaments import changes
from app.store.tournaments.snapshot import TournamentSettings
from app.store.tournaments.tournaments import TournamentListing
from app.tournaments.planning import MOST_MINUTES, MOST_ROUNDS, clean_title, plan_of
from app.tournaments.shapes import Detail, TournamentView
from app.tournaments.views import Visitor
from app.web.addresses import qr_code
from app.web.api.export_chunks import as_csv
from app.web.api.export_rows import never_a_formula
from app.web.api.exports import Delimiter
from app.web.api.tables import Body
from app.web.context import required_player, settings_of, store_of
from app.web.director import director_of
from app.web.routing import Router
from app.web.tournaments.access import (
    Organised,
    Visible,
    Visiting,
    as_json,
    entry_url,
    shown,
    watchers_of,
)

router = Router(tags=["tournaments"])

Games = Annotated[
    list[str],
    Field(min_length=1, max_length=MOST_ROUNDS, description="One a round. A short list repeats."),
]
Options = Annotated[
    dict[str, Any] | list[dict[str, Any]],
    Field(description="One set for each of `games`, or one for all"),
]
Rounds = Annotated[int, Field(ge=1, le=MOST_ROUNDS)]
Minutes = Annotated[
    int, Field(ge=0, le=MOST_MINUTES, description="After this, bots finish a round. 0 for no clock")
]


class NewTournament(Body):
    name: str
    games: Games
    options: Options = {}
    rounds: Rounds | None = Field(default=None, description="As many as `games`, unless given")
    table_size: int
    slow: bool = Field(default=False, description="Its tables are played over days")
    round_minutes: Minutes = 0
    chat: bool = True
    hints: bool = True
    club: str | None = Field(default=None, description="Only this club's members see it")


class TournamentChange(Body):
    name: str | None = None
    games: Games | None = None
    options: Options | None = None
    rounds: Rounds | None = Field(default=None, description="Lower it to end the tournament early")
    table_size: int | None = None
    slow: bool | None = None
    round_minutes: Minutes | None = None
    chat: bool | None = None
    hints: bool | None = None
    locked: bool | None = Field(default=None, description="Nobody new may enter")
    paused: bool | None = Field(default=None, description="Stops every table, and the clock")

    def made(self, old: TournamentSettings, begun: int) -> TournamentSettings:
        switches = {"table_size", "slow", "round_minutes", "chat", "hints", "locked"}
        new = replace(old, **self.model_dump(include=switches, exclude_none=True))
        if self.name is not None:
            new = replace(new, name=clean_title(self.name))
        if not self.model_fields_set & {"games", "options", "rounds", "table_size"}:
            return new
        rounds = self.rounds or len(self.games or old.plan)
        games = self.games or [plan.game for plan in old.plan[:rounds]]
        usual = {plan.game: plan.options for plan in old.plan}
        kept = [
            old.plan[at].options if at < len(old.plan) and old.plan[at].game == game
            else usual.get(game, {})
            for at, game in enumerate(games)
        ]  # fmt: skip
        options = kept if self.options is None else self.options
        return replace(new, plan=plan_of(games, options, rounds, new.table_size, old.plan[:begun]))


@dataclass
class TournamentPage:
    items: list[TournamentListing]
    next: None = None


@router.post("/tournaments", status_code=201, response_model=TournamentView)
async def create_tournament(body: NewTournament, request: Request) -> Response:
    """Open a tournament. Its creator organises it, and is no entrant."""
    player, store = await required_player(request), store_of(request)
    if body.club is not None and await store.clubs.role(body.club, player.id) != "organiser":
        raise Refusal("not_organiser", "Only a club's organisers open its tournaments.")
    settings = TournamentSettings(
        clean_title(body.name),
        body.table_size,
        plan_of(body.games, body.options, body.rounds or len(body.games), body.table_size),
        *(body.slow, body.round_minutes, body.chat, body.hints),
    )
    limits = settings_of(request)
    most = limits.tables_per_player if limits.rate_limits else None
    code = await store.tournaments.create(settings, player.id, body.club, most)
    tournament = await director_of(request).snapshots.by_code(code)
    return as_json(shown(request, tournament, Visitor(player.id)), 201)


@router.get("/me/tournaments")
async def list_tournaments(request: Request) -> TournamentPage:
    """The latest tournaments that you organise or have entered."""
    player = await required_player(request)
    return TournamentPage(await store_of(request).tournaments.of_player(player.id))


@router.get("/tournaments/{code}", response_model=TournamentView)
async def get_tournament(
    tournament: Visible,
    visitor: Visiting,
    request: Request,
    detail: Annotated[
        Detail,
        Query(
            description="`brief` has only your table and the top of the standings. `live` adds "
            "`activity`, for entrants and organisers."
        ),
    ] = "full",
) -> Response:
    """The latest round's tables, and the standings with the best first."""
    view = shown(request, tournament, visitor, detail == "brief")
    if detail == "live" and tournament.is_insider(visitor):
        view.activity = await watchers_of(request).activity(tournament)
    return as_json(view)


@router.patch("/tournaments/{code}", response_model=TournamentView)
async def change_tournament(
    tournament: Organised, body: TournamentChange, visitor: Visiting, request: Request
) -> Response:
    """As an organiser, change what is named. Chat, hints and a pause reach the tables at once."""
    director, id = director_of(request), tournament.snapshot.id
    await director.change(id, changes.amend, body.made, body.paused)
    return as_json(shown(request, await director.tell_tables(id), visitor))


@router.delete("/tournaments/{code}", status_code=204)
async def delete_tournament(tournament: Organised, request: Request) -> None:
    """As an organiser, call it off before its first round."""
    await director_of(request).change(tournament.snapshot.id, changes.delete)


@router.get(
    "/tournaments/{code}/qr.svg",
    response_class=Response,
    responses={200: {"content": {"image/svg+xml": {}}}},
)
async def tournament_qr(tournament: Visible, request: Request) -> Response:
    """The link by which people enter, as a QR code."""
    return Response(qr_code(entry_url(request, tournament)), media_type="image/svg+xml")


@router.get(
    "/tournaments/{code}/standings/export",
    response_class=Response,
    responses={200: {"content": {"text/csv": {}}}},
)
async def export_standings(
    tournament: Visible, visitor: Visiting, delimiter: Delimiter = "comma"
) -> Response:
    """The standings as CSV, one entrant a row. With semicolons, decimals follow a comma."""

    def number(points: float | None) -> str:
        plain = "" if points is None else f"{points:g}"
        return plain.replace(".", ",") if delimiter == "semicolon" else plain

    rounds = [f"round_{round.number}" for round in tournament.snapshot.rounds]
    columns = ["rank", "name", "points", "played", "wins", "opponents", *rounds, "status", "player"]
    rows = (
        [
            *(it.rank, never_a_formula(it.name), number(it.points), it.played, it.wins),
            *map(number, (it.opponents, *it.rounds)),
            *(it.status, it.player),
        ]
        for it in tournament.standings(visitor)
    )
    headers = {"Content-Disposition": 'attachment; filename="standings.csv"'}
    return Response(as_csv(delimiter, columns, rows), headers=headers, media_type="text/csv")
