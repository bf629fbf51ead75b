"""Guests, the children who play on their devices, and whom a token belongs to."""

import asyncio
import logging
import time
import unicodedata
from collections.abc import Awaitable, Callable
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Literal

from sqlalchemy import Connection, Engine, Select, bindparam, func, or_, select

from app.rules.engine import Refusal
from app.store.database.connections import StoreError, read
from app.store.database.prepared import Prepared
from app.store.database.schema import children, match_seats, players, resends, tokens
from app.store.database.stamps import could_be_id, now, random_id
from app.store.database.turns import in_turn, turn_of
from app.store.database.writer import PendingWrite, Writer
from app.store.holdings import PlayerHolding
from app.store.players.blank_names import looks_blank
from app.store.players.forgetting import NOBODY as NOBODY
from app.store.players.forgetting import begin_erasing, forget_some_records
from app.store.players.tokens import add_token, new_token, token_hash
from app.store.records.recording import set_private, touch
from app.store.records.visibility import OPERATOR, ForReaders, Reader, visible_to
from app.store.tables.log import Statements

logger = logging.getLogger(__name__)

LONGEST_NAME = 24
MOST_CHILDREN = 7
#: How soon a server learns of a change that another process made to a player.
FOLLOW_SECONDS = 2

#: Tokens are remembered briefly, so that most requests read nothing.
_REMEMBERED_SECONDS = 60
#: A token's last use is noted this seldom, so that most requests write nothing.
_USE_NOTED_MS = 60 * 60 * 1000
#: These reorder the text that follows them, beyond the name itself.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")

Status = Literal["active", "banned", "erased"]


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    name: str
    #: The monster that they picked, if they have.
    avatar: int | None = None


@dataclass(frozen=True, slots=True)
class Bearer:
    """Whoever sent a token."""

    player: Player
    hash: str
    read_only: bool
    banned: bool
    #: Stands for the passphrase that this player last gave.
    admission: str | None = None


