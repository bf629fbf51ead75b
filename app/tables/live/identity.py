"""Renaming and erasing a player, in the store and at every table where they have sat."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from msgspec import json
from msgspec.structs import replace

from app.rules.engine import Json
from app.rules.engine.records import decode_move, encode
from app.rules.engine.text import private_arguments
from app.store import Store
from app.store.players.accounts import NOBODY, Player, Status
from app.store.tables.log import MOVE, OPENING, StoredEntry
from app.tables.live.cache import TableCache
from app.tables.model.chat import Remark
from app.tables.model.facts import Amendment, Fact, as_fact
from app.tables.model.seating import Occupant, Seating
from app.tables.model.settings import HELPER

ERASED_REMARK = "…"


async def rename(store: Store, id: str, name: str) -> Player:
    player = await store.players.rename(id, name)
    await store.mentions.rewrite(await store.mentions.tables_of(id), partial(_renamed, player))
    return player


async def erase(store: Store, id: str) -> None:
    """With the children who have no other way in. The tokens go last, so it can be tried again."""
    for child in await store.players.children_of(id):
        if not any(way.kind in ("device", "recovery") for way in await store.devices.of(child.id)):
            await erase(store, child.id)
    await store.mentions.rewrite(await store.mentions.tables_of(id), partial(_erased, id))
    await store.players.erase(id)


async def follow(store: Store, cache: TableCache, player: Player, status: Status) -> None:
    """Bring the tables in memory up to date with a player who has changed."""
    erased = status == "erased"
    for table in list(cache.live.values()):
        mentions: list[Occupant | Remark] = [*table.seating.occupants, *table.state.chat]
        if any(it.player == player.id and (erased or it.name != player.name) for it in mentions):
            # It may have stored the old name again since its log was rewritten.
            edit = partial(_erased, player.id) if erased else partial(_renamed, player)
            await store.mentions.rewrite([table.id], edit)
            table.reload()


async def words_of(store: Store, id: str) -> Json:
    """All that a player has said in chat, and typed as answers."""
    chat: list[str | None] = []
    typed: list[list[str]] = []
    for table_id in await store.mentions.tables_of(id):
        entries = await store.mentions.entries(table_id)
        remarks = (fact for _, fact in _facts(entries) if type(fact) is Remark)
        chat += [remark.text or remark.reaction for remark in remarks if remark.player == id]
        typed += _typed_by(id, entries)
    return {"chat": chat, "typed": typed}


def _facts(entries: Sequence[StoredEntry]) -> list[tuple[StoredEntry, Fact]]:
    return [(entry, as_fact(entry)) for entry in entries if entry.kind != MOVE]


def _typed_by(id: str, entries: Sequence[StoredEntry]) -> Iterator[list[str]]:
    seat = None
    for entry in entries:
        if entry.kind == MOVE:
            move = decode_move(entry.body)
            if move.text and move.seat == seat:
                yield move.text
        elif type(fact := as_fact(entry)) is Seating:
            seat = fact.seat_of(id)


def _renamed(player: Player, entries: Sequence[StoredEntry]) -> Iterator[StoredEntry]:
    def renamed(seating: Seating) -> Seating:
        seats = tuple(
            replace(who, name=player.name) if who and who.player == player.id else who
            for who in seating.seats
        )
        return replace(seating, seats=seats)

    for entry, fact in _facts(entries):
        new: Fact = fact
        if type(fact) is Seating:
            new = renamed(fact)
        elif type(fact) is Amendment:
            new = Amendment(renamed(fact.seating))
        elif type(fact) is Remark and fact.player == player.id:
            new = replace(fact, name=player.name)
        if new != fact:
            yield replace(entry, body=encode(new))


def _erased(id: str, entries: Sequence[StoredEntry]) -> Iterator[StoredEntry]:
    facts = _facts(entries)
    seatings = [fact for _, fact in facts if type(fact) is Seating]
    names = {who.name for seating in seatings for who in seating.occupants if who.player == id}
    censor = _Censor(names, [line for lines in _typed_by(id, entries) for line in lines])
    opened = {entry.number - 1 for entry in entries if entry.kind == OPENING}
    in_match = False
    for entry, fact in facts:
        new: Fact = fact
        if type(fact) is Seating:
            in_match = entry.number in opened
            new = _without(id, fact, in_match)
        elif type(fact) is Amendment:
            new = Amendment(_without(id, fact.seating, in_match))
        elif type(fact) is Remark and fact.player == id:
            new = Remark(None, NOBODY, ERASED_REMARK, None)
        elif type(fact) is Remark and fact.text:
            new = replace(fact, text=censor.unnamed(fact.text))
        if new != fact:
            yield replace(entry, body=encode(new))
    for entry in entries:
        if entry.events and (censored := censor.move(entry)) != entry:
            yield censored


def _without(id: str, seating: Seating, in_match: bool) -> Seating:
    """A nameless bot holds their cards, so that the others can finish."""

    def successor(who: Occupant | None) -> Occupant | None:
        if who and who.player == id:
            return Occupant(NOBODY, who.avatar, bot=HELPER) if in_match else None
        return replace(who, guardian=None) if who and who.guardian == id else who

    wins = {key: count for key, count in seating.wins.items() if key != id}
    return replace(seating, seats=tuple(map(successor, seating.seats)), wins=wins).hosted()


class _Censor:
    """Takes someone's typed lines out of a table's moves, and their name out of the others'."""

    def __init__(self, names: set[str], lines: list[str]) -> None:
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
