"""What the nodes on one PostgreSQL database share besides the logs: who is connected where."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence

from msgspec import Struct
from sqlalchemy import BigInteger, Connection, Engine, any_, bindparam, cast, func, select, text
from sqlalchemy.dialects.postgresql import ARRAY, insert

from app.store.database.connections import read
from app.store.database.notices import COMPANY, Listener, notify
from app.store.database.prepared import Prepared
from app.store.database.schema import nodes, presence
from app.store.database.stalls import end_stalled_sessions
from app.store.database.stamps import now
from app.store.database.writer import Done, PendingWrite, Writer
from app.store.tables.log import StoredEntry

#: A node that has not renewed its row for this long no longer counts.
LEASE_SECONDS = 8
#: Its rows stay much longer, so that after a stall it need only renew.
_KEPT_SECONDS = 3600

#: By the database's clock, so that the nodes' own need not agree.
_NOW = cast(func.extract("epoch", func.clock_timestamp()) * 1000, BigInteger)
# A killed process loses its lock at once. The lease is for a machine that just falls silent.
ALIVE = (nodes.c.expires_at > _NOW) & ~func.pg_try_advisory_xact_lock_shared(nodes.c.id)
_COMPANY = Prepared(
    select(*presence.c["table_id", "players", "since"]).where(
        presence.c.table_id == any_(bindparam("ids", type_=ARRAY(BigInteger))),
        presence.c.node_id.in_(select(nodes.c.id).where(nodes.c.id != bindparam("me"), ALIVE)),
    )
)
#: Those that people were at through a node whose lease has run out.
TABLES_OF_SILENT_NODES = select(presence.c.table_id).where(
    presence.c.node_id.in_(select(nodes.c.id).where(nodes.c.expires_at <= _NOW))
)
_TAILS = Prepared(
    text("""
        SELECT known.id, tail.*
        FROM unnest(CAST(:ids AS bigint[]), CAST(:lengths AS integer[])) AS known (id, length),
        LATERAL (
            SELECT number, kind, at, body, events, savepoint FROM log
            WHERE table_id = known.id AND number >= known.length ORDER BY number
        ) AS tail
        ORDER BY tail.number""")
)
_INSERT = insert(presence)
_ARRIVE = Prepared(
    _INSERT.on_conflict_do_update(
        constraint=presence.primary_key, set_={"players": _INSERT.excluded.players}
    )
)
_DEPART = Prepared(
    presence.delete().filter_by(table_id=bindparam("table_id"), node_id=bindparam("node_id"))
)


class RemotePresence(Struct, frozen=True):
    """Who is at a table through the other nodes."""

    #: A player's id for each socket. None is a stranger or a big screen.
    players: Sequence[str | None] = ()
    #: When the first of them came.
    since: int | None = None


class News(Struct):
    """By table. One with nothing new, or with nobody there, is left out."""

    entries: Mapping[int, Sequence[StoredEntry]]
    company: Mapping[int, RemotePresence]


class Nodes:
    def __init__(self, engine: Engine, writer: Writer, me: int) -> None:
        self._engine = engine
        self._writer = writer
        self.me = me

    def listen(
        self, heard: Callable[[str, list[int]], None], connected: Callable[[], None]
    ) -> Listener:
        return Listener(self._engine, self.me, heard, connected)

    async def news(self, lengths: Mapping[int, int], company_at: Collection[int]) -> News:
        """The entries past these lengths of tables' logs, and the company at those tables."""

        def query(connection: Connection) -> News:
            # Entries first, so that the company is no older than they are.
            entries = _tails(connection, lengths) if lengths else {}
            return News(entries, _company(connection, self.me, company_at) if company_at else {})

        return await read(self._engine, query)

    async def everyone_elsewhere(self) -> dict[int, list[str | None]]:
        """By table, a player's id for each socket on the other nodes."""
        others = select(nodes.c.id).where(nodes.c.id != self.me, ALIVE)
        query = select(*presence.c["table_id", "players"]).where(presence.c.node_id.in_(others))
        found: dict[int, list[str | None]] = defaultdict(list)
        for id, players in await read(self._engine, lambda c: c.execute(query).all()):
            found[id] += players
        return found

    def publish(self, table_id: int, players: Sequence[str | None], done: Done) -> None:
        """Say who is at a table through this node."""
        key = {"table_id": table_id, "node_id": self.me}

        def write(connection: Connection) -> None:
            if players:
                _ARRIVE.run(connection, {**key, "players": players, "since": now()})
            else:
                _DEPART.run(connection, key)
            notify(connection, COMPANY, self.me, [table_id])

        self._writer.submit(PendingWrite(done, also=write))

    async def renew(self) -> None:
        """Extend this node's lease, and clear away the nodes that are long gone."""
        lease = {"expires_at": _NOW + round(LEASE_SECONDS * 1000)}
        renewal = insert(nodes).values(id=self.me, **lease)
        gone = nodes.delete().where(nodes.c.expires_at < _NOW - _KEPT_SECONDS * 1000)

        def write(connection: Connection) -> None:
            connection.execute(renewal.on_conflict_do_update(index_elements=["id"], set_=lease))
            if ids := connection.scalars(gone.returning(nodes.c.id)).all():
                connection.execute(presence.delete().where(presence.c.node_id.in_(ids)))

        await self._writer.run(write)

    async def end_stalls(self) -> None:
        """Not through the writer, which may be the one that waits for a stalled node."""
        await read(self._engine, end_stalled_sessions)

    def retire(self) -> None:
        def write(connection: Connection) -> None:
            connection.execute(nodes.delete().filter_by(id=self.me))
            mine = presence.delete().filter_by(node_id=self.me).returning(presence.c.table_id)
            notify(connection, COMPANY, self.me, connection.scalars(mine).all())

        self._writer.submit(PendingWrite(lambda _: None, also=write))


def _tails(connection: Connection, lengths: Mapping[int, int]) -> dict[int, list[StoredEntry]]:
    tails = defaultdict(list)
    known = {"ids": list(lengths), "lengths": list(lengths.values())}
    for id, *entry in _TAILS.read(connection, known):
        tails[id].append(StoredEntry(*entry))
    return tails


def _company(connection: Connection, me: int, ids: Collection[int]) -> dict[int, RemotePresence]:
    found: dict[int, RemotePresence] = {}
    for id, players, since in _COMPANY.read(connection, {"ids": list(ids), "me": me}):
        others = found.get(id, RemotePresence())
        found[id] = RemotePresence([*others.players, *players], min(since, others.since or since))
    return found