class Players:
    def __init__(self, engine: Engine, writer: Writer) -> None:
        self._engine = engine
        self._writer = writer
        self._remembered: dict[str, Bearer] = {}
        self._forget_at = 0.0
        #: Each is awaited after any process changes a player's name, status or tokens, perhaps
        #: more than once.
        self.listeners: list[Callable[[Player, Status], Awaitable[None]]] = []
        #: What the store's other parts keep about a player.
        self.holdings: list[PlayerHolding] = []

    # Looking

    async def bearer(self, token: str) -> Bearer | None:
        return await self.by_hash(token_hash(token))

    async def by_hash(self, hashed: str) -> Bearer | None:
        if time.monotonic() > self._forget_at:
            self._remembered, self._forget_at = {}, time.monotonic() + _REMEMBERED_SECONDS
        # A revision replaces the dictionary, so what was read before it is not remembered.
        remembered = self._remembered
        if bearer := remembered.get(hashed):
            return bearer
        wanted = {"hash": hashed}
        row = await read(self._engine, lambda c: c.execute(_BEARER, wanted).first())
        if not row:
            return None
        read_only = row.kind == "script"
        # A device is in use from the start, but a script's token may lie idle.
        if now() - (row.used_at or (0 if read_only else row.created_at)) > _USE_NOTED_MS:
            self._note_use(hashed)
        player = Player(row.id, row.name, row.avatar)
        remembered[hashed] = Bearer(
            player, hashed, read_only, row.status == "banned", row.admission
        )
        return remembered[hashed]

    async def by_id(self, id: str, reader: Reader = OPERATOR) -> Player | None:
        return (await self.by_ids([id], reader)).get(id)

    async def by_ids(self, ids: list[str], reader: Reader) -> dict[str, Player]:
        """Those of them whom the reader may see."""
        if not (possible := list(filter(could_be_id, ids))):
            return {}
        rows = await read(self._engine, lambda c: _BY_ID.rows(c, reader, ids=possible))
        return {row.id: Player(*row) for row in rows}

    async def search(self, typed: str, reader: Reader, limit: int) -> list[Player]:
        """Those with this in their name who have finished a match, shortest name first."""
        part = " ".join(unicodedata.normalize("NFC", typed).split())
        if not (part and part.isprintable()):
            return []
        # SQLite ignores the case of plain letters only.
        spellings = {part, part.lower(), part.upper(), part.title()}
        named = or_(*(players.c.name.icontains(each, autoescape=True) for each in spellings))
        has_played = select(match_seats.c.seat).where(match_seats.c.player_id == players.c.id)
        query = _PLAYERS.where(named, visible_to(reader), has_played.exists())
        order = func.length(players.c.name), players.c.name, players.c.id
        return await self._all(query.order_by(*order).limit(limit))

    async def is_private(self, id: str) -> bool:
        query = select(players.c.private).filter_by(id=id)
        return bool(await read(self._engine, lambda connection: connection.scalar(query)))

    async def is_child(self, id: str) -> bool:
        return bool(await self._all(_CHILDREN.where(players.c.id == id)))

    async def children_of(self, guardian: str) -> list[Player]:
        return await self._all(_CHILDREN.where(children.c.guardian_id == guardian))

    async def child_of(self, guardian: str, id: str) -> Player:
        for child in await self.children_of(guardian):
            if child.id == id:
                return child
        raise Refusal("not_guardian", "No child with that id plays on your devices.")

    async def held_about(self, id: str) -> dict[str, object]:
        """Each holding's part of a player's data download."""

        def gather(connection: Connection) -> dict[str, object]:
            return {holding.name: holding.download(connection, id) for holding in self.holdings}

        return await read(self._engine, gather)

    async def _all(self, query: Select[str, str, int | None]) -> list[Player]:
        rows = await read(self._engine, lambda connection: connection.execute(query).all())
        return [Player(*row) for row in rows]

    def _note_use(self, hashed: str) -> None:
        def note(connection: Connection) -> None:
            connection.execute(tokens.update().filter_by(hash=hashed).values(used_at=now()))

        self._writer.submit(PendingWrite(lambda _: None, also=note))

    # Changing

    async def create(
        self, name: str, device: str = "", avatar: int | None = None, private: bool = False
    ) -> tuple[Player, str]:
        """A new guest, and the token of their first device."""
        player, token = Player(random_id(), clean_name(name), avatar), new_token()

        def insert(connection: Connection) -> None:
            _insert(connection, player, private)
            add_token(connection, token_hash(token), player.id, "device", device)

        await self._writer.run(insert)
        return player, token

    async def add_child(self, guardian: str, name: str) -> Player:
        """A private player with a record of their own, and no token."""
        child = Player(random_id(), clean_name(name))
        theirs = _CHILDREN.where(children.c.guardian_id == guardian)

        def insert(connection: Connection) -> None:
            if connection.scalar(select(players.c.status).filter_by(id=guardian)) == "erased":
                raise Refusal("bad_token", "That player has been erased.")
            if len(connection.execute(theirs).all()) >= MOST_CHILDREN:
                reason = f"A player has at most {MOST_CHILDREN} children."
                raise Refusal("too_many_children", reason)
            _insert(connection, child, private=True)
            connection.execute(children.insert(), {"player_id": child.id, "guardian_id": guardian})

        await in_turn(self._writer, turn_of(guardian), insert)
        return child

    async def rename(self, id: str, name: str) -> Player:
        player = Player(id, clean_name(name))

        def mark_matches(connection: Connection) -> None:
            if connection.scalar(select(players.c.name).filter_by(id=id)) != player.name:
                touch(connection, id)

        await self.revise(id, mark_matches, name=player.name)
        await self.resend_matches(id)
        return await self.by_id(id) or player

    async def resend_matches(self, id: str) -> None:
        """Go on marking a player's matches as changed, if one transaction did not do them all."""
        left = select(resends.c.after_match).filter_by(player_id=id)

        def mark_more(connection: Connection) -> None:
            if (after := connection.scalar(left)) is not None:
                touch(connection, id, after)

        while await read(self._engine, lambda connection: connection.execute(left).first()):
            await in_turn(self._writer, turn_of(id), mark_more)

    async def choose_avatar(self, player: Player, avatar: int) -> Player:
        """For the tables to come. Records and present seats keep the monster that they have."""
        await self.revise(player.id, None, avatar=avatar)
        return replace(player, avatar=avatar)

    async def choose_privacy(self, id: str, private: bool) -> None:
        if not private and await self.is_child(id):
            raise Refusal("child_is_private", "A child is always private.")
        await in_turn(
            self._writer, turn_of(id), partial(set_private, player_id=id, private=private)
        )
        await self.resend_matches(id)

    async def note_admission(self, id: str, admission: str) -> None:
        await self.revise(id, None, admission=admission)

    async def ban(self, id: str, banned: bool = True) -> None:
        await self.revise(id, None, status="banned" if banned else "active")

    async def erase(self, id: str) -> list[str]:
        """Returns the ids of the player and of the children who went with them.

        Tables' logs are left for `Erasures`: `app.tables.live.identity.erase` waits for those too.
        """
        begin = partial(begin_erasing, id=id, holdings=self.holdings)
        erased = await in_turn(self._writer, turn_of(id), begin)
        for each in erased:
            await self.announce(each)
        for each in erased:
            while await in_turn(self._writer, turn_of(each), partial(forget_some_records, id=each)):
                pass
        return erased

    async def revise(
        self, id: str, statements: Statements | None, **values: str | int | None
    ) -> None:
        """Make a change that every server must notice."""
        theirs = players.update().where(players.c.id == id, players.c.status != "erased")

        def change(connection: Connection) -> None:
            if statements:
                statements(connection)
            connection.execute(theirs.values(revised_at=now(), **values))

        await in_turn(self._writer, turn_of(id), change)
        await self.announce(id)

    # Following

    async def keep_following(self) -> None:
        """Notice the changes of other servers, and of the operator's commands."""
        last: set[tuple[str, int]] = set()
        before_last = last
        while True:
            await asyncio.sleep(FOLLOW_SECONDS)
            try:
                recent = await read(self._engine, _recent_revisions)
                # Each twice: a node that had not yet heard may have seated them by an old name.
                for id in {id for id, _ in recent - before_last}:
                    await self.announce(id)
                before_last, last = last, recent
            except StoreError as error:
                logger.warning("%s", error)

    async def announce(self, id: str) -> None:
        """Tell this process's listeners how a player now stands."""
        self._remembered = {
            hashed: bearer for hashed, bearer in self._remembered.items() if bearer.player.id != id
        }
        query = select(*players.c["name", "avatar", "status"]).filter_by(id=id)
        if row := await read(self._engine, lambda connection: connection.execute(query).first()):
            for listener in self.listeners:
                await listener(Player(id, row.name, row.avatar), row.status)


