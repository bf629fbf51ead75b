"""... ma chi ti conosce !?: a bot has tastes that people can learn, and knows nobody else's."""

from random import Random
from typing import Any

from app.rules.engine import Button, Turn, Zone
from app.rules.skattomostro.deck import ZOOM
from app.rules.skattomostro.ma_chi_ti_conosce.rules import WILL_GUESS, WILL_MISS, MaChiTiConosce

#: No search can find out a person's tastes.
HORIZON = 0


def choose(turn: Turn[MaChiTiConosce]) -> Any:
    game, question = turn.game, turn.game.state.question
    answers = [answer for answer in turn.answers if not isinstance(answer, Button)]
    if turn.prompt in ("tap_true", "tap_true_sample") and question and "typed" not in question:
        return Random(f"{turn.persona} {question['key']}").choice(answers)
    if turn.prompt == "bet_on":
        record = game.state.records[game.jobs[-1]]
        return WILL_GUESS if record >= (2 if game.form is ZOOM else 0) else WILL_MISS
    if turn.prompt == "give_prize":
        return turn.best(lambda pile: -average(pile))
    if turn.prompt in ("take_prizes", "take_winnings"):
        return turn.best(average)
    return turn.dice.choice(answers or turn.answers)


def average(pile: Zone) -> float:
    """Every prize was seen as it was won, so what is left in a pile is no secret."""
    return sum(card.face.value for card in pile) / len(pile)
