"""A player's own page, a child's, the two ways to sign a device in, and signing it out."""

import re
from typing import Annotated

from fastapi import Query, Response

from app import texts
from app.store.players.devices import access_id
from app.tables.model.avatars import pick_avatar
from app.web.context import required_bearer, store_of
from app.web.pages.names import told_apart
from app.web.pages.rendering import Page, Visit
from app.web.routing import Router

router = Router()

#: A page of this site, without the first slash: nothing that a browser could take for another host.
ONWARD = re.compile(r"(?!me\b)[\w-]+(/[\w-]+)*(\?[\w=&%.+-]*)?", re.ASCII)


@router.get("/me")
async def my_page(page: Visit, child: Annotated[str | None, Query(alias="as")] = None) -> Response:
    if not page.me:
        return _render(page, "sign-in.html", by_link=False)
    store, bearer = store_of(page.request), await required_bearer(page.request)
    player = page.me if child is None else await store.players.child_of(page.me.id, child)
    children = await store.players.children_of(player.id)
    return _render(
        page,
        "me.html",
        player=player,
        monster=pick_avatar(player.id, (), player.avatar),
        is_child=child is not None,
        private=await store.players.is_private(player.id),
        always_private=await store.players.is_child(player.id),
        clubs=await store.clubs.of(player.id),
        tokens=await store.devices.of(player.id),
        this_device=access_id(bearer.hash),
        children=list(zip(children, told_apart([each.name for each in children]), strict=True)),
    )


@router.get("/me/link")
async def link_page(page: Visit) -> Response:
    """The key stays in the browser until someone presses the button."""
    return _render(page, "sign-in.html", by_link=True, **await _ways_back(page))


@router.get("/me/recover")
async def recovery_page(page: Visit) -> Response:
    return _render(page, "sign-in.html", by_link=False, **await _ways_back(page))


@router.get("/me/sign-out")
async def sign_out_page(page: Visit, next: str = "") -> Response:
    """Where "Not Ada?" leads. `next` is the page to go on to, whichever is chosen."""
    onward = next if ONWARD.fullmatch(next) else ""
    return _render(page, "sign-out.html", onward=onward, **await _ways_back(page))


async def _ways_back(page: Page) -> dict[str, object]:
    """How the visitor could come back without this device. A link soon ends, so it is no way."""
    if not page.me:
        return {}
    store, bearer = store_of(page.request), await required_bearer(page.request)
    others = [way for way in await store.devices.of(page.me.id) if way.id != access_id(bearer.hash)]
    ways: set[str] = {way.kind for way in others if way.kind in ("device", "recovery")}
    if await store.players.is_child(page.me.id):
        ways.add("guardian")
    if await store.clubs.is_on_a_roster(page.me.id):
        ways.add("card")
    return {"ways_back": ways, "has_children": bool(await store.players.children_of(page.me.id))}


def _render(page: Page, template: str, **context: object) -> Response:
    words = texts.read(page.language, "me")
    page.words |= words
    config = {"texts": texts.read(page.language, "lobby") | words}
    return page.render(template, status=200, config=config, **context)
