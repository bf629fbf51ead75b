"""For a write that depends on what it has just read, such as a count against a limit."""

from collections.abc import Callable
from typing import TypeVar
from zlib import crc32

from sqlalchemy import BigInteger, Connection, bindparam, false, func, select

from app.rules.engine import Refusal
from app.store.database.prepared import Prepared
from app.store.database.schema import players
from app.store.database.writer import Writer

T = TypeVar("T")

_ADVISORY_LOCK = Prepared(select(func.pg_advisory_xact_lock(bindparam("key", type_=BigInteger))))
_EMPTY_WRITE = Prepared(players.update().where(false()).values(name=""))


def turn_of(player_id: str) -> str:
    """The subject for changes to a player, and for the limits on what one player may have."""
    return f"player {player_id}"


def take_turn(connection: Connection, subject: str) -> None:
    """Until this transaction ends, any process that asks for a turn at `subject` waits."""
    if connection.dialect.name == "postgresql":
        _ADVISORY_LOCK.run(connection, {"key": crc32(subject.encode())})
    else:
        # SQLite has one lock, which any write takes.
        _EMPTY_WRITE.run(connection, {})


async def in_turn(writer: Writer, subject: str, decide: Callable[[Connection], T]) -> T:
    """Read and write with nobody else at `subject`, and return the outcome once it is on disk.

    `decide` may raise a `Refusal`, but only before it writes: others share its transaction.
    """
    outcomes: list[T | Refusal] = []

    def statements(connection: Connection) -> None:
        take_turn(connection, subject)
        try:
            outcomes.append(decide(connection))
        except Refusal as refusal:
            outcomes.append(refusal)

    await writer.run(statements)
    # The writer runs a write again if another in its group fails.
    if isinstance(outcome := outcomes[-1], Refusal):
        raise outcome
    return outcome
