"""Telling a name that a reader could not see."""

import re
import unicodedata

#: Spaces, format characters, and marks, which need a letter to sit on.
_UNSEEN_KINDS = frozenset({"Zs", "Cf", "Mn", "Me", "Mc"})
#: Unicode calls these letters or symbols, or reserves them, but they are drawn as nothing.
_DRAWN_EMPTY = re.compile(
    "["
    "\u115f\u1160\u3164\uffa0"  # Hangul fillers
    "\u2800\u303f\ufffc"  # An empty Braille cell, a fill space, and an object's placeholder
    "\U00013441\U00013442\U0001d159"  # Blank hieroglyphs, and a note with no head
    "\u2065\ufff0-\ufff8\U000e0000-\U000e0fff"  # Reserved for characters that are ignored
    "]"
)


def looks_blank(name: str) -> bool:
    return all(unicodedata.category(each) in _UNSEEN_KINDS for each in _DRAWN_EMPTY.sub("", name))