_PLAYERS = select(players.c.id, players.c.name, players.c.avatar)
_BY_ID = ForReaders(
    lambda visible: _PLAYERS.where(
        players.c.id.in_(bindparam("ids")), players.c.status != "erased", visible
    )
)
_CHILDREN = (
    _PLAYERS.join(children, children.c.player_id == players.c.id)
    .where(players.c.status == "active")
    .order_by(players.c.created_at)
)
_REVISED_SINCE = Prepared(
    select(players.c.id, players.c.revised_at).where(players.c.revised_at > bindparam("moment"))
)
_BEARER = (
    select(*players.c["id", "name", "avatar", "status"], *tokens.c["kind", "created_at", "used_at"])
    .add_columns(players.c.admission)
    .join_from(players, tokens)
    .where(or_(tokens.c.kind == "device", tokens.c.kind == "script"))
    .where(tokens.c.hash == bindparam("hash"))
)


def _insert(connection: Connection, player: Player, private: bool) -> None:
    connection.execute(
        players.insert(), {**asdict(player), "private": private, "created_at": now()}
    )


def _recent_revisions(connection: Connection) -> set[tuple[str, int]]:
    # A whole minute's, since commits come out of order and machines' clocks differ.
    rows = _REVISED_SINCE.read(connection, {"moment": now() - _REMEMBERED_SECONDS * 1000})
    return {(id, at) for id, at in rows}


def clean_name(typed: str) -> str:
    """A name in any script, trimmed, or a `Refusal`."""
    name = unicodedata.normalize("NFC", typed.strip())
    kinds = {unicodedata.category(character) for character in name}
    if kinds & {"Cc", "Cs", "Zl", "Zp"} or not _DIRECTION_CONTROLS.isdisjoint(name):
        raise Refusal("bad_name", "A name cannot hold control characters.")
    name = " ".join(name.split())
    if looks_blank(name) or len(name) > LONGEST_NAME:
        raise Refusal("bad_name", f"A name has 1 to {LONGEST_NAME} characters.")
    return name
