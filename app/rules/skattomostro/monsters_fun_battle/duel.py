"""The strength of a side, and the plays that answer it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from app.rules.engine import Card, Face
from app.rules.skattomostro.deck import BASE, CATTURAMOSTRI, DOPPIO, FLASH, MONSTER, ZOOM

BOOST_STRENGTH = {BASE: 1, DOPPIO: 2, FLASH: 3}


class DuelPlay(NamedTuple):
    """Cards played together, and both strengths once they have taken effect."""

    cards: tuple[Card, ...]
    mine: int
    theirs: int


def strength(faces: Iterable[Face], doubled: str | None) -> int:
    total = 0
    for face in faces:
        if face.kind != MONSTER:
            total += BOOST_STRENGTH.get(face, 0)
        else:
            total += 2 * face.value if face.family == doubled else face.value
    return total


def monsters_in(side: Iterable[Card]) -> list[Card]:
    return [card for card in side if card.face.kind == MONSTER]


def replies(
    mine: Sequence[Card],
    theirs: Sequence[Card],
    doubled: str | None,
    monsters: Sequence[Card],
    boosts: Sequence[Card],
    *,
    needs_monster: bool,
) -> Iterator[DuelPlay]:
    """Every play of at most one Monster and any boosts that draws level or better."""
    my_faces, their_faces = [card.face for card in mine], [card.face for card in theirs]
    latest_first = [face for face in reversed(their_faces) if face.kind == MONSTER]
    for count in range(len(boosts) + 1):
        for chosen in combinations(boosts, count):
            faces = [card.face for card in chosen]
            zooms = faces.count(ZOOM)
            if zooms > len(latest_first):
                continue
            colour = None if CATTURAMOSTRI in faces else doubled
            target = strength(their_faces, colour) - strength(latest_first[:zooms], colour)
            boosted = strength(my_faces + faces, colour)
            if chosen and not needs_monster and boosted >= target:
                yield DuelPlay(chosen, boosted, target)
            for monster in monsters:
                total = boosted + strength([monster.face], colour)
                if total >= target:
                    yield DuelPlay((monster, *chosen), total, target)
