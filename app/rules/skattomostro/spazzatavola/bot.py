"""Spazzatavola: cash what is remembered, and otherwise turn a card that is not."""

from typing import Any

from app.rules.engine import Card, Face, Turn
from app.rules.skattomostro.deck import alike
from app.rules.skattomostro.spazzatavola.position import continues
from app.rules.skattomostro.spazzatavola.rules import STOP, Spazzatavola

COST = 0.45


def choose(turn: Turn[Spazzatavola]) -> Any:
    game = turn.game
    cards = [answer for answer in turn.answers if isinstance(answer, Card)]
    if not cards:
        return turn.any()
    known = [card for card in cards if turn.knows(card)]
    unknown = [card for card in cards if not turn.knows(card)]

    def group(face: Face) -> int:
        """How many remembered cards the better of its two series would take."""
        colour = sum(card.face.family == face.family for card in known)
        return max(colour, sum(card.face.value == face.value for card in known))

    def explore() -> Any:
        card = turn.best(lambda _: 0, unknown or cards)
        return turn.because(card, "hint_unseen" if unknown else "hint_equal")

    if game.state.pair:
        fitting = [card for card in known if continues(game.state.pair, card.face)]
        if fitting:
            return turn.because(fitting[0], "hint_continues")
        return (
            turn.because(explore(), "hint_free_try")
            if unknown
            else turn.because(None, "hint_collect")
        )
    if turned := [card.face for card in game.grid if card.shown]:
        partners = [card for card in known if alike(card.face, turned[0])]

        def series(card: Card) -> int:
            return sum(continues([turned[0], card.face], other.face) for other in partners)

        return turn.because(turn.best(series, partners), "hint_pairs") if partners else explore()
    largest = max((group(card.face) for card in known), default=0)
    if STOP in turn.answers and largest < 2 and (not unknown or len(cards) == 2):
        return turn.because(STOP, "hint_last_two" if unknown else "hint_all_differ")
    if largest >= 3 or (largest == 2 and not unknown):
        first = turn.best(lambda card: group(card.face), known)
        return turn.because(first, "hint_known_series", n=largest)
    return explore()
