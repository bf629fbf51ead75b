"""What a page of a table's log holds of one player's, and what it becomes without them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from msgspec import DecodeError, json
from msgspec.structs import replace

from app.rules.engine.records import decode_move, encode
from app.rules.engine.text import private_arguments
from app.store.players.forgetting import NOBODY, Bookmark
from app.store.tables.entries import AMENDMENT, MOVE, OPENING, SEATING, StoredEntry
from app.tables.model.chat import Remark
from app.tables.model.facts import Amendment, Fact, as_fact
from app.tables.model.lent_seats import loans_without
from app.tables.model.names import successor_to
from app.tables.model.seating import Occupant, Seating

ERASED_REMARK = "…"

#: Each name costs a search of every line, and someone may have renamed themselves without end.
_MOST_NAMES = 20


def scrubbed(id: str, bookmark: Bookmark, page: Sequence[StoredEntry]) -> list[StoredEntry]:
    """The entries that change when this player is erased. `bookmark` follows the page."""
    facts = list(_facts(page))
    bookmark.names = list(dict.fromkeys([*bookmark.names, *names_of(id, page)]))[:_MOST_NAMES]
    censor = _Censor(bookmark.names, [line for lines in typed_by(id, page) for line in lines])
    opened = {entry.number - 1 for entry in page if entry.kind == OPENING}
    changed = []
    for entry, fact in facts:
        new: Fact = fact
        if type(fact) is Seating:
            bookmark.in_match = entry.number in opened
            new = _without(id, fact, bookmark.in_match)
        elif type(fact) is Amendment:
            new = replace(fact, seating=_without(id, fact.seating, bookmark.in_match))
        elif type(fact) is Remark and fact.player == id:
            new = Remark(None, NOBODY, ERASED_REMARK, None)
        elif type(fact) is Remark and fact.text:
            new = replace(fact, text=censor.unnamed(fact.text))
        if new != fact:
            changed.append(replace(entry, body=encode(new)))
    for entry in page:
        with suppress(DecodeError):
            if entry.kind == MOVE and (censored := censor.move(entry)) != entry:
                changed.append(censored)
    return changed


def names_of(id: str, page: Sequence[StoredEntry]) -> Iterator[str]:
    """Those under which the player is stored there."""
    for _, fact in _facts(page):
        if type(fact) is Remark and fact.player == id:
            yield fact.name
        elif type(seating := fact.seating if type(fact) is Amendment else fact) is Seating:
            yield from (who.name for who in seating.occupants if who.player == id)
            yield from (loan.name for loan in seating.loans if loan.player == id)


def said_by(id: str, page: Sequence[StoredEntry]) -> Iterator[str | None]:
    for _, fact in _facts(page):
        if type(fact) is Remark and fact.player == id:
            yield fact.text or fact.reaction


def typed_by(id: str, page: Sequence[StoredEntry]) -> Iterator[list[str]]:
    seat = None
    for entry in page:
        with suppress(DecodeError):
            if entry.kind == MOVE:
                move = decode_move(entry.body)
                if move.text and move.seat == seat:
                    yield move.text
            elif entry.kind == SEATING:
                seat = json.decode(entry.body, type=Seating).seat_of(id)
            elif entry.kind == AMENDMENT:
                # A lent seat's lines are its borrower's too.
                seat = json.decode(entry.body, type=Amendment).seating.seat_for(id)


def _facts(page: Sequence[StoredEntry]) -> Iterator[tuple[StoredEntry, Fact]]:
    for entry in page:
        # A damaged entry must not keep the others from being erased.
        with suppress(DecodeError):
            if entry.kind != MOVE:
                yield entry, as_fact(entry)


def _without(id: str, seating: Seating, in_match: bool) -> Seating:
    """A bot holds their cards, so that the others can finish."""

    def successor(who: Occupant | None) -> Occupant | None:
        if who and who.player == id:
            return successor_to(who, seating) if in_match else None
        return replace(who, guardian=None) if who and who.guardian == id else who

    wins = {key: count for key, count in seating.wins.items() if key != id}
    removed = tuple(each for each in seating.removed if each != id)
    left = replace(seating, seats=tuple(map(successor, seating.seats)), wins=wins, removed=removed)
    left = replace(left, loans=loans_without(id, left.loans))
    if (orders := left.tournament) and id in orders.aliases:
        aliases = {player: name for player, name in orders.aliases.items() if player != id}
        left = replace(left, tournament=replace(orders, aliases=aliases))
    return left.hosted() if seating.host == id else left


class _Censor:
    """Takes someone's typed lines out of a table's moves, and their name out of the others'."""

    def __init__(self, names: Sequence[str], lines: list[str]) -> None:
        self._names = [re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.I) for name in names]
        # Numbered, since the lines of one answer must still differ when a match resumes.
        self._lines = {line: f"[{number}]" for number, line in enumerate(lines, 1)}

    def unnamed(self, text: str) -> str:
        for name in self._names:
            text = name.sub(NOBODY, text)
        return text

    def move(self, entry: StoredEntry) -> StoredEntry:
        move = decode_move(entry.body)
        move.text = move.text and [self._line(line) for line in move.text]
        events, savepoint = map(self._json, (entry.events, entry.savepoint))
        return replace(entry, body=encode(move), events=events, savepoint=savepoint)

    def _line(self, line: str) -> str:
        return self._lines.get(line) or self.unnamed(line)

    def _json(self, stored: bytes | None) -> bytes | None:
        if not stored or not (b'"typed' in stored or b'"private":[' in stored):
            return stored
        return encode(self._within(json.decode(stored), typed=False))

    def _within(self, value: Any, typed: bool) -> Any:
        if isinstance(value, dict):
            private = private_arguments(value)
            return {key: self._within(it, key in private) for key, it in value.items()}
        if isinstance(value, list):
            return [self._within(it, typed) for it in value]
        return self._line(value) if typed and isinstance(value, str) else value
