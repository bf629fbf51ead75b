"""The normal bot's choice, with the reason that decided it."""

from random import Random

from app.bots.styles import style_of
from app.rules.engine import Chance, Game, Text, Turn, say
from app.rules.engine.knowledge import Knowledge


class _ExplainedTurn(Turn[Game]):
    explaining = True


def advise(knowledge: Knowledge, seed: str, persona: str = "") -> tuple[int, Text]:
    """An option's index, and why. A style that gives no reason gets `hint_plain`."""
    if len(knowledge.choices) == 1:
        return knowledge.choices[0], say("hint_only_move")
    turn = _ExplainedTurn(knowledge.imagine(Chance(seed)), knowledge.seat, Random(seed), persona)
    index = turn.index_of(style_of(knowledge.rules).choose(turn))
    return index, turn.reason or say("hint_plain")
