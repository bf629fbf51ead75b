"""A device's subscription to turn alerts."""

from typing import Annotated

from fastapi import Request
from pydantic import BaseModel, Field

from app.rules.engine import Refusal
from app.store.players.subscriptions import Subscription
from app.web.addresses import public_url
from app.web.context import required_bearer, settings_of, store_of
from app.web.pages.language import language_of
from app.web.push.alerts import Alerts
from app.web.push.services import service_of
from app.web.routing import Router

router = Router(tags=["players"])


class PushKeys(BaseModel):
    p256dh: Annotated[str, Field(pattern=r"^B[A-Za-z0-9_-]{86}=?$")]
    auth: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")]


class PushSubscription(BaseModel):
    """As a browser's `PushSubscription.toJSON()` gives it."""

    endpoint: str = Field(max_length=2000)
    keys: PushKeys


class PushKey(BaseModel):
    key: str | None = Field(description="The `applicationServerKey`. Null if alerts are off")


def _alerts_of(request: Request) -> Alerts:
    alerts: Alerts = request.app.state.alerts
    return alerts


@router.get("/me/push")
async def get_push_key(request: Request) -> PushKey:
    """The key with which a browser subscribes to this server's turn alerts."""
    await required_bearer(request)
    is_on = settings_of(request).push_services != "off"
    return PushKey(key=await _alerts_of(request).public_key() if is_on else None)


@router.put("/me/push", status_code=204)
async def subscribe_to_alerts(body: PushSubscription, request: Request) -> None:
    """Have this device alerted when it is your turn at a slow table, in the request's language."""
    bearer, keys = await required_bearer(request), body.keys
    if not service_of(body.endpoint, settings_of(request).push_services):
        raise Refusal("unknown_push_service", "This server sends no alerts to that address.")
    site = public_url(request, "")
    subscription = Subscription(body.endpoint, keys.p256dh, keys.auth, language_of(request), site)
    if not await _alerts_of(request).can_encrypt_for(subscription):
        raise Refusal("bad_push_key", "The key `p256dh` is not a point of the curve P-256.")
    await store_of(request).subscriptions.add(bearer.player.id, bearer.hash, subscription)


@router.delete("/me/push", status_code=204)
async def stop_alerts(request: Request) -> None:
    """Stop the alerts to this device."""
    await store_of(request).subscriptions.drop_device((await required_bearer(request)).hash)
