"""Runs a table's actions one at a time, and none while a write is in flight."""

import asyncio
import logging
from collections.abc import Callable
from typing import Generic, Protocol, TypeVar, TypeVarTuple

from app.rules.engine import Refusal

logger = logging.getLogger(__name__)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Asker(Protocol):
    """Whoever must hear that their action was refused."""

    def refuse(self, refusal: Refusal) -> None: ...


class Request(Generic[T]):
    """An asker who awaits the outcome, as an HTTP route does."""

    def __init__(self) -> None:
        self.outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()

    def grant(self, value: T) -> None:
        if not self.outcome.done():
            self.outcome.set_result(value)

    def refuse(self, refusal: Refusal) -> None:
        if not self.outcome.done():
            self.outcome.set_exception(refusal)


#: `enter` has checked that the arguments fit the action.
QueuedAction = tuple[Asker | None, Callable[..., None], tuple[object, ...]]


class ActionQueue:
    """An action is a plain call, made at once unless the queue is held: a move needs no
    task, future or lock."""

    __slots__ = ("_closed", "_last", "held", "waiting")

    def __init__(self) -> None:
        self.held = False
        self.waiting: list[QueuedAction] = []
        self._last: QueuedAction | None = None
        self._closed: Refusal | None = None

    def enter(
        self, asker: Asker | None, action: Callable[[*Arguments], None], *arguments: *Arguments
    ) -> None:
        if self._closed:
            if asker:
                asker.refuse(self._closed)
        elif self.held:
            self.waiting.append((asker, action, arguments))
        else:
            self._last = (asker, action, arguments)
            try:
                action(*arguments)
            except Refusal as refusal:
                if asker:
                    asker.refuse(refusal)
            except Exception:
                # Or those who wait behind would wait for ever.
                logger.exception("A table's action failed")
                if asker:
                    asker.refuse(Refusal("server_fault", "The server failed. Its log says more."))

    def hold(self) -> None:
        self.held = True

    def repeat(self) -> None:
        """Put the action that holds the queue back at its head."""
        assert self._last
        self.waiting.insert(0, self._last)

    def release(self, first: Callable[[], None] | None = None) -> None:
        """Let those who wait through, in order, until one of them holds the queue again."""
        self.held = False
        if first:
            first()
        while self.waiting and not self.held:
            asker, action, arguments = self.waiting.pop(0)
            self.enter(asker, action, *arguments)

    def close(self, refusal: Refusal) -> None:
        self._closed, self._last = refusal, None
        self.release()
