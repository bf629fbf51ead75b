"""The secrets that stand for the operator. Only their hashes are stored."""

from sqlalchemy import ColumnElement, Connection, select

from app.rules.engine import Refusal
from app.store.database.schema.admin import operator_keys
from app.store.database.stamps import now
from app.store.players.tokens import key_hash, new_key, new_token, token_hash

LINK_HOURS = 24
BROWSER_DAYS = 30

_HOUR = 60 * 60 * 1000


def add_link(connection: Connection) -> str:
    """A key that works once. Earlier ones stay, since each node prints its own."""
    key = new_key()
    connection.execute(operator_keys.delete().where(operator_keys.c.expires_at <= now()))
    _add(connection, key_hash(key), "link", LINK_HOURS)
    return key


def renew_link(connection: Connection, sign_out: bool) -> str:
    """A key in place of every unused link and, with `sign_out`, of every browser's key too."""
    ended = operator_keys.delete()
    connection.execute(ended if sign_out else ended.filter_by(kind="link"))
    return add_link(connection)


def check_link(connection: Connection, key: str) -> None:
    if not connection.scalar(select(operator_keys.c.hash).where(_valid("link", key_hash(key)))):
        raise _bad_link()


def exchange_link(connection: Connection, key: str) -> str:
    """Spend a link, and return a browser's key. Of two at once, only the first finds its row."""
    if not connection.execute(operator_keys.delete().where(_valid("link", key_hash(key)))).rowcount:
        raise _bad_link()
    token = new_token()
    _add(connection, token_hash(token), "browser", BROWSER_DAYS * 24)
    return token


def is_signed_in(connection: Connection, token: str) -> bool:
    known = select(operator_keys.c.hash).where(_valid("browser", token_hash(token)))
    return connection.scalar(known) is not None


def sign_out(connection: Connection, token: str) -> None:
    connection.execute(operator_keys.delete().filter_by(hash=token_hash(token)))


def _add(connection: Connection, hashed: str, kind: str, hours: int) -> None:
    row = {"hash": hashed, "kind": kind, "expires_at": now() + hours * _HOUR}
    connection.execute(operator_keys.insert(), row)


def _valid(kind: str, hashed: str) -> ColumnElement[bool]:
    its = operator_keys.c
    return (its.hash == hashed) & (its.kind == kind) & (its.expires_at > now())


def _bad_link() -> Refusal:
    return Refusal("bad_key", "That link is wrong, used up, or too old.")
