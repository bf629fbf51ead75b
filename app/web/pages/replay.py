"""A finished match on the real table, drawn from its stored events and never by its rules."""

import asyncio
import gzip
from collections.abc import Iterable
from typing import Literal

from fastapi import HTTPException, Response

from app import texts
from app.rules.engine import Audience, Json
from app.rules.engine.audience import RECORD, SPECTATORS, viewer_at
from app.rules.engine.events import CardState, Laid, Prompted
from app.rules.engine.records import Record, encode
from app.rules.engine.shapes import CardView
from app.rules.engine.text import without_typed
from app.rules.engine.views import Patch
from app.rules.registry import games
from app.rules.skattomostro.deck import DECK
from app.store.records.matches import MatchRecord
from app.web.assets import accepts_gzip, files
from app.web.context import is_personal, store_of
from app.web.pages.match_summaries import MatchSummary
from app.web.pages.rendering import Page, Visit
from app.web.pages.table import render_table
from app.web.plain_cards import with_plain_cards
from app.web.routing import Router

router = Router()

_EVERY_MOVE = 2**31 - 1


class _OpenPatch(Patch):
    """Every face shows, so a card has to say that the table could not see it."""

    __slots__ = ()

    def _card(self, card: CardState) -> CardView:
        described = super()._card(card)
        return described if card.seen_by & SPECTATORS else {**described, "secret": True}


def frames_of(records: Iterable[Record], viewer: Audience) -> list[Json]:
    """A patch for each move, even an empty one, so that a move has one number in every view."""
    reading = _OpenPatch if viewer == RECORD else Patch
    # Nobody is asked anything in a replay, and at pace 0 no clock runs.
    patches = (
        reading((event for event in record.events if type(event) is not Prompted), viewer, 0)
        for record in records
    )
    return [{"ops": patch.ops, "events": patch.events} for patch in patches]


@router.get("/matches/{id}")
async def replay_page(id: str, page: Visit) -> Response:
    match = MatchSummary(await _finished(page, id), page.language, page.zone)
    if is_personal(match.record.game) and not await _was_there(page, id):
        return page.render("withheld.html", match=match)
    seats = [{"name": s.name, "bot": s.bot, "avatar": s.avatar} for s in match.seats]
    replay = {"match": id, "seats": seats, "mine": _seat_of_visitor(page, match.record)}
    config: dict[str, object] = {"replay": replay}
    if match.record.game not in games():
        config["sprite"] = f"{page.base}/matches/{id}/cards.svg"
    return render_table(
        page,
        "replay.html",
        match.game.info,
        texts.read(page.language, "replay"),
        config,
        match=match,
    )


@router.get("/matches/{id}/frames")
async def replay_frames(id: str, page: Visit, seat: int | Literal["all"] = "all") -> Response:
    """What the replay page plays: the match as one seat saw it, or with every card open."""
    match = await _finished(page, id)
    if seat != "all" and seat not in range(len(match.players)):
        raise HTTPException(404)
    viewer = RECORD if seat == "all" else viewer_at(seat)
    was_there = await _was_there(page, id)
    withheld = is_personal(match.game) and not was_there
    moves = [] if withheld else await store_of(page.request).matches.moves(id, 0, _EVERY_MOVE)
    packed = accepts_gzip(page.request)

    def write() -> bytes:
        frames = frames_of((record for _, record in moves), viewer)
        body = encode(frames if was_there else without_typed(frames))
        return gzip.compress(body, compresslevel=5) if packed else body

    headers = {"Cache-Control": "private, no-cache", "Vary": "Accept-Encoding, Cookie"}
    if packed:
        headers["Content-Encoding"] = "gzip"
    return Response(await asyncio.to_thread(write), headers=headers, media_type="application/json")


@router.get("/matches/{id}/cards.svg")
async def replay_cards(id: str, page: Visit) -> Response:
    """The cards of a match whose game has been removed, and its art with it."""
    if (await _finished(page, id)).game in games():
        raise HTTPException(404)
    ((_, deal),) = await store_of(page.request).matches.moves(id, 0, 1)
    faces = {card.face for event in deal.events if type(event) is Laid for card in event.cards}
    sprite = with_plain_cards(files()[f"art/{DECK}.svg"].decode(), faces)
    return Response(sprite, media_type="image/svg+xml")


async def _finished(page: Page, id: str) -> MatchRecord:
    if match := await store_of(page.request).matches.get(id, page.reader):
        return match
    raise HTTPException(404)


async def _was_there(page: Page, id: str) -> bool:
    return await store_of(page.request).matches.was_at(id, page.reader)


def _seat_of_visitor(page: Page, match: MatchRecord) -> int | None:
    return next((seat.seat for seat in match.players if page.me and seat.id == page.me.id), None)
