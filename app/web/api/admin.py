"""What the page `/admin` changes. Only the operator's cookie opens these, and no player's token."""

import asyncio
import tempfile
import threading
from collections.abc import AsyncIterator
from datetime import date
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.responses import FileResponse
from pydantic import Field

from app.admin.machine import DOWNLOAD, take_backup
from app.rules.engine import Refusal
from app.store.admin.controls import MOST_DAYS
from app.store.admin.keys import LINK_HOURS
from app.store.database.archive import SUFFIX
from app.store.database.connections import backup_stem, explaining, parse_address
from app.store.players.accounts import Player
from app.web.addresses import code_in, public_url, qr_code
from app.web.api.devices import Link
from app.web.api.tables import Body
from app.web.context import settings_of, store_of
from app.web.operator import chores_of, keep_operator, operators_token, require_operator
from app.web.routing import Router, add_routes

router = Router(prefix="/admin", tags=["operator"])
_guarded = Router(dependencies=[Depends(require_operator)])
#: One at a time, since each takes a core, and one of the threads that read the database.
_backing_up = threading.Lock()

Days = Annotated[int | None, Field(ge=0, le=MOST_DAYS, description="0 keeps them for ever")]


class OperatorKey(Body):
    key: str = Field(description="What follows the # in the link that `serve` prints")


class PlayerRuling(Body):
    name: str | None = None
    banned: bool | None = None


class TableToClose(Body):
    table: str = Field(description="A table's code, or its link")


class MatchToVoid(Body):
    match: str = Field(description="A finished match's id, or its link")


class Ruling(Body):
    remove_line: bool = Field(default=False, description="Take the line out of the table's chat")


class Switches(Body):
    joining: bool | None = None
    clear_chat_days: Days = None
    clear_lobby_days: Days = None


@router.post("/session", status_code=204)
async def sign_in_as_operator(body: OperatorKey, request: Request, response: Response) -> None:
    """Exchange the one-time link's key for the operator's cookie."""
    response.headers["Cache-Control"] = "no-store"
    await keep_operator(request, response, await chores_of(request).sign_in(body.key))


@_guarded.delete("/session", status_code=204)
async def sign_out_as_operator(request: Request, response: Response) -> None:
    """End this browser's key."""
    await chores_of(request).sign_out(await operators_token(request) or "")
    await keep_operator(request, response, None)


@_guarded.patch("/players/{player}")
async def change_player(player: str, body: PlayerRuling, request: Request) -> Player:
    """Rename a player, ban them, or let them back in."""
    chores = chores_of(request)
    found = await chores.player(player)
    if body.name is not None:
        found = await chores.rename(found, body.name)
    if body.banned is not None:
        await chores.ban(found, body.banned)
    return found


@_guarded.post("/players/{player}/link", status_code=201)
async def link_for_player(player: str, request: Request) -> Link:
    """A link that signs one device in as this player."""
    chores = chores_of(request)
    url = public_url(request, await chores.link(await chores.player(player)))
    return Link(key=url.partition("#")[2], url=url, qr=qr_code(url), seconds=LINK_HOURS * 60 * 60)


@_guarded.post("/closed", status_code=204)
async def close_table(body: TableToClose, request: Request) -> None:
    """Close a table for good. Its running match gets no result."""
    await chores_of(request).close(code_in(body.table))


@_guarded.post("/voided", status_code=204)
async def void_match(body: MatchToVoid, request: Request) -> None:
    """Take a finished match out of ratings and statistics."""
    await chores_of(request).void(code_in(body.match))


@_guarded.post("/reports/{report}", status_code=204)
async def settle_report(report: str, body: Ruling, request: Request) -> None:
    """Close a report, and every other of the same name or line."""
    await chores_of(request).settle(report, body.remove_line)


@_guarded.patch("/switches", status_code=204)
async def set_switches(body: Switches, request: Request) -> None:
    """Let new players join or not, and choose when old chat and lobbies are cleared away."""
    controls = store_of(request).controls
    if body.joining is not None:
        await controls.set_joining(body.joining)
    if (body.clear_chat_days, body.clear_lobby_days) != (None, None):
        await controls.set_clearing(body.clear_chat_days, body.clear_lobby_days)


async def _fresh_backup(request: Request) -> AsyncIterator[Path]:
    """The file lasts until the response has been sent, or the browser has given up."""
    if request.headers.get("sec-fetch-site") in ("cross-site", "same-site"):
        raise Refusal("foreign_origin", "That came from another site's page.")
    settings, stopping = settings_of(request), threading.Event()
    # Beside the other backups, since the system's temporary folder may be in memory.
    folder = backup_stem(parse_address(settings.database), settings.backup_folder).parent
    with explaining(f"write in {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
        scratch = tempfile.TemporaryDirectory(prefix=DOWNLOAD, dir=folder)
    with scratch:
        file = Path(scratch.name) / f"tavolata-{date.today()}{SUFFIX}"
        if not _backing_up.acquire(blocking=False):
            raise Refusal("backup_running", "Another backup is being prepared. Wait for that one.")
        try:
            await asyncio.to_thread(take_backup, settings.database, file, stopping)
        finally:
            _backing_up.release()
            stopping.set()
        yield file


@_guarded.get("/backup", responses={200: {"content": {"application/gzip": {}}}})
async def download_backup(file: Annotated[Path, Depends(_fresh_backup)]) -> Response:
    """A new backup of the whole database, which `tavolata restore` reads."""
    headers = {"Cache-Control": "no-store"}
    return FileResponse(file, headers=headers, media_type="application/gzip", filename=file.name)


add_routes(router, _guarded)
