"""The path, and how long and how high the race goes."""

from functools import cache

from app.rules.skattomostro.boards import Board, snake

TOP = 6
MOST_ROUNDS = 150


@cache
def name(square: int) -> str:
    return f"s{square}"


@cache
def path_of(short: bool) -> Board:
    length, width = (32, 4) if short else (56, 7)
    return snake([name(square) for square in range(length)], width)
