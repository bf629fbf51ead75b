"""A player's devices and scripts, and the keys that sign a new device in."""

from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, Engine, func, or_, select

from app.rules.engine import Refusal
from app.store.database.connections import read
from app.store.database.schema import players, tokens
from app.store.database.stamps import as_datetime, now
from app.store.database.turns import in_turn, turn_of
from app.store.database.writer import Writer
from app.store.players.accounts import Player, Players, clean_name
from app.store.players.tokens import Kind, add_token, key_hash, new_key, new_token, token_hash

LINK_SECONDS = 10 * 60
MOST_SCRIPTS = 20

_ID_LENGTH = 16


@dataclass(frozen=True, slots=True)
class Access:
    """What may be shown of a token or a key."""

    id: str
    kind: Kind
    #: A script's name, or the sort of device.
    label: str
    created_at: datetime
    #: To the hour. Until it is `used`, the same as `created_at`.
    used_at: datetime
    used: bool = field(default=True, kw_only=True)


def access_id(hashed: str) -> str:
    return hashed[:_ID_LENGTH]


class Devices:
    def __init__(self, engine: Engine, writer: Writer, people: Players) -> None:
        self._engine = engine
        self._writer = writer
        self._people = people

    async def of(self, player_id: str) -> list[Access]:
        """All that lets someone in as this player, oldest first."""
        query = select(tokens).where(tokens.c.player_id == player_id, _unexpired())
        query = query.order_by(tokens.c.created_at)
        rows = await read(self._engine, lambda connection: connection.execute(query).all())
        return [
            Access(
                access_id(row.hash),
                row.kind,
                row.label,
                as_datetime(row.created_at),
                as_datetime(row.used_at or row.created_at),
                used=row.kind == "device" or row.used_at is not None,
            )
            for row in rows
        ]

    async def link(self, player_id: str, seconds: int = LINK_SECONDS) -> str:
        """A key that works once, in place of any earlier one."""
        return await self._replace_key(player_id, "link", now() + seconds * 1000)

    async def recovery_code(self, player_id: str) -> str:
        """A key that works until it is replaced."""
        return await self._replace_key(player_id, "recovery", None)

    async def _replace_key(self, player_id: str, kind: Kind, expires_at: int | None) -> str:
        key = new_key()

        def replace(connection: Connection) -> None:
            connection.execute(tokens.delete().filter_by(player_id=player_id, kind=kind))
            add_token(connection, key_hash(key), player_id, kind, expires_at=expires_at)

        await in_turn(self._writer, turn_of(player_id), replace)
        return key

    async def sign_in(self, key: str, device: str) -> tuple[Player, str]:
        """Exchange a key for a new device's token."""
        its = tokens.c.hash == key_hash(key)
        query = select(*players.c["id", "name", "avatar", "status"], tokens.c.kind)
        query = query.join_from(players, tokens)
        query = query.where(its, tokens.c.kind.in_(("link", "recovery")), _unexpired())
        row = await read(self._engine, lambda connection: connection.execute(query).first())
        if not row:
            raise _bad_key()
        if row.status == "banned":
            raise banned()
        token, granted = new_token(), False
        spend = tokens.delete() if row.kind == "link" else tokens.update().values(used_at=now())

        def exchange(connection: Connection) -> None:
            nonlocal granted
            # Of two devices that open one link at once, only the first finds its row.
            if granted := bool(connection.execute(spend.where(its)).rowcount):
                add_token(connection, token_hash(token), row.id, "device", device)

        await self._writer.run(exchange)
        if not granted:
            raise _bad_key()
        return Player(row.id, row.name, row.avatar), token

    async def issue(self, player_id: str, label: str) -> tuple[str, str]:
        """The id and the secret of a new read-only token."""
        token, label = new_token(), clean_name(label)
        hashed = token_hash(token)
        scripts = (
            select(func.count()).select_from(tokens).filter_by(player_id=player_id, kind="script")
        )

        def insert(connection: Connection) -> None:
            if connection.execute(scripts).scalar_one() >= MOST_SCRIPTS:
                reason = f"A player has at most {MOST_SCRIPTS} such tokens."
                raise Refusal("too_many_tokens", reason)
            add_token(connection, hashed, player_id, "script", label)

        await in_turn(self._writer, turn_of(player_id), insert)
        return access_id(hashed), token

    async def revoke(self, player_id: str, id: str) -> None:
        if id not in {access.id for access in await self.of(player_id)}:
            raise Refusal("unknown_token", "You have no token with that id.")
        await self._delete(player_id, tokens.c.hash.startswith(id))

    async def sign_out_others(self, player_id: str, keep: str) -> None:
        """Every device but the one with that hash, and any link that is yet to be used."""
        others = tokens.c.kind.in_(("device", "link")) & (tokens.c.hash != keep)
        await self._delete(player_id, others)

    async def _delete(self, player_id: str, which: ColumnElement[bool]) -> None:
        def delete(connection: Connection) -> None:
            connection.execute(tokens.delete().where(tokens.c.player_id == player_id, which))

        await self._people.revise(player_id, delete)


def banned() -> Refusal:
    return Refusal("banned", "This server's operator has banned this player.")


def _unexpired() -> ColumnElement[bool]:
    return or_(tokens.c.expires_at.is_(None), tokens.c.expires_at > now())


def _bad_key() -> Refusal:
    return Refusal("bad_key", "That link or code is wrong, used up, or too old.")
