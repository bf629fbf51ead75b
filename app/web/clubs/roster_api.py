"""A club's roster of children, and the cards that sign them in."""

import asyncio
from contextlib import suppress
from typing import Annotated, Self

from fastapi import Query, Request, Response
from pydantic import BaseModel, Field, model_validator

from app.clubs.roster import Roster, read_roster
from app.rules.engine import Refusal
from app.store.clubs.card_words import as_printed
from app.store.clubs.cards import SignInCard
from app.store.clubs.clubs import MOST_MEMBERS
from app.store.players.accounts import Player
from app.store.players.devices import access_id
from app.web.addresses import public_url
from app.web.api.players import SignedIn, download_data, signed_in
from app.web.browsers import describe_browser
from app.web.clubs.access import AsOrganiser, check_on_roster, member_named
from app.web.context import current_bearer, store_of
from app.web.routing import Router

router = Router(tags=["clubs"])

_FILE = {"content": {"text/csv": {"schema": {"type": "string"}}}}


class Names(BaseModel):
    names: list[str] = Field(min_length=1, max_length=MOST_MEMBERS)


class Enrolled(BaseModel):
    items: list[Player]
    next: None = None


class PrintedCard(BaseModel):
    player: Player
    words: str
    url: str = Field(description="For the QR code. What follows the # is the card's key.")


class PrintedCards(BaseModel):
    items: list[PrintedCard]
    next: None = None


class ShownCard(BaseModel):
    words: str | None = None
    key: str | None = None

    @model_validator(mode="after")
    def _one_way_in(self) -> Self:
        if (self.words is None) == (self.key is None):
            raise ValueError("give words or a key")
        return self


class SignedInByCard(SignedIn):
    club: str


def printed(card: SignInCard, request: Request) -> PrintedCard:
    # After the #, so that no server's log ever gets the key.
    url = public_url(request, f"card#{card.key}")
    return PrintedCard(player=card.player, words=card.words, url=url)


@router.post("/clubs/{club}/roster/preview", openapi_extra={"requestBody": _FILE})
async def preview_roster(
    me: AsOrganiser,
    request: Request,
    swap: Annotated[bool, Query(description="Of two bare columns, the surname is first")] = False,
) -> Roster:
    """The names in a list or a CSV file, which is the request's body. Nothing is saved."""
    members = await store_of(request).clubs.members(me.club.id)
    enrolled = [member.name for member in members if member.role == "child"]
    return await asyncio.to_thread(read_roster, await request.body(), enrolled, swap)


@router.post("/clubs/{club}/roster", status_code=201)
async def add_to_roster(body: Names, me: AsOrganiser, request: Request) -> Enrolled:
    """Make a private player and a card for each name: all of them, or none."""
    store = store_of(request)
    if not await store.controls.joining():
        raise Refusal("joining_stopped", "This server takes no new players.")
    with request.app.state.enrolments.counting(request, len(body.names)):
        return Enrolled(items=await store.clubs.enrol(me.club.id, body.names))


@router.get("/clubs/{club}/members/{member}/data")
async def download_childs_data(member: str, me: AsOrganiser, request: Request) -> Response:
    """All that the server holds about a child on the roster, as one file."""
    child = await member_named(request, me.club, member)
    check_on_roster(child)
    return await download_data(Player(child.id, child.name, child.avatar), request)


@router.get("/clubs/{club}/cards")
async def list_cards(me: AsOrganiser, request: Request, response: Response) -> PrintedCards:
    """Each child's card."""
    response.headers["Cache-Control"] = "no-store"
    cards = await store_of(request).clubs.cards.of(me.club.id)
    return PrintedCards(items=[printed(card, request) for card in cards])


@router.post("/clubs/{club}/cards/{member}", status_code=204)
async def replace_card(member: str, me: AsOrganiser, request: Request) -> None:
    """Replace a lost card. The old one stops working, and the child is signed out everywhere."""
    check_on_roster(await member_named(request, me.club, member))
    await store_of(request).clubs.cards.replace(member)


@router.post("/sign-in/card", status_code=201)
async def sign_in_by_card(body: ShownCard, request: Request, response: Response) -> SignedInByCard:
    """Exchange a card's words, or the key in its QR code, for a new device's token."""
    store, device = store_of(request), describe_browser(request)
    last = None if "authorization" in request.headers else await current_bearer(request)
    if body.words is None:
        holder = await store.clubs.cards.sign_in("key", body.key or "", device)
    else:
        words, guard = as_printed(body.words), request.app.state.admission
        guard.count_guess(request)
        holder = await store.clubs.cards.sign_in("words", words, device)
        guard.guessed_right(request)
    # A shared tablet forgets the last child, who has a card to come back with.
    if last and await store.clubs.is_on_a_roster(last.player.id):
        with suppress(Refusal):
            await store.devices.revoke(last.player.id, access_id(last.hash))
    session = signed_in(request, response, holder.player, holder.token)
    return SignedInByCard(**dict(session), club=holder.club)
