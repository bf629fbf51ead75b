"""ProteggiMostro: win the most cards, end on a colour that is hard to steal, and shield last."""

from collections import Counter
from typing import Any

from app.rules.engine import Card, Turn, Zone
from app.rules.skattomostro.deck import MONSTER
from app.rules.skattomostro.proteggimostro.rules import SHIELD, SWAP, SWEEP, ProteggiMostro, Target

COST = 0.6


def choose(turn: Turn[ProteggiMostro]) -> Any:
    game, seat = turn.game, turn.seat
    hand, mine = game.hands[seat], game.piles[seat]
    held_by_rivals = [card for rival in game.others(seat) for card in game.hands[rival]]
    unseen = Counter(card.face.family for card in [*game.deck, *held_by_rivals])
    # What the rivals can play before this seat's next turn, or in the rest of the match.
    threats = 3 * (game.players - 1) if game.deck else len(held_by_rivals)

    def safe(size: float, top: Card | None) -> float:
        """What a pile with this top card is worth, given the chance of losing it."""
        if top is None:
            return size
        return size * (1 - unseen[top.face.family] / max(1, unseen.total())) ** threats

    def kept(cards: Zone) -> float:
        return safe(len(cards), cards.top if cards else None)

    now = len(mine) if game.shields[seat] else kept(mine)

    def worth(answer: tuple[Card, Target]) -> float:
        card, target = answer
        if isinstance(target, Card):
            return safe(len(mine) + 2, card) - now
        if isinstance(target, Zone):
            if card.face.kind == MONSTER:
                return safe(len(mine) + len(target) + 1, card) - now + len(target)
            if card.face is not SWAP:
                return len(target) * 0.8
            colour = mine.top.face.family if mine else None
            if any(other.face.family == colour for other in hand):
                return 2 * len(target) - 0.3 * len(mine)
            return 2 * (len(target) - len(mine)) + (len(hand) > 1) * len(mine) * 0.5
        if card.face is SHIELD:
            return len(mine) - now - 1
        if card.face is SWEEP and game.table:
            return safe(len(mine) + len(game.table), game.table.top) - now
        return -0.5

    return turn.best(worth)
