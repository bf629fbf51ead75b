"""The sKattoMostro! deck, for a game that is played with it: `Info(deck=DECK, …)`."""

from app.rules.skattomostro.deck import (
    COPIES,
    DECK,
    FAMILIES,
    MONSTERS,
    VALUES,
    WHOLE_DECK,
    all_of,
    monster,
    monsters,
)

__all__ = [
    "COPIES", "DECK", "FAMILIES", "MONSTERS", "VALUES", "WHOLE_DECK", "all_of", "monster",
    "monsters",
]  # fmt: skip
