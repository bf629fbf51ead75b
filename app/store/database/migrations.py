"""The schema's revisions, which Alembic steps through."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, Engine, func, inspect, select, text

from app.paths import MIGRATIONS

#: Any number, as long as nothing else on the database locks it.
_SCHEMA_LOCK = int.from_bytes(b"tavolata")


class MigrationError(Exception):
    """The schema could not be brought to a revision."""


def revision_of(connection: Connection) -> str | None:
    """None for a database that has no schema yet."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def known_revisions() -> list[str]:
    """Newest first. A migration's file is named for its revision."""
    files = MIGRATIONS.glob("versions/*.py")
    return sorted((path.stem.partition("_")[0] for path in files), reverse=True)


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Run the migrations up to a revision, inside `changing_schema`."""
    # Not at the top: it is slow to import, and most starts have nothing to migrate.
    from alembic import command, config, util

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    try:
        command.upgrade(settings, revision)
    except util.CommandError as error:
        raise MigrationError(str(error)) from error
    sqlite = connection.dialect.name == "sqlite"
    if sqlite and (orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first()):
        raise MigrationError(f"a row of {orphan[0]} refers to one that is missing")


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
