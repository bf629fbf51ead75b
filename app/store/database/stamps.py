"""The ids and times that rows are stamped with."""

import secrets
import time
from datetime import UTC, datetime, timedelta

#: Lower case, without the letters and digits that look alike: 0 and o; 1, i and l.
ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def random_id(length: int = 14) -> str:
    """About five secret bits a character."""
    number = secrets.randbelow(len(ALPHABET) ** length)
    characters = []
    for _ in range(length):
        number, digit = divmod(number, len(ALPHABET))
        characters.append(ALPHABET[digit])
    return "".join(characters)


def could_be_id(text: str) -> bool:
    """Spares the database a search for what it cannot hold, such as a NUL."""
    return text.isascii() and text.isalnum()


def rising_id() -> int:
    """Rises with time, so that the tables in play lie together in the log's index."""
    return now() << 20 | secrets.randbits(20)


def now() -> int:
    return time.time_ns() // 1_000_000


def as_datetime(moment: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=moment)
