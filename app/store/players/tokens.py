"""The secrets that stand for a player. Only their hashes are stored."""

import hashlib
import secrets
from typing import Literal

from sqlalchemy import Connection

from app.store.database.schema import tokens
from app.store.database.stamps import now, random_id

#: A `device` or a `script` sends its token with each request. A `link`, which works once, and a
#: `recovery` code are keys: they are exchanged for a device's token.
Kind = Literal["device", "script", "link", "recovery"]

#: Nearly 100 bits, in five groups that can be copied by hand.
_KEY_GROUPS, _GROUP_LENGTH = 5, 4
_INSERT = tokens.insert()


def new_token() -> str:
    return secrets.token_urlsafe(32)


def new_key() -> str:
    return "-".join(random_id(_GROUP_LENGTH) for _ in range(_KEY_GROUPS))


def token_hash(token: str) -> str:
    # These secrets are long and random, so a slow or salted hash would add nothing.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def key_hash(typed: str) -> str:
    return token_hash("".join(typed.lower().replace("-", " ").split()))


def add_token(
    connection: Connection,
    hashed: str,
    player_id: str,
    kind: Kind,
    label: str = "",
    expires_at: int | None = None,
) -> None:
    row = {"hash": hashed, "player_id": player_id, "kind": kind, "label": label}
    connection.execute(_INSERT, {**row, "created_at": now(), "expires_at": expires_at})
