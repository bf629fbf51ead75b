"""... ma chi ti conosce !?: a bot has tastes that people can learn, and knows nobody else's."""

from random import Random
from typing import Any

from app.rules.engine import Button, Turn, Zone
from app.rules.skattomostro.deck import ZOOM
from app.rules.skattomostro.ma_chi_ti_conosce.rules import WILL_GUESS, WILL_MISS, MaChiTiConosce

#: No search can find out a person's tastes.
HORIZON = 0
#: Where the bot draws lots, a hint says that a person can do better.
BY_LOT = {
    "tap_true": "hint_only_you_know",
    "write_three": "hint_only_you_know",
    "guess_answer": "hint_just_a_guess",
}


def choose(turn: Turn[MaChiTiConosce]) -> Any:
    question = turn.game.state.question
    answers = [answer for answer in turn.answers if not isinstance(answer, Button)]
    if turn.prompt in ("tap_true", "tap_true_sample") and question and "typed" not in question:
        taste = Random(f"{turn.persona} {question['key']}").choice(answers)
        return turn.because(taste, "hint_only_you_know")
    if turn.prompt == "bet_on":
        return bet(turn)
    if turn.prompt == "give_prize":
        return turn.weigh(lambda pile: {"hint_poorest_pile": -average(pile)})
    if turn.prompt in ("take_prizes", "take_winnings"):
        return turn.weigh(lambda pile: {"hint_richest_pile": average(pile)})
    return turn.because(
        turn.dice.choice(answers or turn.answers), BY_LOT.get(turn.prompt, "hint_equal")
    )


def bet(turn: Turn[MaChiTiConosce]) -> int:
    game = turn.game
    record = game.state.records[game.jobs[-1]]
    if record < 0:
        return turn.because(WILL_MISS, "hint_often_wrong")
    if game.form is ZOOM and record < 2:
        return turn.because(WILL_MISS, "hint_three_answers")
    return turn.because(WILL_GUESS, "hint_often_right" if record else "hint_two_answers")


def average(pile: Zone) -> float:
    """Every prize was seen as it was won, so what is left in a pile is no secret."""
    return sum(card.face.value for card in pile) / len(pile)
