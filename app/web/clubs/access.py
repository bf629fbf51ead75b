"""Who is asking about a club. To an outsider, a club is the same as one that does not exist."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from app.rules.engine import Refusal
from app.store.clubs.clubs import Club, Member, unknown_club
from app.store.clubs.roles import Role
from app.web.context import required_bearer, store_of


@dataclass(frozen=True, slots=True)
class Membership:
    club: Club
    player: str
    role: Role

    @property
    def organises(self) -> bool:
        return self.role == "organiser"

    def check_organises(self) -> None:
        if not self.organises:
            raise Refusal("not_club_organiser", "Only the club's organisers may do that.")


async def membership_of(request: Request, club: str, *, read_only: bool = False) -> Membership:
    """`read_only` says that a script's token will do."""
    player = (await required_bearer(request, read_only=read_only)).player.id
    for theirs, role in await store_of(request).clubs.of(player):
        if theirs.id == club:
            return Membership(theirs, player, role)
    raise unknown_club()


async def _reader(request: Request, club: str) -> Membership:
    return await membership_of(request, club, read_only=True)


async def _member(request: Request, club: str) -> Membership:
    return await membership_of(request, club)


async def _organiser(request: Request, club: str) -> Membership:
    membership = await membership_of(request, club)
    membership.check_organises()
    return membership


AsReader = Annotated[Membership, Depends(_reader)]
AsMember = Annotated[Membership, Depends(_member)]
AsOrganiser = Annotated[Membership, Depends(_organiser)]


async def member_named(request: Request, club: Club, id: str) -> Member:
    for member in await store_of(request).clubs.members(club.id):
        if member.id == id:
            return member
    raise Refusal("unknown_member", "The club has no member with that id.")


def check_on_roster(member: Member) -> None:
    if member.role != "child":
        raise Refusal("own_identity", "That member has an identity of their own.")
