"""FitWell: hide any code, and try only rows that fit every clue so far."""

from typing import Any

from app.rules.engine import Turn
from app.rules.skattomostro.fitwell.clues import codes_that_fit
from app.rules.skattomostro.fitwell.rules import FitWell

COST = 0.8


def choose(turn: Turn[FitWell]) -> Any:
    if turn.prompt != "try_colour":
        return turn.because(turn.any(), "hint_any_code")
    attempts, draft = turn.game.attempts, turn.game.draft
    possible = codes_that_fit(attempts)
    codes = [code for code in possible if code[: len(draft)] == draft]
    if not codes:
        return turn.because(turn.any(), "hint_ruled_out")
    colour = turn.dice.choice(codes)[len(draft)]
    card = next(card for card in turn.answers if card.face.family == colour)
    return turn.because(card, "hint_fits_clues" if attempts else "hint_no_clues", n=len(possible))
