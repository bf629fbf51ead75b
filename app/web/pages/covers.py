"""A game's picture in the catalogue."""

import re
from collections.abc import Callable
from functools import cache
from zlib import crc32

from markupsafe import Markup

from app.rules.engine import Info
from app.rules.folders import folder_of, read_file
from app.rules.registry import games

_SPRITE_LINK = re.compile(r'(?<=href=")[\w-]+\.svg(?=#)')
_PLAIN = Markup(
    '<svg viewBox="0 0 240 130" aria-hidden="true">'
    '<path d="M-1-1h242v132H-1z" fill="hsl({hue} 55% 62%)"/>'
    '<g fill="#fffaf0" stroke="#241539" stroke-width="3">'
    '<rect x="72" y="28" width="58" height="80" rx="8" transform="rotate(-12 101 68)"/>'
    '<rect x="110" y="24" width="58" height="80" rx="8" transform="rotate(9 139 64)"/></g>'
    '<text x="139" y="79" font-size="42" text-anchor="middle" fill="#241539"'
    ' transform="rotate(9 139 64)">{initial}</text></svg>'
)


def cover_of(game: Info, static: Callable[[str], str]) -> Markup:
    """Its `cover.svg`, drawn in the page. There, `DECK.svg#symbol` links to a deck's sprite."""
    if drawing := _linked(game.id, static("art/")):
        return drawing
    return _PLAIN.format(hue=crc32(game.id.encode()) % 360, initial=game.name[:1].upper())


@cache
def _linked(game: str, art: str) -> Markup:
    return Markup(_SPRITE_LINK.sub(lambda link: art + link[0], _drawing(game)))


def _drawing(game: str) -> str:
    rules = games().get(game)
    if rules is None or not (path := folder_of(rules) / "cover.svg").exists():
        return ""
    return read_file(path, rules)
