"""Bots choose an option from what a seat may know, and from nothing else."""

from app.rules.engine import Chance
from app.rules.engine.knowledge import Knowledge

LEVELS = ("random",)


def choose(level: str, knowledge: Knowledge, seed: str) -> int:
    """The index of the option that a bot of this level picks. `seed` is the bot's own."""
    if level not in LEVELS:
        raise ValueError(f"there is no bot level called {level}")
    return Chance(seed).choice(knowledge.choices)
