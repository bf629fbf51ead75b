import gzip
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from sqlalchemy import event, insert, inspect, select, text

from app.paths import MIGRATIONS
from app.store.database import archive, migrations
from app.store.database.backups import back_up, restore
from app.store.database.connections import (
    StoreError,
    connect,
    open_database,
    parse_address,
    sole_server,
)
from app.store.database.schema import players, tokens
from tests.support.server import database_in, ok, play_out, serving

#: On SQLite, it rebuilds a table that others refer to.
NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "next", {head!r}

def upgrade():
    with op.batch_alter_table("players") as players:
        players.add_column(sa.Column("motto", sa.Text, server_default="ciao"))
        players.add_column(sa.Column("rival", sa.Text))
        players.create_foreign_key("fk_players_rival", "players", ["rival"], ["id"])
    {then}
"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "copy.ndjson.gz"


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Call it to give the program one more migration."""

    def install(then=""):
        folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
        source = NEXT_MIGRATION.format(head=migrations.known_revisions()[0], then=then)
        (folder / "versions/next.py").write_text(source)
        monkeypatch.setattr(migrations, "MIGRATIONS", folder)

    return install


@contextmanager
def as_it_is(database):
    engine = connect(parse_address(database))
    try:
        with engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()


def add_player(connection, name):
    connection.execute(insert(players), {"id": name, "name": name, "created_at": 0})
    connection.execute(insert(tokens), {"hash": name, "player_id": name, "created_at": 0})


def with_players(database, *names):
    open_database(database).dispose()
    with as_it_is(database) as connection:
        for name in names:
            add_player(connection, name)
    return database


def ask(database, query):
    with as_it_is(database) as connection:
        return connection.scalars(text(query)).all()


def contents(database):
    with as_it_is(database) as connection:
        return {
            table.name: connection.execute(select(table).order_by(*table.primary_key)).all()
            for table in archive.lasting_tables(connection)
        }


def test_a_server_moves_to_postgresql_and_back(tmp_path, postgresql_database, file):
    first, last = database_in(tmp_path / "first"), database_in(tmp_path / "last")
    with serving(tmp_path, database=first) as server:
        ada, bob = server.guest("Ada"), server.guest("Nicolò 🃏")
        finished = ada.play_bots()
        moves = ok(ada.get(f"/matches/{finished}/moves"))
        code = ada.open_table("leader", bob)
        rated = ada.start(code)
        play_out(ada.connect(code), bob.connect(code))
        ratings = ok(ada.get(f"/players/{ada.id}/ratings/leader"))["items"]
        assert len(ratings) == 1
        running = ada.start(code)
        play_out(ada.connect(code), bob.connect(code), moves=5)
        prompts = [guest.connect(code).view["prompt"] for guest in (ada, bob)]
        back_up(first, file)
    restore(postgresql_database, file)
    with serving(tmp_path, database=postgresql_database) as server:
        assert ok(server.stranger.get(f"/matches/{finished}/moves")) == moves
        assert ok(server.stranger.get(f"/players/{ada.id}/ratings/leader"))["items"] == ratings
        clients = [server.welcome_back(guest).connect(code) for guest in (ada, bob)]
        assert [client.view["prompt"] for client in clients] == prompts
        play_out(*clients)
        listed = ok(server.stranger.get("/matches"))["items"]
        assert [match["id"] for match in listed] == [running, rated, finished]
    back_up(postgresql_database, file)
    restore(last, file)
    there, here = contents(postgresql_database), contents(last)
    assert {name: sorted(map(repr, rows)) for name, rows in here.items()} == {
        name: sorted(map(repr, rows)) for name, rows in there.items()
    }


def test_a_backup_is_of_one_moment_and_lets_others_write(database, file):
    engine = open_database(with_players(database, "Ada"))

    @event.listens_for(engine, "before_cursor_execute")
    def join_between_the_tables(_connection, _cursor, statement, *_):
        if "FROM tokens" in statement:
            with as_it_is(database) as other:
                add_player(other, "Bob")

    archive.write_archive(engine, file)
    engine.dispose()
    assert ask(database, "SELECT count(*) FROM tokens") == [2]
    assert [row["hash"] for row in dict(archive.read_archive(file))["tokens"]] == ["Ada"]


def test_restore_takes_a_database_with_a_schema_but_not_one_with_data(tmp_path, database, file):
    back_up(with_players(database_in(tmp_path / "old"), "Ada"), file)
    restore(with_players(database), file)
    with pytest.raises(StoreError, match="already holds data"):
        restore(database, file)
    assert ask(database, "SELECT name FROM players") == ["Ada"]


def test_restore_waits_for_the_server_to_be_stopped(tmp_path, file):
    back_up(with_players(database_in(tmp_path / "old"), "Ada"), file)
    with sole_server(database_in(tmp_path)), pytest.raises(StoreError, match="Stop it first"):
        restore(database_in(tmp_path), file)


def edited(old, new):
    return lambda whole: gzip.compress(gzip.decompress(whole).replace(old, new))


DAMAGE = {
    "cut short": lambda whole: whole[:-20],
    "without its checksum": lambda whole: whole[:-4],
    "a changed byte": lambda whole: whole[:99] + bytes([whole[99] ^ 1]) + whole[100:],
    "without its last line": edited(b'{"type":"end","rows":2}\n', b""),
    "empty": lambda _: b"",
    "another file": lambda _: b"a shopping list",
    "a broken reference": edited(b'["Ada","Ada"', b'["Eva","Ada"'),
    "a newer schema": edited(b'"revision":"', b'"revision":"99'),
}


def test_a_bad_archive_is_refused_and_leaves_nothing(tmp_path, database, file):
    source = with_players(database_in(tmp_path / "old"), "Ada")
    with as_it_is(source) as connection:
        connection.execute(tokens.update().values(hash="secret"))
    back_up(source, file)
    whole = file.read_bytes()
    for name, damage in DAMAGE.items():
        file.write_bytes(damage(whole))
        with pytest.raises(StoreError, match=r"damaged|not a backup|refers|foreign key|newer"):
            restore(database, file)
        with as_it_is(database) as connection:
            assert inspect(connection).get_table_names() == [], name


def test_a_backup_replaces_only_an_earlier_backup(tmp_path, file):
    database = with_players(database_in(tmp_path), "Ada")
    back_up(database, file)
    back_up(database, file)
    with pytest.raises(StoreError, match="not an earlier backup"):
        back_up(database, tmp_path / "tavolata.db")
    assert ask(database, "SELECT name FROM players") == ["Ada"]


def test_a_misspelt_database_is_neither_made_nor_backed_up(tmp_path, file):
    with pytest.raises(StoreError, match="no such database"):
        back_up(database_in(tmp_path), file)
    assert list(tmp_path.iterdir()) == []


def test_an_older_archive_is_migrated(tmp_path, database, file, next_release):
    back_up(with_players(database_in(tmp_path / "old"), "Ada"), file)
    next_release()
    restore(with_players(database), file)
    assert ask(database, "SELECT name || ': ' || motto FROM players") == ["Ada: ciao"]


def test_a_row_may_refer_to_a_much_later_one(tmp_path, database, file, next_release, monkeypatch):
    monkeypatch.setattr(archive, "_BATCH", 1)
    next_release()
    source = with_players(database_in(tmp_path / "old"), "Ada", "Bob")
    ask(source, "UPDATE players SET rival = 'Bob' RETURNING id")
    back_up(source, file)
    restore(database, file)
    assert ask(database, "SELECT rival FROM players") == ["Bob", "Bob"]


def test_nodes_that_start_together_back_up_and_migrate_once(
    tmp_path, database, next_release, caplog
):
    with_players(database, "Ada")
    next_release()
    with ThreadPoolExecutor() as nodes:
        list(nodes.map(lambda _: open_database(database, tmp_path / "safe").dispose(), range(3)))
    assert ask(database, "SELECT motto FROM players") == ["ciao"]
    assert caplog.text.count("Upgrading the database") == 1
    [file] = (tmp_path / "safe").iterdir()
    [ada] = dict(archive.read_archive(file))["players"]
    assert (ada["name"], "motto" in ada) == ("Ada", False)


def test_a_failed_migration_changes_nothing(tmp_path, database, next_release):
    before = contents(with_players(database, "Ada"))
    next_release(then="op.execute('DELETE FROM players')")
    with pytest.raises(StoreError, match=r"refers|foreign key"):
        open_database(database, tmp_path)
    assert contents(database) == before


def test_no_migration_runs_without_its_backup(tmp_path, next_release):
    database = with_players(database_in(tmp_path), "Ada")
    (tmp_path / "backups").write_text("a file, where a folder should be")
    next_release()
    with pytest.raises(StoreError, match="was not upgraded"):
        open_database(database)
    assert ask(database, "SELECT version_num FROM alembic_version") != ["next"]
