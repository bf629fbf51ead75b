"""A club's pages, and the page where a card signs a child in."""

import asyncio
from urllib.parse import quote, urlencode

from babel.dates import format_date
from babel.numbers import format_decimal
from fastapi import Response
from fastapi.responses import RedirectResponse

from app import texts
from app.clubs.season import season_table
from app.store.clubs.card_words import WORDS_ON_A_CARD, vocabularies
from app.store.clubs.clubs import LONGEST_CLUB_NAME
from app.tables.model.avatars import pick_avatar
from app.web.addresses import public_url, qr_code
from app.web.clubs.access import Membership, membership_of
from app.web.clubs.api import club_inviting, invite_to
from app.web.clubs.roster_api import printed
from app.web.context import is_only_invited, store_of
from app.web.pages.match_summaries import portraits
from app.web.pages.me import ONWARD
from app.web.pages.rendering import Page, Visit
from app.web.routing import Router

router = Router(include_in_schema=False)


@router.get("/clubs")
async def clubs_page(page: Visit) -> Response:
    mine = await store_of(page.request).clubs.of(page.me.id) if page.me else []
    on_a_roster = any(role == "child" for _, role in mine)
    may_start = not (on_a_roster or is_only_invited(page.request))
    return _render(page, "list", clubs=mine, may_start=may_start)


@router.get("/clubs/join/{invite}")
async def join_page(invite: str, page: Visit) -> Response:
    store, club = store_of(page.request), await club_inviting(invite, page.request)
    members = {member.id for member in await store.clubs.members(club.id)}
    children = await store.players.children_of(page.me.id) if page.me else []
    outside = [child for child in children if child.id not in members]
    if page.me and page.me.id in members and not outside:
        return _to_the_club(page, club.id)
    return _render(page, "join", club=club, children=outside)


@router.get("/clubs/{club}")
async def club_page(club: str, page: Visit, season: int | None = None) -> Response:
    if not page.me:
        back = urlencode({"next": f"/clubs/{club}"})
        return RedirectResponse(f"{page.base}/card?{back}", 303)
    store, me = store_of(page.request), await membership_of(page.request, club, read_only=True)
    members = await store.clubs.members(club)
    return _render(
        page,
        "club",
        club=me.club,
        role=me.role,
        members=members,
        people=portraits(members),
        household={me.player, *(it.id for it in await store.players.children_of(me.player))},
        tournaments=await store.tournaments.of_club(club),
        table=await season_table(store, club, season),
        day=lambda moment: format_date(moment.astimezone(page.zone), locale=page.language),
        number=lambda points: format_decimal(points, locale=page.language),
    )


@router.get("/clubs/{club}/manage")
async def manage_page(club: str, page: Visit) -> Response:
    if not (me := await _organiser(page, club)):
        return _to_the_club(page, club)
    store = store_of(page.request)
    members = await store.clubs.members(me.club.id)
    return _render(
        page,
        "manage",
        club=me.club,
        members=members,
        people=portraits(members),
        invite=invite_to(me.club, page.request),
        can_recover=any(way.kind == "recovery" for way in await store.devices.of(me.player)),
    )


@router.get("/clubs/{club}/cards")
async def cards_page(club: str, page: Visit, child: str = "") -> Response:
    """`child` picks one card, to print it alone."""
    if not (me := await _organiser(page, club)):
        return _to_the_club(page, club)
    every = await store_of(page.request).clubs.cards.of(me.club.id)
    cards = [printed(card, page.request) for card in every if child in ("", card.player.id)]
    response = _render(
        page,
        "cards",
        club=me.club,
        cards=cards,
        codes=await asyncio.to_thread(lambda: [qr_code(card.url) for card in cards]),
        monster=lambda player: pick_avatar(player.id, (), player.avatar),
        address=public_url(page.request, "card").partition("://")[2],
    )
    response.headers["Cache-Control"] = "no-store"
    return response


@router.get("/card")
async def card_page(page: Visit, next: str = "") -> Response:
    """`next` is the page to go on to, in place of the club's."""
    onward = next.removeprefix("/")
    has_a_card = page.me and await store_of(page.request).clubs.is_on_a_roster(page.me.id)
    return _render(
        page,
        "card",
        onward=onward if ONWARD.fullmatch(onward) else "",
        word_count=WORDS_ON_A_CARD,
        vocabulary=" ".join(word for words in vocabularies().values() for word in words),
        # A card must not quietly take the place of someone who has no card to come back with.
        displaced=None if has_a_card else page.me,
    )


async def _organiser(page: Page, club: str) -> Membership | None:
    me = await membership_of(page.request, club) if page.me else None
    return me if me and me.organises else None


def _to_the_club(page: Page, club: str) -> Response:
    return RedirectResponse(f"{page.base}/clubs/{quote(club, safe='')}", 303)


def _render(page: Page, template: str, **context: object) -> Response:
    words = texts.read(page.language, "clubs")
    page.words |= words
    return page.render(
        f"clubs/{template}.html",
        status=200,
        config={"texts": texts.read(page.language, "lobby") | words},
        longest_club_name=LONGEST_CLUB_NAME,
        **context,
    )
