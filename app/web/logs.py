"""The server's log. It says where code failed, but not with what: that may be a card or a token."""

import logging
import traceback
from typing import Any


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # asyncio goes on to quote the task and its exception.
        quoting = record.name == "asyncio"
        message = record.getMessage().partition("\n")[0] if quoting else record.getMessage()
        lines = [f"{self.formatTime(record)} {record.levelname} {message.rstrip()}"]
        error, seen = record.exc_info and record.exc_info[1], set[int]()
        while error and id(error) not in seen:
            trace = "".join(traceback.format_tb(error.__traceback__)).rstrip()
            lines.append(f"{'After ' if seen else ''}{type(error).__name__} at:\n{trace}")
            seen.add(id(error))
            error = error.__cause__ or error.__context__
        return "\n".join(lines)


def log_config() -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"discreet": {"()": Discreet}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
        "loggers": {name: {"handlers": ["stderr"]} for name in ("app", "asyncio", "uvicorn")},
    }
