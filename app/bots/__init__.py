"""Bots choose an option from what a seat may know, and from nothing else."""

from random import Random

from app.bots.search import Budget, best_option
from app.bots.styles import EASY_FORGETS, EASY_SLIPS, style_of
from app.rules.engine import Chance, Game
from app.rules.engine.knowledge import Knowledge
from app.rules.engine.turn import Turn

__all__ = ["EASY_FORGETS", "EASY_SLIPS", "LEVELS", "Budget", "Knowledge", "choose"]

LEVELS = ("random", "easy", "normal", "hard")


def choose(
    level: str, knowledge: Knowledge, seed: str, persona: str = "", budget: Budget | None = None
) -> int:
    """The index of the option that a bot of this level picks. `seed` is the bot's own.

    `persona` is the bot's name, from which its tastes follow in games that ask about them.
    `budget` is for the hard bot, which has a full one unless told.
    """
    if level not in LEVELS:
        raise ValueError(f"there is no bot level called {level}")
    chance, dice = Chance(seed), Random(seed)
    style, is_easy = style_of(knowledge.rules), level == "easy"
    slips = is_easy and dice.random() < style.easy_slips
    if level == "random" or slips or len(knowledge.choices) == 1:
        return chance.choice(knowledge.choices)
    if level == "hard" and not style.choose_hard:
        return best_option(knowledge, seed, persona, budget or Budget())
    forgets = (lambda _: dice.random() < style.easy_forgets) if is_easy else None
    turn: Turn[Game] = Turn(knowledge.imagine(chance, forgets), knowledge.seat, dice, persona)
    chooser = {"easy": style.choose_easy, "hard": style.choose_hard}.get(level) or style.choose
    return turn.index_of(chooser(turn))
