import sqlite3
from contextlib import closing, contextmanager

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from app.store.database import StoreError, open_database, parse_address
from app.store.schema import metadata
from tests.support.server import database_in


@contextmanager
def connected(database):
    engine = open_database(database)
    with engine.connect() as connection:
        yield connection
    engine.dispose()


def test_the_migrations_give_the_schema(database):
    with connected(database) as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_sqlite_waits_for_the_disk(tmp_path):
    with connected(database_in(tmp_path / "a new folder")) as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2


@pytest.mark.parametrize("scheme", ["postgresql", "postgres", "postgresql+psycopg2"])
def test_postgresql_is_taken_as_people_write_it(scheme):
    url = parse_address(f"{scheme}://ada:secret@db/cards")
    assert (url.drivername, url.database) == ("postgresql+psycopg", "cards")


@pytest.mark.parametrize("address", ["cards.db", "mysql://db/cards", "sqlite://", ""])
def test_another_address_is_explained(address):
    with pytest.raises(StoreError, match="sqlite:///path"):
        open_database(address)


def test_a_file_that_is_no_database_gets_one_line_and_is_left_alone(tmp_path):
    file = tmp_path / "tavolata.db"
    file.write_text("a shopping list " * 100)
    with pytest.raises(StoreError) as raised:
        open_database(database_in(tmp_path))
    assert str(raised.value) == f"Cannot use the database {file}: file is not a database"
    assert file.read_text() == "a shopping list " * 100


def test_a_database_from_a_later_version_is_refused(tmp_path):
    open_database(database_in(tmp_path)).dispose()
    with closing(sqlite3.connect(tmp_path / "tavolata.db")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StoreError, match="9999"):
        open_database(database_in(tmp_path))
