"""The schema's revisions, which Alembic steps through."""

from collections.abc import Iterator
from contextlib import contextmanager

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from alembic.util import CommandError
from sqlalchemy import Connection, Engine, func, select

from app.paths import MIGRATIONS

#: Any number, as long as nothing else on the database locks it.
_SCHEMA_LOCK = int.from_bytes(b"tavolata")


def revision_of(connection: Connection) -> str | None:
    """None for a database that has no schema yet."""
    return MigrationContext.configure(connection).get_current_revision()


def known_revisions() -> list[str]:
    """Newest first."""
    return [each.revision for each in ScriptDirectory.from_config(_config()).walk_revisions()]


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Run the migrations up to a revision, inside `changing_schema`."""
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)
    sqlite = connection.dialect.name == "sqlite"
    if sqlite and (orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first()):
        raise CommandError(f"a row of {orphan[0]} refers to one that is missing")


@contextmanager
def changing_schema(engine: Engine) -> Iterator[Connection]:
    """A transaction that may change the schema. Only one process at a time is inside it."""
    with engine.connect() as connection:
        # Its settings must not pass to the pool's next user.
        connection.detach()
        if engine.dialect.name == "sqlite":
            # SQLite alters a table by copying it and dropping the old one, which keys would forbid.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            # The driver would run each change of schema outside the transaction. Writing the
            # header finds out now, and not at the first move, that the file is read-only.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            connection.exec_driver_sql("PRAGMA user_version = 0")
        else:
            connection.execute(select(func.pg_advisory_xact_lock(_SCHEMA_LOCK)))
        yield connection
        connection.commit()


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config
