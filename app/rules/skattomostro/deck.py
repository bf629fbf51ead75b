"""The 100 cards of sKattoMostro!. The rulebook gives three totals; the split is derived."""

from collections.abc import Iterable

from app.rules.engine import Face

DECK = "skattomostro"

FAMILIES = ("pink", "orange", "red", "blue", "green", "yellow", "purple", "black")
VALUES = (1, 2, 3, 4, 5, 6)

#: The three kinds of card. Only a Monster has a family and a value.
MONSTER, SKATTO, SPECIAL = "monster", "skatto", "special"

MONSTERS = tuple(
    Face(f"{family}-{value}", MONSTER, family, value) for family in FAMILIES for value in VALUES
)

BASE = Face("skatto-base", SKATTO)
DOPPIO = Face("skatto-doppio", SKATTO)
FLASH = Face("skatto-flash", SKATTO)
ZOOM = Face("skatto-zoom", SKATTO)
SELFIE = Face("skatto-selfie", SKATTO)
PRENDITEMPO = Face("prenditempo", SPECIAL)
MOSTRODISPETTO = Face("mostrodispetto", SPECIAL)
LADRODIRULLINI = Face("ladrodirullini", SPECIAL)
ALBUMDEIRICORDI = Face("albumdeiricordi", SPECIAL)
SCATTOMOSSO = Face("scattomosso", SPECIAL)
CATTURAMOSTRI = Face("catturamostri", SPECIAL)

COPIES = {
    BASE: 10,
    DOPPIO: 8,
    FLASH: 7,
    ZOOM: 5,
    SELFIE: 5,
    PRENDITEMPO: 4,
    MOSTRODISPETTO: 3,
    LADRODIRULLINI: 3,
    ALBUMDEIRICORDI: 3,
    SCATTOMOSSO: 2,
    CATTURAMOSTRI: 2,
}


def monster(family: str, value: int) -> Face:
    return Face.named(f"{family}-{value}")


def monsters(families: Iterable[str] = FAMILIES, values: Iterable[int] = VALUES) -> list[Face]:
    wanted = tuple(values)
    return [monster(family, value) for family in families for value in wanted]


def copies(counts: dict[Face, int]) -> list[Face]:
    """That many of each face."""
    return [face for face, count in counts.items() for _ in range(count)]


def all_of(*faces: Face) -> list[Face]:
    """Every copy that the deck has of these sKatto! and special cards."""
    return copies({face: COPIES[face] for face in faces})


def alike(one: Face, other: Face) -> bool:
    """Whether two Monsters share a colour or a number."""
    return one.kind == MONSTER and (one.family == other.family or one.value == other.value)


WHOLE_DECK = (*MONSTERS, *copies(COPIES))
