"""Takes a table's alert to each of a player's devices, off the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import TypeVar
from urllib.parse import urlsplit

from msgspec import json

from app import texts
from app.rules.registry import game_named
from app.settings import Settings
from app.store import Store, StoreError
from app.store.players.subscriptions import Subscription
from app.tables.live.caretaker import Alert
from app.web.push.services import service_of

logger = logging.getLogger(__name__)

T = TypeVar("T")

#: Threads of their own, so that a slow service never holds up a read of the database.
THREADS = 4
#: The waits before each further try, unless the service names one.
RETRY_SECONDS = (5, 60)
LONGEST_WAIT_SECONDS = 900

_DEAD = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
#: After any other failure the message may have been taken, and a turn has at most one alert.
_NOT_NOW = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)


class Alerts:
    """Each function that needs `courier` imports it, in a thread, so that start-up does not."""

    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._settings = settings
        self._threads = ThreadPoolExecutor(THREADS, "push")
        self._tasks: set[asyncio.Task[None]] = set()

    def send(self, alert: Alert) -> None:
        task = asyncio.create_task(self._send(alert))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def public_key(self) -> str:
        secret = await self._store.controls.secret()

        def derive() -> str:
            from app.web.push import courier

            return courier.public_key(secret)

        return await self._in_thread(derive)

    async def can_encrypt_for(self, subscription: Subscription) -> bool:
        def try_it() -> bool:
            from app.web.push import courier

            return courier.can_encrypt_for(subscription)

        return await self._in_thread(try_it)

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def _send(self, alert: Alert) -> None:
        try:
            subscriptions = await self._store.subscriptions.reaching(alert.player)
            if subscriptions and (player := await self._store.players.by_id(alert.player)):
                await asyncio.gather(*(self._deliver(alert, player.name, s) for s in subscriptions))
        except StoreError as error:
            logger.warning("%s", error)

    async def _deliver(self, alert: Alert, name: str, subscription: Subscription) -> None:
        # The setting may have changed since the device subscribed.
        service = service_of(subscription.endpoint, self._settings.push_services)
        if not service:
            return
        secret, message = await self._store.controls.secret(), _message(alert, name, subscription)
        contact = self._settings.push_contact or f"https://{urlsplit(subscription.site).hostname}"

        def post() -> tuple[int, str]:
            from app.web.push import courier

            topic = f"{alert.table_id} {alert.player}"
            answer = courier.post(subscription, service, message, topic, secret, contact)
            return answer.status_code, answer.headers.get("Retry-After", "")

        for wait in (*RETRY_SECONDS, None):
            try:
                status, retry_after = await self._in_thread(post)
            except OSError as error:
                # Not its message, which holds the address: that is the device's secret.
                logger.warning("The push service %s failed: %s", service, type(error).__name__)
                return
            if status not in _NOT_NOW or wait is None:
                break
            named = retry_after.isdecimal() and len(retry_after) < 10
            await asyncio.sleep(min(int(retry_after), LONGEST_WAIT_SECONDS) if named else wait)
        if status in _DEAD:
            await self._store.subscriptions.drop(subscription.endpoint)
        elif status >= HTTPStatus.MULTIPLE_CHOICES:
            logger.warning("The push service %s answered %d to %s", service, status, contact)

    async def _in_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)


def _message(alert: Alert, name: str, subscription: Subscription) -> bytes:
    """It is made of the game's name and the player's, and of nothing from the match."""
    known = subscription.language in texts.LANGUAGES
    words = texts.read(subscription.language if known else texts.DEFAULT_LANGUAGE, "slow")
    body = texts.render(words, {"key": "alert_over" if alert.over else "alert_turn", "name": name})
    return json.encode(
        {"title": game_named(alert.game).info.name, "body": body, "code": alert.code}
    )
