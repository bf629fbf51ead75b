"""The cards of the base game. An expansion's cards are in its own module."""

from collections.abc import Iterable

from app.rules.engine import Card, Face

GOODS = ("pistols", "rum", "silver", "cloth", "sabres", "jewels")
PLACES = ("inn", "beach", "tower", "pier")

#: The two kinds of card. A face's `family` is its Good, and its `value` numbers its Place.
GOODS_CARD, THREAT = "goods", "threat"

GOODS_FACES = tuple(
    Face(f"{good}-{place}", GOODS_CARD, good, number)
    for good in GOODS
    for number, place in enumerate(PLACES)
)
THREATS = tuple(
    Face(f"threat-{place}", THREAT, value=number) for number, place in enumerate(PLACES)
)


def good_of(card: Card) -> str:
    return card.face.family


def place_of(card: Card) -> str:
    return PLACES[card.face.value]


def goods_of(cards: Iterable[Card]) -> list[str]:
    """Each Good that is among these cards, once."""
    return list(dict.fromkeys(map(good_of, cards)))


def goods_among(cards: Iterable[Card]) -> list[Card]:
    return [card for card in cards if card.face.kind == GOODS_CARD]


def copies_among(cards: Iterable[Card], face: Face) -> list[Card]:
    return [card for card in cards if card.face is face]
