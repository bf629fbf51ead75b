"""A player's own page, a child's, and the two ways to sign a device in."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from app import texts
from app.store.players.devices import access_id
from app.tables.model.avatars import pick_avatar
from app.web.context import required_bearer, store_of
from app.web.pages.names import told_apart
from app.web.pages.rendering import Page, Visit

router = APIRouter()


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
        tokens=await store.devices.of(player.id),
        this_device=access_id(bearer.hash),
        children=list(zip(children, told_apart([each.name for each in children]), strict=True)),
    )


@router.get("/me/link")
async def link_page(page: Visit) -> Response:
    """The key stays in the browser until someone presses the button."""
    return _render(page, "sign-in.html", by_link=True)


@router.get("/me/recover")
async def recovery_page(page: Visit) -> Response:
    return _render(page, "sign-in.html", by_link=False)


def _render(page: Page, template: str, **context: object) -> Response:
    words = texts.read(page.language, "me")
    page.words |= words
    config = {"texts": texts.read(page.language, "lobby") | words}
    return page.render(template, status=200, config=config, **context)
