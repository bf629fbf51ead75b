"""Players who drop out of a match and watch the rest. `out` lists them, first out first."""

from collections.abc import Iterator

from app.rules.engine import Game, Piece, badge, mark


def still_in(game: Game, out: list[int], seat: int) -> list[int]:
    """The players who remain, clockwise from this seat."""
    return [other for other in game.around(seat) if other not in out]


def next_in(game: Game, out: list[int], seat: int) -> int:
    """The first player who remains after this seat."""
    return still_in(game, out, game.after(seat))[0]


def eliminate(game: Game, out: list[int], seat: int) -> None:
    out.append(seat)
    game.shout("eliminated", seat=seat)


def out_signs(out: list[int]) -> Iterator[Piece]:
    for seat in out:
        yield mark(seat, "out")
        yield badge(f"out{seat}", seat, "out")
