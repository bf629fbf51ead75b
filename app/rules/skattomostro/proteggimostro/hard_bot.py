"""ProteggiMostro, played well: keep the card that would win a lost pile back, and swap last.

The weights were fitted to matches against the normal bot, at every size of table.
"""

from collections import Counter
from typing import Any, NamedTuple

from app.rules.engine import Card, Face, Turn, Zone
from app.rules.skattomostro.deck import FAMILIES, MONSTER
from app.rules.skattomostro.proteggimostro.position import (
    LATER_DEALS,
    SHIELD,
    SPLIT,
    SWAP,
    SWEEP,
    ProteggiMostroPosition,
    Target,
)

SEARCHES = True

#: For each card of our pile, and for each that a rival's Swap or Split would reach.
CARD, EXPOSED = 1.5, -1.8
#: For each card likely to be stolen, and what a Monster of its colour or a Swap in hand makes up.
AT_RISK, STEAL_BACK, SWAP_BACK = -1, 4.8, 4.2
#: For each card that a Swap in hand could gain, and each of the pile that a Split could halve.
TO_SWAP, TO_SPLIT = 2.8, 1.1
#: In the last deal: a card at risk, one that we could steal next, a Swap in hand, and the lead.
LAST_AT_RISK, LAST_PREY, LAST_SWAP, LAST_LEAD = -1.9, 0.9, 12.5, 11


class Pile(NamedTuple):
    size: int
    #: The family on top, unless the pile is empty or has just been shuffled.
    colour: str | None
    shielded: bool = False


def choose(turn: Turn[ProteggiMostroPosition]) -> Any:
    stakes = Stakes(turn.game, turn.seat)
    return turn.best(lambda answer: stakes.worth(*answer))


class Stakes:
    """The piles as one seat sees them, and the cards that are still to come."""

    def __init__(self, game: ProteggiMostroPosition, seat: int) -> None:
        self.game, self.seat = game, seat
        self.piles = [
            Pile(len(cards), cards.top.face.family if cards else None, bool(shield))
            for cards, shield in zip(game.piles, game.shields, strict=True)
        ]
        held = [card for rival in game.others(seat) for card in game.hands[rival]]
        # It knows which cards these are between them, though not where each one is.
        unseen = [card.face for card in (*game.deck, *held)]
        self.colours = Counter(face.family for face in unseen)
        self.swaps_and_splits = (unseen.count(SWAP) + unseen.count(SPLIT)) / (len(unseen) + 3)
        self.threats = LATER_DEALS * (game.players - 1) if game.deck else len(held)

    def worth(self, card: Card, target: Target) -> float:
        rivals = self.piles_after(card.face, target)
        mine = rivals.pop(self.seat)
        kept = [each.face for each in self.game.hands[self.seat] if each is not card]
        colours = {face.family for face in kept if face.kind == MONSTER}
        exposed = [pile for pile in rivals if not pile.shielded]
        largest = max((pile.size for pile in exposed), default=0)
        at_risk = mine.size * self.chance_of_theft(mine)

        worth = mine.size * (CARD + EXPOSED * self.swaps_and_splits * (not mine.shielded))
        worth += at_risk * (AT_RISK + STEAL_BACK * (mine.colour in colours))
        worth += TO_SPLIT * largest * (SPLIT in kept)
        if SWAP in kept:
            worth += SWAP_BACK * at_risk + TO_SWAP * max(0, largest - mine.size)
        if not self.game.deck:
            prey = max((pile.size for pile in exposed if pile.colour in colours), default=0)
            worth += LAST_AT_RISK * at_risk + LAST_PREY * prey + LAST_SWAP * (SWAP in kept)
            worth += LAST_LEAD * all(mine.size > pile.size for pile in rivals)
        return worth

    def piles_after(self, face: Face, target: Target) -> list[Pile]:
        piles, seat, table = [*self.piles], self.seat, self.game.table
        mine = piles[seat]
        if isinstance(target, Card):
            piles[seat] = Pile(mine.size + 2, face.family)
        elif isinstance(target, Zone) and (rival := self.game.piles.index(target)) != seat:
            piles[seat], piles[rival] = after_attack(face, mine, piles[rival])
        elif face is SHIELD:
            piles[seat] = mine._replace(shielded=True)
        elif face is SWEEP and table:
            piles[seat] = Pile(mine.size + len(table), table.top.face.family)
        return piles

    def chance_of_theft(self, pile: Pile) -> float:
        if pile.shielded:
            return 0
        unseen = max(1, self.colours.total())
        colours = [pile.colour] if pile.colour else FAMILIES
        safe = sum((1 - self.colours[colour] / unseen) ** self.threats for colour in colours)
        return 1 - safe / len(colours)


def after_attack(face: Face, mine: Pile, theirs: Pile) -> tuple[Pile, Pile]:
    if face is SWAP:
        return Pile(theirs.size, theirs.colour), Pile(mine.size, mine.colour)
    if face is SPLIT:
        return Pile(mine.size + (theirs.size + 1) // 2, None), Pile(theirs.size // 2, None)
    return Pile(mine.size + theirs.size + 1, face.family), Pile(0, None)
