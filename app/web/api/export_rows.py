"""Matches and moves as flat rows. docs/records.md describes the columns."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, tzinfo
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
_FOR_SPREADSHEETS = ("counted", "started_local", "finished_local")
SEAT_COLUMNS = (
    "match",
    *_OF_MATCH,
    "seat",
    "player",
    "name",
    *_OF_SEAT,
    *_FLAGS,
    *_FOR_SPREADSHEETS,
    "tournament",
)

#: A spreadsheet that expects the other delimiter starts a new cell inside the name.
_BEFORE_A_FORMULA = re.compile(r"""(?:^|(?<=[,;]))(?=[\s"]*[-=+@－＝＋＠])""")

_of_match, _flags = attrgetter(*_OF_MATCH), attrgetter(*_FLAGS)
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
    at_local: str = ""


def seat_rows(matches: Iterable[MatchRecord], zone: tzinfo = UTC) -> Iterator[list[object]]:
    for match in matches:
        shared = cells(_of_match(match))
        counted = match.counted
        times = local_time(match.started_at, zone), local_time(match.finished_at, zone)
        for seat in match.players:
            last = "true" if counted and not seat.unopened else "false", *times, match.tournament
            who = seat.seat, seat.id, never_a_formula(seat.name)
            # Counting the first places must not count a match that had none.
            place = seat.bot, seat.turn_order, seat.team, seat.rank if counted else None, seat.score
            flags = ["true" if flag else "false" for flag in _flags(seat)]
            yield [match.id, *shared, *who, *place, *flags, *last]


def event_rows(match: MatchRecord, move: Json, zone: tzinfo = UTC) -> Iterator[EventRow]:
    """From a move as `describe_move` gives it."""
    of_move = {name: move[name] for name in ("seq", "at", "kind", "seat", "option", "stand_in")}
    of_move["at_local"] = local_time(move["at"], zone)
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


def local_time(moment: datetime, zone: tzinfo) -> str:
    """With no T and no offset, which is how a spreadsheet in any language recognises a time."""
    return moment.astimezone(zone).isoformat(" ", "seconds")[:19]


def never_a_formula(name: str) -> str:
    return _BEFORE_A_FORMULA.sub("'", name)


def cells(values: object) -> list[object]:
    """For CSV, in which times, truth values, lists and objects are written as in JSON."""
    return [
        json.encode(value).decode() if type(value) in _WRITTEN_AS_JSON else value
        for value in to_builtins(values)
    ]
