"""How a match ended, and why."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from app.rules.engine.text import Text, as_text


class Line(Struct, omit_defaults=True):
    """One line of the score sheet, with a value for each seat. None leaves a blank."""

    label: Text
    values: list[int | str | None]
    art: str = ""


class Result(Struct, omit_defaults=True):
    winners: list[int]
    scores: list[int]
    #: 1 is best, and equals share a rank.
    ranks: list[int]
    reason: Text
    sheet: list[Line]
    #: What the scores count, such as points or cards left.
    unit: Text
    #: Whether everyone was on one side, so that winning together is no draw.
    cooperative: bool = False


class GameOver(Exception):  # noqa: N818 - control flow, not a fault
    """Unwinds a step from however deep the match was decided."""

    def __init__(self, result: Result) -> None:
        self.result = result


def line(label: str | Text, values: Sequence[int | str | None], art: str = "") -> Line:
    return Line(as_text(label), [str(it) if isinstance(it, str) else it for it in values], art)


def sheet_totals(sheet: Sequence[Line]) -> list[int]:
    """Each seat's sum, down a sheet of numbers."""
    columns = zip(*(part.values for part in sheet), strict=True)
    return [sum(int(value or 0) for value in column) for column in columns]


def best(standing: Sequence[Any]) -> list[int]:
    """The seats that share the highest standing."""
    highest = max(standing)
    return [seat for seat, value in enumerate(standing) if value == highest]


def sole_best(standing: Sequence[Any]) -> int | None:
    """The seat with the highest standing, or None if several share it."""
    seats = best(standing)
    return seats[0] if len(seats) == 1 else None
