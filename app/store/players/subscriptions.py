"""The devices that have asked for turn alerts."""

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection, Engine, or_, select
from sqlalchemy.dialects import postgresql, sqlite

from app.store.database.connections import read
from app.store.database.schema import children, players, push_subscriptions
from app.store.database.stamps import now
from app.store.database.writer import Writer
from app.store.holdings import own_rows

#: A player's oldest subscription makes way for one more than this.
MOST_SUBSCRIPTIONS = 10

HOLDING = own_rows(
    "push_subscriptions", push_subscriptions.c.player_id, ["endpoint", "language", "created_at"]
)


class Subscription(Struct, frozen=True):
    endpoint: str
    p256dh: str
    auth: str
    language: str
    #: The address at which the device opens this site.
    site: str


class Subscriptions:
    def __init__(self, engine: Engine, writer: Writer) -> None:
        self._engine = engine
        self._writer = writer

    async def add(self, player: str, token_hash: str, subscription: Subscription) -> None:
        """An endpoint is one browser's, so it passes to whoever is signed in there now."""
        rows = push_subscriptions
        row = asdict(subscription) | {"player_id": player, "token_hash": token_hash}
        row["created_at"] = now()
        theirs = rows.c.player_id == player
        newest = select(rows.c.endpoint).where(theirs).order_by(rows.c.created_at.desc())
        kept = newest.limit(MOST_SUBSCRIPTIONS).correlate(None)

        def write(connection: Connection) -> None:
            dialect = sqlite if connection.dialect.name == "sqlite" else postgresql
            insert = dialect.insert(rows).values(row)
            connection.execute(insert.on_conflict_do_update(index_elements=["endpoint"], set_=row))
            connection.execute(rows.delete().where(theirs, rows.c.endpoint.not_in(kept)))

        await self._writer.run(write)

    async def drop(self, endpoint: str) -> None:
        await self._delete(endpoint=endpoint)

    async def drop_device(self, token_hash: str) -> None:
        await self._delete(token_hash=token_hash)

    async def reaching(self, player: str) -> list[Subscription]:
        """A player's own devices and, for a child, those of their guardian."""
        owner = push_subscriptions.c.player_id
        guardian = select(children.c.guardian_id).where(children.c.player_id == player)
        query = (
            select(*push_subscriptions.c[Subscription.__struct_fields__])
            .join_from(push_subscriptions, players)
            .where(or_(owner == player, owner.in_(guardian)), players.c.status == "active")
        )
        rows = await read(self._engine, lambda connection: connection.execute(query).all())
        return [Subscription(*row) for row in rows]

    async def _delete(self, **values: str) -> None:
        def write(connection: Connection) -> None:
            connection.execute(push_subscriptions.delete().filter_by(**values))

        await self._writer.run(write)
