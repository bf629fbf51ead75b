"""ProteggiMostro: win the most cards, end on a colour that is hard to steal, and shield last."""

from collections import Counter
from typing import Any

from app.rules.engine import Card, Turn, Zone
from app.rules.skattomostro.deck import MONSTER
from app.rules.skattomostro.proteggimostro.position import (
    SHIELD,
    SWAP,
    SWEEP,
    ProteggiMostroPosition,
    Target,
)

COST = 1
#: Among more than two, a smaller search has too few playouts to see through the luck.
CROWD_BUDGET = 5_000


def choose(turn: Turn[ProteggiMostroPosition]) -> Any:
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

    def at_a_pile(card: Card, target: Zone) -> tuple[float, str]:
        if card.face.kind == MONSTER:
            return safe(len(mine) + len(target) + 1, card) - now + len(target), "hint_steal"
        if target is mine:
            return -0.5, "hint_least_harm"
        if card.face is not SWAP:
            return len(target) * 0.8, "hint_split"
        colour = mine.top.face.family if mine else None
        if any(other.face.family == colour for other in hand):
            return 2 * len(target) - 0.3 * len(mine), "hint_swap_and_steal"
        gain, early = len(target) - len(mine), len(hand) > 1
        why = "hint_swap" if gain > 0 else "hint_swap_early" if early else "hint_least_harm"
        return 2 * gain + early * len(mine) * 0.5, why

    def worth(answer: tuple[Card, Target]) -> tuple[float, str]:
        """What a play gains, and how."""
        card, target = answer
        if isinstance(target, Card):
            return safe(len(mine) + 2, card) - now, "hint_capture"
        if isinstance(target, Zone):
            return at_a_pile(card, target)
        if card.face is SHIELD:
            at_risk = len(mine) - now
            return at_risk - 1, "hint_shield" if at_risk else "hint_least_harm"
        if card.face is SWEEP and game.table:
            return safe(len(mine) + len(game.table), game.table.top) - now, "hint_sweep"
        return -0.5, "hint_wait"

    answer = turn.best(lambda each: worth(each)[0])
    if turn.explaining:
        turn.because(answer, worth(answer)[1])
    return answer


def least_budget(game: ProteggiMostroPosition) -> float:
    return CROWD_BUDGET if game.players > 2 else 0
