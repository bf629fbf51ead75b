"""Which language a visitor reads."""

import re
from functools import cache

from babel import Locale
from fastapi import Request

from app import texts

#: Set by the page's own script, when the visitor switches.
COOKIE = "tavolata_language"

_WISH = re.compile(r"\s*([a-z]+)[\w-]*\s*(?:;\s*q=([01](?:\.\d*)?))?\s*")


def language_of(request: Request) -> str:
    chosen = request.cookies.get(COOKIE, "")
    if chosen in texts.LANGUAGES:
        return chosen
    return preferred(request.headers.get("accept-language", ""))


def preferred(accept_language: str) -> str:
    """The language that the browser wants most, among those we have."""
    best, best_weight = texts.DEFAULT_LANGUAGE, 0.0
    for wish in map(_WISH.fullmatch, accept_language.lower().split(",")):
        if wish and wish[1] in texts.LANGUAGES and (weight := float(wish[2] or 1)) > best_weight:
            best, best_weight = wish[1], weight
    return best


@cache
def language_names() -> dict[str, str]:
    """Each language's name for itself, by code."""
    return {
        code: (Locale.parse(code).get_display_name() or code).capitalize()
        for code in texts.LANGUAGES
    }
