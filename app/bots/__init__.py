"""Bots choose an option from what a seat may know, and from nothing else."""

from random import Random

from app.bots.search import Budget, best_option
from app.bots.styles import style_of
from app.rules.engine import Chance, Game
from app.rules.engine.knowledge import Knowledge
from app.rules.engine.turn import Turn

LEVELS = ("random", "easy", "normal", "hard")

#: How often the easy bot forgets a card that it has seen, and plays without thinking.
EASY_FORGETS = 0.8
EASY_SLIPS = 0.4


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
    slips = level == "easy" and dice.random() < EASY_SLIPS
    if level == "random" or slips or len(knowledge.choices) == 1:
        return chance.choice(knowledge.choices)
    if level == "hard":
        return best_option(knowledge, seed, persona, budget or Budget())
    forgets = (lambda _: dice.random() < EASY_FORGETS) if level == "easy" else None
    turn: Turn[Game] = Turn(knowledge.imagine(chance, forgets), knowledge.seat, dice, persona)
    return turn.index_of(style_of(knowledge.rules).choose(turn))
