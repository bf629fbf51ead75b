import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from app.store.database.connections import StoreError, open_database, parse_address
from app.store.database.schema import metadata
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


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_only_its_owner_can_read_a_new_sqlite_database(tmp_path):
    with connected(database_in(tmp_path)) as connection:
        connection.exec_driver_sql("SELECT count(*) FROM players").all()
        modes = {file.name: file.stat().st_mode & 0o777 for file in tmp_path.iterdir()}
    assert modes == {f"tavolata.db{ending}": 0o600 for ending in ("", "-wal", "-shm")}


def test_without_the_driver_it_says_how_to_install_it_for_this_python(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(StoreError, match="pip install") as raised:
        open_database("postgresql:///cards")
    assert sys.executable in str(raised.value)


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
