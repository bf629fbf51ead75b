"""A tournament's entrants and organisers."""

from fastapi import Request
from pydantic import Field

from app.rules.engine import Refusal
from app.store.players.accounts import clean_name
from app.store.records.visibility import Reader
from app.store.tournaments import changes
from app.store.tournaments.snapshot import EntrantStatus
from app.tournaments.shapes import NamedPlayer
from app.tournaments.views import Tournament, Visitor
from app.web.api.tables import Body
from app.web.context import required_player, store_of
from app.web.director import director_of
from app.web.routing import Router
from app.web.tournaments.access import Organised

router = Router(tags=["tournaments"])


class EntrantChange(Body):
    name: str | None = Field(
        default=None, description="How this tournament shows them. Null for their own name."
    )
    status: EntrantStatus | None = Field(
        default=None, description="Someone who is `out` may return, but not someone `removed`"
    )


class NewOrganiser(Body):
    player: str


@router.post("/tournaments/{code}/entrants")
async def enter_tournament(code: str, request: Request, body: Body | None = None) -> NamedPlayer:
    """Enter, or return after dropping out. A latecomer is seated in the next round."""
    player, director = await required_player(request), director_of(request)
    tournament = await director.snapshots.by_code(code)
    tournament.check_visible(Visitor(player.id))
    await director.change(tournament.snapshot.id, changes.enter, player.id)
    await _tell_table(request, tournament, player.id)
    return NamedPlayer(player.id, player.name)


@router.patch("/tournaments/{code}/entrants/{player}", status_code=204)
async def change_entrant(
    tournament: Organised, player: str, body: EntrantChange, request: Request
) -> None:
    """As an organiser, rename an entrant for this tournament alone, or change their status."""
    values: dict[str, str | None] = {"status": body.status} if body.status else {}
    if "name" in body.model_fields_set:
        values["alias"] = None if body.name is None else clean_name(body.name)
    id = tournament.snapshot.id
    await director_of(request).change(id, changes.amend_entrant, player, **values)
    await _tell_table(request, tournament, player)


@router.delete("/tournaments/{code}/entrants/{player}", status_code=204)
async def remove_entrant(code: str, player: str, request: Request) -> None:
    """Drop out or, as an organiser, remove someone else. A bot takes their seat."""
    me, director = await required_player(request), director_of(request)
    tournament = await director.snapshots.by_code(code)
    id = tournament.snapshot.id
    if player == me.id:
        await director.change(id, changes.drop_out, player)
    else:
        tournament.check_organiser(me.id)
        await director.change(id, changes.amend_entrant, player, status="removed")
    await _tell_table(request, tournament, player)


@router.post("/tournaments/{code}/organisers", status_code=204)
async def add_organiser(tournament: Organised, body: NewOrganiser, request: Request) -> None:
    """As an organiser, make someone else one too. If they had entered, they stop playing."""
    me, snapshot = await required_player(request), tournament.snapshot
    known = tournament.is_insider(Visitor(body.player)) or (
        not snapshot.club_id and await store_of(request).players.by_id(body.player, Reader(me.id))
    )
    if not known:
        raise Refusal("unknown_player", "Nobody who can see this tournament has that id.")
    await director_of(request).change(snapshot.id, changes.add_organiser, body.player)
    await _tell_table(request, tournament, body.player)


@router.delete("/tournaments/{code}/organisers/{player}", status_code=204)
async def remove_organiser(tournament: Organised, player: str, request: Request) -> None:
    """As an organiser, step down or remove another. The last one stays."""
    await director_of(request).change(tournament.snapshot.id, changes.remove_organiser, player)


async def _tell_table(request: Request, tournament: Tournament, player: str) -> None:
    if tournament.table_of(player):
        await director_of(request).tell_tables(tournament.snapshot.id)
