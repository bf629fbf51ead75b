"""Caccia al Ladro, played well: keep the colours of which most cards are still to come.

Luck drowns what playouts could add: the search lost more matches here than it won.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from app.rules.engine import Card, Turn
from app.rules.skattomostro.caccia_al_ladro import bot
from app.rules.skattomostro.caccia_al_ladro.rules import CacciaAlLadro
from app.rules.skattomostro.deck import MONSTER, VALUES

#: By the cards of a colour that are kept: their worth, and what each one still to come adds.
KEPT = {1: (0, 0.5), 2: (5, 1.8)}
A_TRIPLE = 20


def choose(turn: Turn[CacciaAlLadro]) -> Any:
    """As the normal bot, but for the choice of the Monsters that go."""
    usual, hand = bot.choose(turn), turn.game.hands[turn.seat]
    others = (card for zone in turn.game.all_zones if zone is not turn.game.deck for card in zone)
    seen = Counter(card.face.family for card in others if turn.knows(card))

    def promise(without: Iterable[Card]) -> float:
        kept = (card for card in hand if card not in without and card.face.kind == MONSTER)
        total = 0.0
        for family, count in Counter(card.face.family for card in kept).items():
            worth, each = KEPT.get(count, (A_TRIPLE, 0))
            total += worth + each * (len(VALUES) - seen[family])
        return total

    if turn.prompt in ("choose_closing", "choose_four"):
        return turn.best(promise)
    if isinstance(usual, Card):
        monsters = [answer for answer in turn.answers if isinstance(answer, Card)]
        return turn.best(lambda card: promise([card]), monsters)
    return usual
