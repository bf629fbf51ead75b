"""A finished match's moves as one compressed entry, which takes the place of its last move.

Every byte of each move and its events is kept. Of the savepoints only the first is, from
which the rules could play the match again: nothing resumes a finished one.
"""

import zlib
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from operator import attrgetter

from msgspec import MsgspecError, Struct, json, msgpack

from app.store.tables.entries import MOVE, PACK, StoredEntry

#: lzma would save a sixth more, but some builds of Python lack it.
#: zlib's highest level would save 4% more, for nearly twice the CPU.
_LEVEL = 7


class Label(Struct):
    """A pack's `body`: what can be known of it without opening it."""

    #: The number of its first move.
    first: int
    #: Whether anyone typed an answer. Only then can erasing have to change it.
    typed: bool


class _Moves(Struct, array_like=True):
    """A pack's `events`. Like is stored with like, and numbers as steps, to compress well."""

    numbers: list[int]
    times: list[int]
    bodies: list[bytes]
    events: list[bytes | None]
    first_savepoint: bytes | None


class DamagedPackError(Exception):
    pass


_decode = msgpack.Decoder(_Moves).decode


def pack(moves: Sequence[StoredEntry]) -> StoredEntry:
    """The entry that stands for all of a match's moves."""
    columns = _Moves(
        _steps(move.number for move in moves),
        _steps(move.at for move in moves),
        [move.body for move in moves],
        [move.events for move in moves],
        moves[0].savepoint,
    )
    label, last = Label(moves[0].number, any(map(is_typed, moves))), moves[-1]
    compressed = zlib.compress(msgpack.encode(columns), _LEVEL)
    return StoredEntry(last.number, PACK, last.at, json.encode(label), compressed, None)


def moves_in(packed: StoredEntry) -> list[StoredEntry]:
    try:
        moves = _decode(zlib.decompress(packed.events or b""))
    except (zlib.error, MsgspecError) as error:
        raise DamagedPackError(f"entry {packed.number} cannot be unpacked") from error
    columns = accumulate(moves.numbers), accumulate(moves.times), moves.bodies, moves.events
    entries = [
        StoredEntry(number, MOVE, at, body, events, None)
        for number, at, body, events in zip(*columns, strict=True)
    ]
    entries[0].savepoint = moves.first_savepoint
    return entries


def unpacked(entries: Sequence[StoredEntry]) -> Sequence[StoredEntry]:
    """A stretch of a log as it was before packing. A damaged pack stays as it is."""
    for packed in [entry for entry in entries if entry.kind == PACK]:
        try:
            moves = moves_in(packed)
        except DamagedPackError:
            continue
        # A node that was cut off for long may have written under a number that packing freed.
        taken = {move.number for move in moves}
        others = (entry for entry in entries if entry.number not in taken)
        entries = sorted([*others, *moves], key=attrgetter("number"))
    return entries


def is_typed(entry: StoredEntry) -> bool:
    """Whether a move, or any move in a pack, has a typed answer."""
    return (b'"typed":true' if entry.kind == PACK else b'"text"') in entry.body


def _steps(values: Iterable[int]) -> list[int]:
    return [after - before for before, after in pairwise([0, *values])]
