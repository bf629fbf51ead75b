"""Caccia al Ladro: lay every set, keep colours together, and with one thief hunt the other."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from app.bots.turn import Turn
from app.rules.engine import Card
from app.rules.skattomostro.caccia_al_ladro import CacciaAlLadro, Look, thieves
from app.rules.skattomostro.deck import MONSTER


def choose(turn: Turn[CacciaAlLadro]) -> Any:
    game = turn.game
    hand = game.hands[turn.seat]
    hunting = bool(thieves(hand))

    def promise(without: Iterable[Card]) -> int:
        """How near the Monsters that are kept come to triples."""
        kept = (card for card in hand if card not in without and card.face.kind == MONSTER)
        return sum(count * count for count in Counter(c.face.family for c in kept).values())

    def suspicion(rival: int) -> float:
        cards = game.hands[rival]
        known = [card for card in cards if turn.knows(card)]
        return 1 if thieves(known) else 0.3 * (len(known) < len(cards))

    def robbing(rival: int) -> float:
        return suspicion(rival) if hunting else -suspicion(rival) - 0.1 * len(game.hands[rival])

    def worth(answer: Any) -> float:
        if isinstance(answer, list):
            return 100 + len(answer[0])
        if isinstance(answer, Look):
            if hunting:
                return 50 + suspicion(answer.at)
            # A sKatto! blocks going out, but the exchange may break up a pair.
            return promise([]) - (2 if len(hand) > 4 else 0)
        return promise([answer])

    if turn.prompt == "show_thieves":
        return turn.any()
    if turn.prompt == "choose_to_rob":
        return turn.best(robbing)
    return turn.best(promise if turn.prompt.startswith("choose_") else worth)
