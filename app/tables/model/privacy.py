"""What must not leave a table: typed text in a record, and cards in the server's log."""

import logging
import traceback
from typing import Any

logger = logging.getLogger("app.tables")


def without_typed(value: Any) -> Any:
    """A copy of plain data without the text arguments that hold what a player typed."""
    if isinstance(value, dict):
        kept = (key for key in value if not key.startswith("typed"))
        return {key: without_typed(value[key]) for key in kept}
    if isinstance(value, list | tuple):
        return [without_typed(item) for item in value]
    return value


def log_fault(error: Exception, game: str, table_id: int, entry: int) -> None:
    """Say where the code failed. The error's message is left out, since it may name a card."""
    logger.error(
        "%s halted table %d at entry %d of its log, with %s at:\n%s",
        game,
        table_id,
        entry,
        type(error).__name__,
        _trace(error),
    )


def log_bot_fault(error: Exception, game: str, level: str) -> None:
    logger.error(
        "The %s bot of %s failed, with %s at:\n%s", level, game, type(error).__name__, _trace(error)
    )


def _trace(error: Exception) -> str:
    return "".join(traceback.format_tb(error.__traceback__)).rstrip()
