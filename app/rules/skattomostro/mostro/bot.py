"""Mostro!: keep a Monster for last, steer towards the longest colour, and hit the smallest hand."""

from typing import Any

from app.rules.engine import Card, Turn
from app.rules.skattomostro.deck import CATTURAMOSTRI, LADRODIRULLINI, MONSTER
from app.rules.skattomostro.mostro.rules import Mostro

COST = 0.3


def choose(turn: Turn[Mostro]) -> Any:
    game, hand = turn.game, turn.game.hands[turn.seat]
    families = [card.face.family for card in hand if card.face.kind == MONSTER]
    match turn.prompt:
        case "anything_to_say":
            return True
        case "choose_to_draw" | "choose_to_swap":
            return turn.best(lambda rival: -len(game.hands[rival]))
        case "choose_lock":
            return turn.best(families.count)
    smallest = min(len(game.hands[rival]) for rival in game.others(turn.seat))

    def urge(card: object) -> float:
        if not isinstance(card, Card):
            return -1
        if card.face.kind == MONSTER:
            return 1 + families.count(card.face.family) / 10
        if card.face is LADRODIRULLINI:
            return 1.5 * (len(hand) - 1 - smallest)
        if len(families) <= 1:
            return 3
        return 0 if card.face is CATTURAMOSTRI else 2 if smallest <= 2 else 0.5

    return turn.best(urge)
