"""Mostro!: keep a Monster for last, steer towards the longest colour, and hit the smallest hand."""

from typing import Any

from app.rules.engine import Card, Turn
from app.rules.skattomostro.deck import CATTURAMOSTRI, LADRODIRULLINI, MONSTER
from app.rules.skattomostro.mostro.rules import CALL, Mostro

COST = 0.3


def choose(turn: Turn[Mostro]) -> Any:
    game, hand = turn.game, turn.game.hands[turn.seat]
    if len(hand) == 1 and CALL in turn.answers:
        return turn.because(CALL, "hint_call")
    families = [card.face.family for card in hand if card.face.kind == MONSTER]
    match turn.prompt:
        case "choose_to_draw" | "choose_to_swap":
            return turn.because(turn.best(lambda rival: -len(game.hands[rival])), "hint_leader")
        case "choose_lock":
            lock = turn.best(families.count)
            return turn.because(lock, "hint_your_colour" if families else "hint_equal")
    smallest = min(len(game.hands[rival]) for rival in game.others(turn.seat))

    def urge(card: object) -> tuple[float, str]:
        """How much the bot likes an answer, and why."""
        if not isinstance(card, Card):
            return -1, "hint_no_swap"
        if card.face.kind == MONSTER:
            kin = families.count(card.face.family)
            return 1 + kin / 10, "hint_more_of_colour" if kin > 1 else "hint_one_fewer"
        if card.face is LADRODIRULLINI:
            gain = len(hand) - 1 - smallest
            return 1.5 * gain, "hint_swap" if gain > 0 else "hint_one_fewer"
        if len(families) <= 1:
            return 3, "hint_monster_last"
        if card.face is CATTURAMOSTRI:
            return 0, "hint_one_fewer"
        return (2, "hint_stop_leader") if smallest <= 2 else (0.5, "hint_one_fewer")

    answer = turn.best(lambda each: urge(each)[0])
    if turn.explaining:
        turn.because(answer, "hint_cancel" if game.state.penalty else urge(answer)[1])
    return answer
