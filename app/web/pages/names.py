"""Telling namesakes apart. The table's twin of this is static/js/names.js."""

from collections.abc import Sequence
from itertools import count


def told_apart(names: Sequence[str]) -> list[str]:
    """A name that has come before gets the first number that makes it nobody else's."""
    taken, seen = {name.lower() for name in names}, set()
    called = []
    for name in names:
        if name.lower() in seen:
            name = next(it for n in count(2) if (it := f"{name} {n}").lower() not in taken)
        taken.add(name.lower())
        seen.add(name.lower())
        called.append(name)
    return called
