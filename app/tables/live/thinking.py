"""Where bots, stand-ins and hints do their thinking. A table asks, and is called back.

Only the hard bot searches, in other processes. Its answer is ready within the time that the
table allows, whatever becomes of the search, so that the wait says nothing of its hand.
"""

import asyncio
import faulthandler
import secrets
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor

from app import bots
from app.bots import workers
from app.bots.hints import advise
from app.bots.search import FULL_BUDGET, Budget
from app.rules.engine import Text
from app.rules.engine.knowledge import Knowledge
from app.tables.model.faults import log_bot_fault
from app.tables.model.settings import HELPER

#: Takes the index of the option that was chosen.
Chosen = Callable[[int], None]
#: Takes that and the reason for it.
Advised = Callable[[int, Text | None], None]

MOST_WORKERS = 4
#: The time allowed at a table that makes nobody wait.
UNPACED_SECONDS = 3.0
#: The shares of the time allowed at which a search stops, and at which it is given up.
STOP, GIVE_UP = 0.8, 0.95
#: A worker that spends this long on one search is stuck, and ends itself.
STUCK_SECONDS = 60


class Thinker:
    def __init__(self) -> None:
        #: One core is left to the tables.
        self.size = max(1, min(MOST_WORKERS, workers.cores() - 1))
        self._pool: Executor | None = None
        self._searches: set[asyncio.Task[None]] = set()

    def think(
        self, level: str, knowledge: Knowledge, persona: str, chosen: Chosen, seconds: float = 0
    ) -> None:
        """Call `chosen` once, later, in the event loop, and within `seconds` unless that is 0.

        A search that fails or overruns gives way to the normal bot, and that to any legal move.
        """
        loop = asyncio.get_running_loop()
        if level == "hard" and len(knowledge.choices) > 1:
            task = loop.create_task(
                self._search(knowledge, persona, chosen, seconds or UNPACED_SECONDS)
            )
            self._searches.add(task)
            task.add_done_callback(self._searches.discard)
        else:
            loop.call_soon(lambda: chosen(_choose(level, knowledge, persona)))

    def advise(self, knowledge: Knowledge, persona: str, advised: Advised) -> None:
        """Call `advised` once, later, with the normal bot's choice and its reason."""
        asyncio.get_running_loop().call_soon(lambda: advised(*_advise(knowledge, persona)))

    def close(self) -> None:
        """The server is stopping."""
        for task in self._searches:
            task.cancel()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    async def _search(
        self, knowledge: Knowledge, persona: str, chosen: Chosen, seconds: float
    ) -> None:
        moves = FULL_BUDGET * min(1, self.size / len(self._searches))
        deadline = time.monotonic() + STOP * seconds
        pool = self._pool
        try:
            async with asyncio.timeout(GIVE_UP * seconds):
                choice = _choose("normal", knowledge, persona)
                pool = self._pool = pool or workers.new_pool(self.size, gives_way=True)
                choice = await asyncio.wrap_future(
                    pool.submit(_search_in_worker, knowledge, persona, moves, deadline)
                )
        except TimeoutError:
            pass
        except Exception as error:
            log_bot_fault(error, knowledge.rules.info.id, "hard")
            if isinstance(error, BrokenExecutor) and self._pool is pool:
                self._pool = None
        chosen(choice)


def helpers_choice(knowledge: Knowledge, persona: str) -> int:
    """The choice of the bot that plays in a person's place, at once."""
    return _choose(HELPER, knowledge, persona)


def _search_in_worker(knowledge: Knowledge, persona: str, moves: float, deadline: float) -> int:
    faulthandler.dump_traceback_later(STUCK_SECONDS, exit=True)
    try:
        return bots.choose(
            "hard", knowledge, secrets.token_hex(16), persona, Budget(moves, deadline)
        )
    finally:
        faulthandler.cancel_dump_traceback_later()


def _advise(knowledge: Knowledge, persona: str) -> tuple[int, Text | None]:
    try:
        return advise(knowledge, secrets.token_hex(16), persona)
    except Exception as error:
        log_bot_fault(error, knowledge.rules.info.id, "hinting")
        return _choose("normal", knowledge, persona), None


def _choose(level: str, knowledge: Knowledge, persona: str) -> int:
    try:
        return bots.choose(level, knowledge, secrets.token_hex(16), persona)
    except Exception as error:
        log_bot_fault(error, knowledge.rules.info.id, level)
        return secrets.choice(knowledge.choices)
