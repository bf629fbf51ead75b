"""Signs, encrypts and posts a push message. It blocks, and is slow to import: use a thread."""

import hashlib
import hmac
import time
from base64 import urlsafe_b64encode
from functools import lru_cache

import requests
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from pywebpush import WebPusher

from app.store.players.subscriptions import Subscription

#: How long a service keeps an alert for a phone that is off. Microsoft's refuses 0.
TTL_SECONDS = 7 * 24 * 60 * 60
TIMEOUT_SECONDS = 5
#: Apple's service refuses a token that lasts more than a day, so one is kept for part of that.
TOKEN_KEPT_SECONDS, TOKEN_SECONDS = 6 * 60 * 60, 12 * 60 * 60


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """A redirect could lead anywhere, so none is followed."""


def public_key(secret: str) -> str:
    """What a browser subscribes with."""
    point = _key(secret).public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).rstrip(b"=").decode()


def can_encrypt_for(subscription: Subscription) -> bool:
    try:
        WebPusher(_as_browsers_give(subscription)).encode(b"test")
    except ValueError:
        return False
    return True


def post(
    subscription: Subscription, service: str, message: bytes, topic: str, secret: str, contact: str
) -> requests.Response:
    """A message replaces an undelivered one of the same `topic`. Raises `OSError` if unanswered."""
    period = int(time.time()) // TOKEN_KEPT_SECONDS
    headers = {
        "Authorization": _authorization(secret, service, contact, period),
        # At most 32 characters of URL-safe base64.
        "Topic": urlsafe_b64encode(_derived(secret, f"topic {topic}")[:24]).decode(),
        "Urgency": "normal",
    }
    with _Session() as session:
        pusher = WebPusher(_as_browsers_give(subscription), requests_session=session)
        answer = pusher.send(message, headers, ttl=TTL_SECONDS, timeout=TIMEOUT_SECONDS)
    assert isinstance(answer, requests.Response)
    return answer


def _as_browsers_give(subscription: Subscription) -> dict[str, object]:
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    return {"endpoint": subscription.endpoint, "keys": keys}


def _derived(secret: str, purpose: str) -> bytes:
    return hmac.digest(secret.encode(), f"web push {purpose}".encode(), hashlib.sha256)


def _key(secret: str) -> ec.EllipticCurvePrivateKey:
    """From the database's secret, so every node has it, and so has a restored backup."""
    # With one bit fewer, the number is below the curve's order.
    number = int.from_bytes(_derived(secret, "key")) >> 1
    return ec.derive_private_key(number + 1, ec.SECP256R1())


@lru_cache(maxsize=64)
def _authorization(secret: str, service: str, contact: str, period: int) -> str:
    expiry = period * TOKEN_KEPT_SECONDS + TOKEN_SECONDS
    claims = {"aud": f"https://{service}", "sub": contact, "exp": expiry}
    # Its own check of the contact refuses some valid addresses, such as any with a path.
    return str(Vapid(_key(secret), {"no-strict": True}).sign(claims)["Authorization"])
