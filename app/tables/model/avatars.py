"""Faces for everyone at a table, and names for its bots."""

import random
from collections.abc import Collection
from functools import lru_cache

COLOURS, SHAPES = 8, 6

BOT_NAMES = (
    "Arruffo", "Baffone", "Bavetta", "Bernoccolo", "Brontolina", "Ciuffetta", "Codalunga",
    "Dentone", "Frullo", "Grugnetto", "Mollicone", "Occhiolina", "Pelosone", "Puzzetta",
    "Ronfone", "Sbuffo", "Scarabocchia", "Sgranocchia", "Tremolina", "Zampone",
)  # fmt: skip


def colour_of(avatar: int) -> int:
    return avatar // SHAPES


def pick_avatar(whose: str, taken: Collection[int], wished: int | None = None) -> int:
    """The same Monster at every table, unless someone there already has its colour."""
    shape, colours = _tastes_of(whose)
    if wished is not None:
        shape, colours = wished % SHAPES, (colour_of(wished), *colours)
    in_use = {colour_of(avatar) for avatar in taken}
    return next(colour for colour in colours if colour not in in_use) * SHAPES + shape


@lru_cache(maxsize=1024)
def _tastes_of(whose: str) -> tuple[int, tuple[int, ...]]:
    """A shape, and the colours from the best liked down."""
    dice = random.Random(whose)
    return dice.randrange(SHAPES), tuple(dice.sample(range(COLOURS), COLOURS))


def pick_bot_name(taken: Collection[str]) -> str:
    return random.choice([name for name in BOT_NAMES if name not in taken])
