"""What the texts, rules pages, lessons and cards write as `${name}`. All of it is numbers.py's."""

import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path

from app.rules.folders import read_file
from app.rules.raiders import numbers
from app.rules.raiders.cards import PLACES
from app.rules.raiders.smugglers import SMUGGLERS
from app.rules.raiders.table import prize_art
from app.rules.raiders.welcome_to_shella import CHARACTERS

Blanks = Iterator[tuple[str, int | str]]

#: Where a card's corner has its prizes, and how large: for one, for two, and for more.
PRIZE_SPOTS = (
    [(74, 117.5, 1.15)],
    [(73, 114, 1.05), (82, 125, 0.78)],
    [(67, 111, 0.65), (81, 111, 0.65), (67, 124, 0.65), (81, 124, 0.65)],
)


def figures() -> Blanks:
    yield "start_doubloons", numbers.START_DOUBLOONS
    yield "good_points", numbers.GOOD_POINTS
    yield "rascals_per_turn", numbers.RASCALS_PER_TURN
    yield "smuggler_goods", numbers.SMUGGLER_GOODS
    yield "gems", ", ".join(map(str, numbers.GEM_VALUES))
    yield "knife_window", numbers.KNIFE_WINDOW
    for held, points in enumerate(numbers.FEW_KNIVES_POINTS):
        yield f"knives_{held}", points
    for number, strength in enumerate(numbers.THREAT_STRENGTHS, 1):
        yield f"threat_{number}", strength
    for name, rascal in numbers.RASCALS.items():
        yield f"{name}_cost", rascal.cost
        yield f"{name}_cards", rascal.cards
    for place, prize in numbers.PRIZES.items():
        yield f"{place}_doubloons", prize.doubloons or "–"
        yield f"{place}_cannonballs", prize.cannonballs or "–"
        yield f"{place}_spyglass", "✓" if prize.spyglass else "–"
    for character, (_, multiplier) in numbers.NIGHT_SIDES.items():
        yield f"{character}_night", multiplier


def words() -> Blanks:
    """What each night side counts, in each language: `captain_counts_it`."""
    for path in Path(__file__).parent.glob("*.cards.toml"):
        language, names = path.name.partition(".")[0], tomllib.loads(read_file(path))
        for character, (icons, _) in numbers.NIGHT_SIDES.items():
            counted = names["icon_or"].join(names[f"icon_{icon}"] for icon in icons)
            yield f"{character}_counts_{language}", counted


def art() -> Blanks:
    for place, prize in numbers.PRIZES.items():
        icons = prize_art(prize).split()
        spots = PRIZE_SPOTS[min(len(icons), len(PRIZE_SPOTS)) - 1]
        drawn = (use(icon, *spot) for icon, spot in zip(icons, spots, strict=False))
        yield f"{place}_prize_art", "".join(drawn)
    for character, side in numbers.NIGHT_SIDES.items():
        yield f"{character}_night_art", night_art(*side)


def night_art(icons: Sequence[str], multiplier: int) -> str:
    first, *others = (f"tag-{icon}" if icon in PLACES else f"sym-{icon}" for icon in icons)
    if not others:
        return use(first, -19, 0, 1.33) + use("times", 9) + use(f"n{multiplier}", 26)
    counted = use(first, -29, 0, 1.1) + use(others[0], -4, 0, 1.1)
    return counted + use("times", 19, 0, 0.85) + use(f"n{multiplier}", 34, 0, 0.9)


def use(symbol: str, x: float, y: float = 0, scale: float = 1) -> str:
    return f'<use href="#{symbol}" transform="translate({x} {y})scale({scale})"/>'


def lesson_props() -> Blanks:
    """The cards and amounts with which the lessons play out the same, whatever the numbers."""
    prizes = numbers.PRIZES
    armoury = max(prizes, key=lambda place: prizes[place].cannonballs)
    yield "cannonball_place", armoury
    yield "cannonballs_short", max(0, numbers.THREAT_STRENGTHS[0] - prizes[armoury].cannonballs)
    yield "spyglass_place", max(prizes, key=lambda place: prizes[place].spyglass)
    for character in CHARACTERS:
        yield f"{character}_number", CHARACTERS.index(character)
    for number, (face, goods) in enumerate(SMUGGLERS.items(), 1):
        yield f"smuggler_{number}", face.id
        yield f"smuggler_{number}_good", goods[0]
    yield "lowest_gem", min(numbers.GEM_VALUES)
    yield "highest_gem", max(numbers.GEM_VALUES)


PRINTED = dict([*figures(), *words(), *art(), *lesson_props()])
