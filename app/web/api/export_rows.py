"""Matches and moves as flat rows. docs/records.md describes the columns."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from operator import attrgetter

from msgspec import Struct, json, to_builtins

from app.rules.engine import Json
from app.store.records.matches import MatchRecord

_OF_MATCH = (
    "game", "options", "rules_version", "started_at", "finished_at", "ending", "moves", "rated",
    "voided",
)  # fmt: skip
_OF_SEAT = ("bot", "turn_order", "team", "rank", "score")
_FLAGS = ("won", "taken_over", "hinted", "resigned")
SEAT_COLUMNS = ("match", *_OF_MATCH, "seat", "player", "name", *_OF_SEAT, *_FLAGS)

#: A spreadsheet that expects the other delimiter starts a new cell inside the name.
_BEFORE_A_FORMULA = re.compile(r"""(?:^|(?<=[,;]))(?=[\s"]*[-=+@－＝＋＠])""")

_of_match, _of_seat, _flags = (attrgetter(*names) for names in (_OF_MATCH, _OF_SEAT, _FLAGS))
_WRITTEN_AS_JSON = (bool, dict, list, tuple)


class EventRow(Struct, gc=False):
    match: str
    game: str
    seq: int
    at: datetime
    kind: str
    seat: int | None
    option: str | None
    stand_in: bool
    event: int
    type: str
    source: str | None
    target: str | None
    card: str | None
    face: str | None
    seen_by: list[int] | None
    faces: list[str] | None
    text: str | None
    detail: Json


def seat_rows(matches: Iterable[MatchRecord]) -> Iterator[list[object]]:
    for match in matches:
        shared = cells(_of_match(match))
        for seat in match.players:
            name = _BEFORE_A_FORMULA.sub("'", seat.name)
            flags = ["true" if flag else "false" for flag in _flags(seat)]
            yield [match.id, *shared, seat.seat, seat.id, name, *_of_seat(seat), *flags]


def event_rows(match: MatchRecord, move: Json) -> Iterator[EventRow]:
    """From a move as `describe_move` gives it."""
    of_move = {name: move[name] for name in ("seq", "at", "kind", "seat", "option", "stand_in")}
    for index, event in enumerate(move["events"]):
        detail = dict(event)
        card = detail.get("card", {})
        yield EventRow(
            match.id,
            match.game,
            **of_move,
            event=index,
            type=detail.pop("type"),
            source=detail.pop("source", None),
            target=detail.pop("target", None) or detail.pop("zone", None),
            card=card.get("id"),
            face=card.get("face"),
            seen_by=card.get("seen_by", detail.get("audience")),
            faces=[each["face"] for each in detail["cards"]] if "cards" in detail else None,
            text=detail.get("text", {}).get("key"),
            detail=detail,
        )


def cells(values: object) -> list[object]:
    """For CSV, in which times, truth values, lists and objects are written as in JSON."""
    return [
        json.encode(value).decode() if type(value) in _WRITTEN_AS_JSON else value
        for value in to_builtins(values)
    ]
