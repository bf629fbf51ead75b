"""Amigos: take any triple, keep cards of one colour together, and leave no pair for a rival."""

from typing import Any

from app.rules.engine import Card, Turn
from app.rules.skattomostro.amigos.rules import Amigos
from app.rules.skattomostro.shared import one_colour

COST = 0.55


def choose(turn: Turn[Amigos]) -> Any:
    game = turn.game
    hand = game.hands[turn.seat]
    partners = [game.hands[seat] for seat in game.side_of(turn.seat) if seat != turn.seat]
    partner_colours = {card.face.family for cards in partners for card in cards if turn.knows(card)}

    def friends(card: Card) -> int:
        return sum(other is not card and other.face.family == card.face.family for other in hand)

    def keeping(way: tuple[Card, Card]) -> int:
        kept = way[0]
        return friends(kept) + len(game.group_by_colour(kept.face) or ())

    def playing(answer: Card | tuple[Card, ...]) -> float:
        if not isinstance(answer, Card):
            # A triple held in the hand is safe for a turn; one that needs the table is not.
            return 9 if answer[0].zone is not hand else 3
        group = game.group_for(answer.face)
        if not group:
            return -0.4 * friends(answer)
        by_colour = one_colour([*group, answer])
        if len(group) == 2:
            return 10 if by_colour or not game.deck else 4
        helps_partner = by_colour and answer.face.family in partner_colours
        return (-1.5 if by_colour else -0.8) + helps_partner - 0.4 * friends(answer)

    return turn.best(keeping if turn.prompt == "choose_for_hand" else playing)
