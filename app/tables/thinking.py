"""Where bots, stand-ins and hints do their thinking. A table asks, and is called back."""

import asyncio
import secrets
from collections.abc import Callable

from app import bots
from app.rules.engine.knowledge import Knowledge
from app.tables.privacy import log_bot_fault

#: Takes the index of the option that was chosen.
Chosen = Callable[[int], None]


class Thinker:
    def think(self, level: str, knowledge: Knowledge, persona: str, chosen: Chosen) -> None:
        """Call `chosen` once, later, in the event loop. A bot that fails plays any legal move."""
        asyncio.get_running_loop().call_soon(lambda: chosen(_choose(level, knowledge, persona)))

    def close(self) -> None:
        """The server is stopping."""


def _choose(level: str, knowledge: Knowledge, persona: str) -> int:
    try:
        return bots.choose(level, knowledge, secrets.token_hex(16), persona)
    except Exception as error:
        log_bot_fault(error, knowledge.rules.info.id, level)
        return secrets.choice(knowledge.choices)
