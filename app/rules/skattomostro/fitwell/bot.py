"""FitWell: hide any code, and try only rows that fit every clue so far."""

from typing import Any

from app.rules.engine import Turn
from app.rules.skattomostro.fitwell.clues import codes_that_fit
from app.rules.skattomostro.fitwell.rules import FitWell

COST = 0.8


def choose(turn: Turn[FitWell]) -> Any:
    if turn.prompt != "try_colour":
        return turn.any()
    draft = turn.game.draft
    codes = [code for code in codes_that_fit(turn.game.attempts) if code[: len(draft)] == draft]
    if not codes:
        return turn.any()
    colour = turn.dice.choice(codes)[len(draft)]
    return next(card for card in turn.answers if card.face.family == colour)
