"""Caccia al Ladro: lay every set, keep colours together, and with one thief hunt the other."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from app.rules.engine import Card, Turn
from app.rules.skattomostro.caccia_al_ladro.position import thieves
from app.rules.skattomostro.caccia_al_ladro.rules import CacciaAlLadro, Look
from app.rules.skattomostro.deck import MONSTER

COST = 0.7
#: Few moves matter here, so the usual share of slips would leave it no better than chance.
EASY_SLIPS = 0.15


def choose(turn: Turn[CacciaAlLadro]) -> Any:
    game = turn.game
    hand = game.hands[turn.seat]
    hunting = bool(thieves(hand))
    # How many cards the other thief could be.
    places = max(1, len(game.deck) + sum(map(len, game.hands)) - len(hand))

    def promise(without: Iterable[Card]) -> int:
        """How near the Monsters that are kept come to triples."""
        kept = (card for card in hand if card not in without and card.face.kind == MONSTER)
        return sum(count * count for count in Counter(c.face.family for c in kept).values())

    def robbing(rival: int) -> float:
        """An exchange brings both thieves to the larger hand more often than to the smaller."""
        cards = game.hands[rival]
        known = [card for card in cards if turn.knows(card)]
        suspicion = 1 if thieves(known) else (len(cards) - len(known)) / places
        if not hunting:
            return -suspicion / len(cards)
        takes, gives = 1 / len(cards), 1 / (len(hand) + (turn.prompt == "choose_to_rob"))
        wins, loses = takes * (1 - 2 * gives), (1 - takes) * gives
        return suspicion * (wins - loses) + (1 - suspicion) * gives * 0.1

    def worth(answer: Any) -> float:
        if isinstance(answer, list):
            return 100 + len(answer[0])
        if isinstance(answer, Look):
            # With no thief, a sKatto! only blocks going out, so it goes at once.
            return promise([]) + (100 * robbing(answer.at) - 2 if hunting else 0)
        return promise([answer])

    def why_rob(rival: int) -> str:
        if not hunting:
            return "hint_avoid_thief"
        return "hint_has_thief" if thieves(filter(turn.knows, game.hands[rival])) else "hint_hunt"

    if turn.prompt == "show_thieves":
        return turn.any()
    if turn.prompt == "choose_to_rob":
        rival = turn.best(robbing)
        return turn.because(rival, why_rob(rival), rival=rival)
    if turn.prompt.startswith("choose_"):
        return turn.because(turn.best(promise), "hint_close")
    answer = turn.best(worth)
    if not turn.explaining:
        return answer
    if isinstance(answer, list):
        return turn.because(answer, "hint_win" if len(answer[0]) == len(hand) else "hint_triple")
    if isinstance(answer, Look):
        reason = why_rob(answer.at) if hunting else "hint_use_skatto"
        return turn.because(answer, reason, rival=answer.at)
    family = answer.face.family
    is_alone = sum(card.face.family == family for card in hand) == 1
    return turn.because(answer, "hint_only_one" if is_alone else "hint_fewest", family=family)
