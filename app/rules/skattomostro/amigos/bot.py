"""Amigos: take any triple, keep cards of one colour together, and leave no pair for a rival."""

from typing import Any

from app.rules.engine import Card, Turn, Zone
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

    if turn.prompt == "choose_for_hand":
        way = turn.best(keeping)
        return turn.because(way, "hint_keep_colour" if keeping(way) else "hint_equal")
    answer = turn.best(playing)
    if not turn.explaining:
        return answer
    if all(playing(other) == playing(answer) < 3 for other in turn.answers):
        return turn.because(answer, "hint_equal")
    if not isinstance(answer, Card):
        return turn.because(answer, "hint_wins_three")
    return turn.because(answer, reason_for(game, hand, answer, partner_colours))


def reason_for(game: Amigos, hand: Zone, card: Card, partner_colours: set[str]) -> str:
    """What made this the best card, by the same cases as the choice."""
    group = game.group_for(card.face)
    if not group:
        others_pair = any(game.group_for(other.face) for other in hand)
        return "hint_no_pair" if others_pair else "hint_keep_friends"
    by_colour = one_colour([*group, card])
    if len(group) == 2:
        return "hint_wins_three" if by_colour or not game.deck else "hint_wins_one"
    if not by_colour:
        return "hint_number_pair"
    return "hint_partner" if card.face.family in partner_colours else "hint_keep_friends"
