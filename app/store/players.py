"""Guests, and the tokens that their devices hold. Only a token's hash is stored."""

import hashlib
import secrets
import time
import unicodedata
from dataclasses import dataclass

from sqlalchemy import Connection, Engine, Select, select

from app.rules.engine import Refusal
from app.store.database import read
from app.store.schema import players, tokens
from app.store.stamps import could_be_id, now, random_id
from app.store.writer import Writer

LONGEST_NAME = 24

#: Tokens are remembered briefly, so that most requests read nothing.
_REMEMBERED_SECONDS = 60
#: These reorder the text that follows them, beyond the name itself.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    name: str


class Players:
    def __init__(self, engine: Engine, writer: Writer) -> None:
        self._engine = engine
        self._writer = writer
        self._remembered: dict[str, Player] = {}
        self._forget_at = 0.0

    async def create(self, name: str) -> tuple[Player, str]:
        """A new guest, and the token of their first device."""
        player, token = Player(random_id(), clean_name(name)), secrets.token_urlsafe(32)

        def insert(connection: Connection) -> None:
            at = now()
            person = {"id": player.id, "name": player.name, "created_at": at}
            device = {"hash": _hash(token), "player_id": player.id, "created_at": at}
            connection.execute(players.insert(), person)
            connection.execute(tokens.insert(), device)

        await self._writer.run(insert)
        return player, token

    async def by_token(self, token: str) -> Player | None:
        if time.monotonic() > self._forget_at:
            self._remembered, self._forget_at = {}, time.monotonic() + _REMEMBERED_SECONDS
        hashed = _hash(token)
        if player := self._remembered.get(hashed):
            return player
        if player := await self._one(_PLAYERS.join(tokens).where(tokens.c.hash == hashed)):
            self._remembered[hashed] = player
        return player

    async def by_id(self, id: str) -> Player | None:
        return await self._one(_PLAYERS.where(players.c.id == id)) if could_be_id(id) else None

    async def _one(self, query: Select[str, str]) -> Player | None:
        row = await read(self._engine, lambda connection: connection.execute(query).first())
        return Player(*row) if row else None


_PLAYERS = select(players.c.id, players.c.name)


def clean_name(typed: str) -> str:
    """A name in any script, trimmed, or a `Refusal`."""
    name = unicodedata.normalize("NFC", typed.strip())
    kinds = {unicodedata.category(character) for character in name}
    if kinds & {"Cc", "Cs", "Zl", "Zp"} or not _DIRECTION_CONTROLS.isdisjoint(name):
        raise Refusal("bad_name", "A name cannot hold control characters.")
    name = " ".join(name.split())
    if kinds <= {"Cf", "Mn", "Zs"} or len(name) > LONGEST_NAME:
        raise Refusal("bad_name", f"A name has 1 to {LONGEST_NAME} characters.")
    return name


def _hash(token: str) -> str:
    # A token has 256 random bits, so a slow or salted hash would add nothing.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
