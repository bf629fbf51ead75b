"""Logs a fault in a game's code without its message, which may name a card."""

import logging
import traceback

logger = logging.getLogger("app.tables")


def log_fault(error: Exception, game: str, table_id: int, entry: int) -> None:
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


def log_reason_fault(error: Exception, game: str) -> None:
    logger.error(
        "A reason of %s failed, with %s at:\n%s", game, type(error).__name__, _trace(error)
    )


def _trace(error: Exception) -> str:
    return "".join(traceback.format_tb(error.__traceback__)).rstrip()
