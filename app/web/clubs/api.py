"""A club, its members and its seasons."""

from datetime import datetime
from typing import Annotated, Literal, Self

from fastapi import Query, Request, Response
from pydantic import BaseModel, Field, model_validator

from app.clubs.season import SeasonTable, season_table
from app.rules.engine import Refusal
from app.store.clubs.clubs import Club, Member, check_names_differ
from app.store.clubs.roles import Role
from app.store.players.accounts import clean_name
from app.store.tournaments.tournaments import TournamentListing
from app.tables.live import identity
from app.web.addresses import public_url, qr_code
from app.web.api.players import Named, Subject
from app.web.clubs.access import AsMember, AsOrganiser, AsReader, check_on_roster, member_named
from app.web.context import required_bearer, required_player, store_of
from app.web.pages.language import language_of
from app.web.routing import Router

router = Router(tags=["clubs"])


class NewClub(Named):
    language: Literal["en", "it"] | None = Field(
        None, description="Of the words on its cards. By default, the request's."
    )


class ClubSummary(BaseModel):
    id: str
    name: str
    role: Role = Field(description="Yours")
    created_at: datetime


class ClubDetails(ClubSummary):
    members: list[Member]
    tournaments: list[TournamentListing]


class ClubList(BaseModel):
    items: list[ClubSummary]
    next: None = None


class ClubInvite(BaseModel):
    invite: str
    url: str
    qr: str = Field(description="The URL as a QR code, in SVG")


class Joining(BaseModel):
    invite: str


class MemberChange(BaseModel):
    name: str | None = Field(None, description="Only for a child on the roster")
    role: Literal["organiser", "member"] | None = Field(None, description="Only for the others")

    @model_validator(mode="after")
    def _changes_one_thing(self) -> Self:
        if (self.name is None) == (self.role is None):
            raise ValueError("give a name or a role")
        return self


def _summary(club: Club, role: Role) -> ClubSummary:
    return ClubSummary(id=club.id, name=club.name, role=role, created_at=club.created_at)


def invite_to(club: Club, request: Request) -> ClubInvite:
    url = public_url(request, f"clubs/join/{club.invite}")
    return ClubInvite(invite=club.invite, url=url, qr=qr_code(url))


async def club_inviting(invite: str, request: Request) -> Club:
    if club := await store_of(request).clubs.inviting(invite):
        return club
    raise Refusal("unknown_invite", "That invite is wrong, or has been replaced.")


@router.post("/clubs", status_code=201)
async def create_club(body: NewClub, request: Request) -> ClubSummary:
    """Start a club, as its organiser."""
    me, language = await required_player(request), body.language or language_of(request)
    return _summary(await store_of(request).clubs.create(body.name, me.id, language), "organiser")


@router.get("/clubs")
async def list_clubs(request: Request) -> ClubList:
    """The clubs that you belong to."""
    me = (await required_bearer(request, read_only=True)).player
    return ClubList(items=[_summary(*each) for each in await store_of(request).clubs.of(me.id)])


@router.post("/clubs/join", status_code=201)
async def join_club(body: Joining, player: Subject, request: Request) -> ClubSummary:
    """Join by an invite. A child who plays on your devices joins with you."""
    club, me = await club_inviting(body.invite, request), await required_player(request)
    clubs = store_of(request).clubs
    for newcomer in dict.fromkeys((me.id, player.id)):
        await clubs.join(club.id, newcomer)
    return _summary(club, await clubs.role(club.id, player.id) or "member")


@router.get("/clubs/{club}")
async def read_club(me: AsReader, request: Request) -> ClubDetails:
    """Its members and tournaments. Anyone but a member is told that there is no such club."""
    store = store_of(request)
    return ClubDetails(
        **dict(_summary(me.club, me.role)),
        members=await store.clubs.members(me.club.id),
        tournaments=await store.tournaments.of_club(me.club.id),
    )


@router.patch("/clubs/{club}", status_code=204)
async def rename_club(body: Named, me: AsOrganiser, request: Request) -> None:
    """Change the club's name."""
    await store_of(request).clubs.rename(me.club.id, body.name)


@router.delete("/clubs/{club}", status_code=204)
async def close_club(me: AsOrganiser, request: Request) -> None:
    """Close the club for good, and erase the children on its roster."""
    store = store_of(request)
    # The club goes last, so that this can be tried again.
    for member in await store.clubs.members(me.club.id):
        if member.role == "child":
            await identity.erase(store, member.id)
    await store.clubs.close(me.club.id)


@router.get("/clubs/{club}/invite")
async def read_invite(me: AsOrganiser, request: Request, response: Response) -> ClubInvite:
    """The link by which someone joins with an identity of their own."""
    response.headers["Cache-Control"] = "no-store"
    return invite_to(me.club, request)


@router.post("/clubs/{club}/invite", status_code=204)
async def replace_invite(me: AsOrganiser, request: Request) -> None:
    """Make a new link. The old one stops working."""
    await store_of(request).clubs.replace_invite(me.club.id)


@router.patch("/clubs/{club}/members/{member}", status_code=204)
async def change_member(member: str, body: MemberChange, me: AsOrganiser, request: Request) -> None:
    """Rename a child on the roster, or say whether another member organises."""
    store, them = store_of(request), await member_named(request, me.club, member)
    if body.role:
        await store.clubs.appoint(me.club.id, them.id, body.role)
    elif body.name is not None:
        check_on_roster(them)
        others = [each for each in await store.clubs.members(me.club.id) if each.id != them.id]
        check_names_differ(others, [clean_name(body.name)])
        await identity.rename(store, them.id, body.name)


@router.delete("/clubs/{club}/members/{member}", status_code=204)
async def remove_member(member: str, me: AsMember, request: Request) -> None:
    """Leave, take your child out or, as an organiser, remove anyone.

    A child on the roster is erased. Anyone else keeps their identity and their records.
    """
    store, them = store_of(request), await member_named(request, me.club, member)
    household = {me.player, *(child.id for child in await store.players.children_of(me.player))}
    if them.role == "child" or them.id not in household:
        me.check_organises()
    if them.role == "child":
        await identity.erase(store, them.id)
    else:
        await store.clubs.remove(me.club.id, them.id)


@router.get("/clubs/{club}/standings")
async def read_season(
    me: AsReader,
    request: Request,
    season: Annotated[int | None, Query(description="From 1. By default, the present one.")] = None,
) -> SeasonTable:
    """A season's table, across all games."""
    return await season_table(store_of(request), me.club.id, season)


@router.post("/clubs/{club}/seasons", status_code=204)
async def start_season(me: AsOrganiser, request: Request) -> None:
    """End this season and start the next. Earlier tables can still be read."""
    await store_of(request).clubs.start_season(me.club.id)
