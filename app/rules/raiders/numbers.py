"""Every number that we had to choose, having only the booklet of the expansions.

Whoever owns the box corrects them here, and the texts, lessons and cards follow: see
docs/raiders.md. The numbers that the booklet does state stand beside the rules that use them.
"""

from typing import NamedTuple


class Prize(NamedTuple):
    doubloons: int = 0
    cannonballs: int = 0
    spyglass: bool = False


class Rascal(NamedTuple):
    cost: int
    cards: int


#: How many copies of each of the 24 Goods cards are used, by the number of players.
COPIES = {2: 2, 3: 3, 4: 4, 5: 4}
START_DOUBLOONS = 3
#: What each face-up Goods card scores.
GOOD_POINTS = 1

#: For raiding a single card, by its Place.
PRIZES = {
    "inn": Prize(doubloons=1),
    "beach": Prize(doubloons=1),
    "tower": Prize(doubloons=1, spyglass=True),
    "pier": Prize(cannonballs=1),
}

RASCALS = {
    "parrot": Rascal(cost=3, cards=2),
    "chest": Rascal(cost=2, cards=2),
    "letter": Rascal(cost=3, cards=4),
}
RASCALS_PER_TURN = 1

#: The cannonballs that defeat each of the deck's three Threats, in order of arrival.
THREAT_STRENGTHS = (1, 2, 3)
#: Each Threat is put into a pile of this many cards, by the number of players.
PILE_SIZE = {2: 12, 3: 18, 4: 23, 5: 26}
#: The most cards of its pile that can lie under a Threat.
THREAT_DEPTH = 6

# Welcome to Shella

NIGHT_LOW, NIGHT_HIGH = 1, 2
#: Each Character's night side: the one or two icons that it counts, and their multiplier, up to 9.
#: An icon is a Good, a Place, `ship`, `doubloon` or `cannonball`.
NIGHT_SIDES = {
    "innkeeper": (("inn",), NIGHT_LOW),
    "rifleman": (("ship",), NIGHT_HIGH),
    "customs": (("pier",), NIGHT_LOW),
    "digger": (("beach",), NIGHT_LOW),
    "captain": (("pistols", "rum"), NIGHT_LOW),
    "gunner": (("cannonball",), NIGHT_HIGH),
    "merchant": (("silver", "cloth"), NIGHT_LOW),
    "runner": (("sabres", "jewels"), NIGHT_LOW),
    "treasurer": (("doubloon",), NIGHT_HIGH),
    "governor": (("tower",), NIGHT_LOW),
}

# Smugglers and Strugglers

#: The two Goods on each Smuggler card.
SMUGGLER_PAIRS = (
    ("pistols", "silver"),
    ("pistols", "cloth"),
    ("pistols", "sabres"),
    ("pistols", "jewels"),
    ("rum", "cloth"),
    ("rum", "sabres"),
    ("rum", "jewels"),
    ("silver", "sabres"),
    ("silver", "jewels"),
    ("cloth", "jewels"),
)
#: What a played Smuggler adds to a majority.
SMUGGLER_GOODS = 1

# The Cursed Loot

#: The booklet says only that there are five, from 2 to 5.
GEM_VALUES = (2, 3, 3, 4, 5)

# Flying Knives

#: The points for holding no Knife, one, and two.
FEW_KNIVES_POINTS = (0, 0, 1)
#: Seconds in which to throw a Knife.
KNIFE_WINDOW = 5

# Not a number to correct

#: The booklet gives the second of two players nothing extra. Kept for programs that import it.
SOLDIER_DUEL_BONUS = 0
