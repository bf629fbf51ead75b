"""A visitor's time zone, and the CSV delimiter that their spreadsheet expects."""

import re
from contextlib import suppress
from datetime import UTC, tzinfo
from functools import lru_cache

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol
from fastapi import Request

from app.rules.engine import Refusal
from app.store.records.dates import zone_named

#: Set by the page's own script, since only the browser knows.
ZONE_COOKIE = "tavolata_zone"

_FIRST_WISH = re.compile(r"[a-z]{2,3}(-[a-z]{2}\b)?", re.IGNORECASE | re.ASCII)


def zone_of(request: Request) -> tzinfo:
    """The one in the address, or else the browser's."""
    for name in filter(None, (request.query_params.get("tz"), request.cookies.get(ZONE_COOKIE))):
        with suppress(Refusal):
            return zone_named(name)
    return UTC


def delimiter_of(request: Request, language: str) -> str:
    """A spreadsheet expects semicolons where decimals follow a comma.

    It follows the computer's language, which the browser's tells better than the page's.
    """
    wish = _FIRST_WISH.match(request.headers.get("accept-language", ""))
    return _delimiter(wish[0] if wish else language, language)


@lru_cache(maxsize=256)
def _delimiter(wish: str, language: str) -> str:
    locale = Locale.parse(language)
    with suppress(UnknownLocaleError, ValueError):
        locale = Locale.parse(wish, sep="-")
    return "semicolon" if get_decimal_symbol(locale) == "," else "comma"
