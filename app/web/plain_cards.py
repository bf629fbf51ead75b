"""Plain pictures for the cards that have no art: those of a game from outside, or a removed one."""

import re
from collections.abc import Iterable
from textwrap import wrap
from zlib import crc32

from markupsafe import Markup

from app import texts
from app.rules.engine import Face

#: Shown as an image, a sprite is the deck's back.
BARE_SPRITE = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140"><defs><g id="back">'
    '<rect x="1" y="1" width="98" height="138" rx="9" fill="#4b3a86" stroke="#fffaf0"'
    ' stroke-width="2"/><path d="M50 35 72 70 50 105 28 70z" fill="#7a66c2"/></g></defs>'
    '<use href="#back"/></svg>'
)
#: The hue of a family that is named after a colour. Any other gets one by its name.
_HUES = {
    "red": 0,
    "orange": 25,
    "yellow": 45,
    "green": 135,
    "blue": 215,
    "purple": 275,
    "pink": 330,
}

_CARD = Markup(
    '<g id="{id}" font-family="sans-serif" font-weight="bold" text-anchor="middle" fill="{ink}">'
    '<rect x="2" y="2" width="96" height="136" rx="9" fill="#fffaf0" stroke="{ink}"'
    ' stroke-width="4"/><text x="21" y="28" font-size="22">{corner}</text>{middle}</g>'
)
_LINE = Markup('<text x="50" y="{y}" font-size="{size}">{words}</text>')


def with_plain_cards(sprite: str, faces: Iterable[str]) -> str:
    """A sprite, with a plain card for each of these face ids that it lacks."""
    lacking = sorted(set(faces) - set(re.findall(r'\bid="([^"]+)"', sprite)))
    drawing, end, _ = sprite.rpartition("</svg>")
    return f"{drawing}<defs>{''.join(map(_plain_card, lacking))}</defs>{end}"


def _plain_card(id: str) -> str:
    if id in Face.kinds():
        family, value = Face.named(id).family, Face.named(id).value
    else:
        # The game is gone, and the id is all that is left of the face.
        name, _, number = id.rpartition("-")
        family, value = (name, int(number)) if number.isdecimal() else ("", 0)
    hue = _HUES.get(family, crc32(family.encode()) % 360)
    ink = f"hsl({hue} 75% 30%)" if family not in ("", "black") else "#241539"
    name = texts.plain({"key": family if value else id})
    lines = [
        (100 + 15 * row if value else 62 + 16 * row, 14, words)
        for row, words in enumerate(wrap(name, 11)[:3])
    ]
    lines += [(82, 48, str(value))] if value else []
    middle = Markup().join(_LINE.format(y=y, size=size, words=words) for y, size, words in lines)
    return _CARD.format(id=id, ink=ink, corner=value or name[:1], middle=middle)
