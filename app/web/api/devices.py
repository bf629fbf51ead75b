"""A player's other devices, and read-only tokens for scripts. Each secret is shown once."""

from dataclasses import asdict, dataclass

from fastapi import Depends, Request, Response
from pydantic import BaseModel, Field

from app.store.players.devices import LINK_SECONDS, Access, access_id
from app.web.addresses import public_url, qr_code
from app.web.api.players import Named, SignedIn, Subject, signed_in
from app.web.browsers import describe_browser
from app.web.context import keep_signed_in, required_bearer, required_player, store_of
from app.web.routing import Router


async def _never_cached(response: Response) -> None:
    response.headers["Cache-Control"] = "no-store"


router = Router(tags=["players"], dependencies=[Depends(_never_cached)])


class Key(BaseModel):
    key: str = Field(description="A link's key, or a recovery code")


class Link(Key):
    url: str
    qr: str = Field(description="The URL as a QR code, in SVG")
    seconds: int = Field(description="How long it lasts")


class IssuedToken(BaseModel):
    id: str
    token: str


@dataclass(frozen=True, slots=True)
class Token(Access):
    #: Whether it is the one that asked.
    current: bool


class Tokens(BaseModel):
    items: list[Token]
    next: None = None


@router.post("/sign-in", status_code=201)
async def sign_in(body: Key, request: Request, response: Response) -> SignedIn:
    """Exchange a link's key or a recovery code for a new device's token."""
    player, token = await store_of(request).devices.sign_in(body.key, describe_browser(request))
    return signed_in(request, response, player, token)


@router.post("/me/link", status_code=201)
async def create_link(player: Subject, request: Request) -> Link:
    """A link that signs one more device in. It replaces the last one."""
    key = await store_of(request).devices.link(player.id)
    # After the #, so that no server's log or link preview ever gets the key.
    url = public_url(request, f"me/link#{key}")
    return Link(key=key, url=url, qr=qr_code(url), seconds=LINK_SECONDS)


@router.post("/me/recovery-code", status_code=201)
async def create_recovery_code(player: Subject, request: Request) -> Key:
    """A code to write down, which signs in any device. It replaces the last one."""
    return Key(key=await store_of(request).devices.recovery_code(player.id))


@router.get("/me/tokens")
async def list_tokens(player: Subject, request: Request) -> Tokens:
    """Your devices, scripts, recovery code and unused link, without their secrets."""
    current = access_id((await required_bearer(request)).hash)
    found = await store_of(request).devices.of(player.id)
    return Tokens(items=[Token(**asdict(each), current=each.id == current) for each in found])


@router.post("/me/tokens", status_code=201)
async def issue_token(body: Named, request: Request) -> IssuedToken:
    """A token for a script. It reads records as you, and changes nothing."""
    player = await required_player(request)
    id, token = await store_of(request).devices.issue(player.id, body.name)
    return IssuedToken(id=id, token=token)


@router.delete("/me/tokens/{id}", status_code=204)
async def revoke_token(id: str, player: Subject, request: Request) -> None:
    """Sign a device out, or revoke a script's token or a key. Its sockets close."""
    await store_of(request).devices.revoke(player.id, id)


@router.delete("/me/device", status_code=204)
async def sign_out(request: Request, response: Response) -> None:
    """Sign this device out. Its token ends, and its sockets close."""
    bearer = await required_bearer(request)
    await store_of(request).devices.revoke(bearer.player.id, access_id(bearer.hash))
    keep_signed_in(request, response, None)


@router.delete("/me/devices", status_code=204)
async def sign_out_other_devices(player: Subject, request: Request) -> None:
    """Sign out every device but this one."""
    bearer = await required_bearer(request)
    await store_of(request).devices.sign_out_others(player.id, keep=bearer.hash)
