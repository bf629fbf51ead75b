"""Many tables play through a fault. Nothing that anyone saw is lost, and every match ends.

`pytest tests/faults -k killed --kills 200 -s` is the long run.
"""

import random
import resource
import time
from contextlib import ExitStack, contextmanager

import psycopg
import pytest

from app.store.database.connections import open_database
from app.store.database.schema import log
from app.store.tables.invites import table_with
from tests.faults.audit import audit
from tests.faults.crowd import Crowd
from tests.faults.nodes import Node
from tests.support.server import PATIENCE, database_in, play_out, serving


@contextmanager
def playing(folder, database, nodes=1, tables=2):
    with ExitStack() as stack:
        started = [stack.enter_context(Node(folder, database)) for _ in range(nodes)]
        for node in started:
            node.launch()
        for node in started:
            node.wait()
        with Crowd(started, tables) as crowd:
            crowd.plays_on()
            yield crowd, *started
            crowd.plays_on()
            crowd.finish()
    checked = audit(database, crowd)
    print(dict(checked))
    assert min(checked[kind] for kind in ("matches", "answer", "bot", "time_up")) > 0
    for node in started:
        assert "Traceback" not in node.log.read_text()


def test_a_server_that_is_killed_again_and_again(tmp_path, database, pytestconfig):
    kills, dice = pytestconfig.getoption("kills"), random.Random(9)
    with playing(tmp_path, database, tables=2 if kills < 10 else 9) as (_, node):
        for _ in range(kills):
            # Any moment will do: while tables load, or in full play.
            time.sleep(dice.uniform(0, 0.6))
            node.kill()
            node.start()


def test_matches_go_on_when_one_of_two_nodes_dies(tmp_path, postgresql_database):
    with playing(tmp_path, postgresql_database, nodes=2) as (crowd, first, second):
        first.kill()
        crowd.plays_on()
        first.start()
        second.kill()


def test_the_database_crashes_and_comes_back(tmp_path, own_postgresql):
    with playing(tmp_path, own_postgresql.url, nodes=2) as (crowd, *_):
        own_postgresql.stop(crash=True)
        crowd.is_told("unavailable")
        own_postgresql.start()
        crowd.plays_on()
        own_postgresql.restart()


@contextmanager
def no_room_in_files(node):
    if not hasattr(resource, "prlimit"):
        pytest.skip("only Linux can limit another process's files")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(node.process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    yield
    resource.prlimit(node.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def no_room_in_postgresql(database):
    """A trigger raises the error that PostgreSQL gives when it cannot extend a table."""
    with psycopg.connect(database, autocommit=True) as connection:
        connection.execute("""
            CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
                AS 'BEGIN RAISE disk_full; END';
            CREATE TRIGGER no_room BEFORE INSERT ON log EXECUTE FUNCTION no_room()
        """)
        yield
        connection.execute("DROP TRIGGER no_room ON log")


def test_the_disk_is_full_for_a_while(tmp_path, database):
    with playing(tmp_path, database) as (crowd, node):
        in_a_file = database.startswith("sqlite")
        with no_room_in_files(node) if in_a_file else no_room_in_postgresql(database):
            crowd.is_told("not_saved")


def test_sigterm_closes_cleanly_and_people_come_back(tmp_path):
    with playing(tmp_path, database_in(tmp_path)) as (crowd, node):
        node.process.terminate()
        node.process.join(PATIENCE)
        assert node.process.exitcode == 0
        crowd.wait(lambda: all(person.goodbyes for person in crowd.people), "the sockets to close")
        # 1012 is "service restart".
        assert {code for person in crowd.people for code in person.goodbyes} == {1012}
        node.start()


def test_a_damaged_match_stops_neither_the_start_nor_the_others(tmp_path, database):
    with serving(tmp_path, database=database) as server:
        ada = server.guest()
        damaged, sound = (ada.open_table("leader", bots=1) for _ in range(2))
        for code in (damaged, sound):
            ada.start(code)
    engine = open_database(database)
    with engine.begin() as connection:
        its_moves = log.update().filter_by(table_id=table_with(connection, damaged), kind="move")
        connection.execute(its_moves.values(events=b"\x00\xff"))
    engine.dispose()
    with serving(tmp_path, database=database) as server:
        ada = server.welcome_back(ada)
        assert ada.connect(damaged).view["table"]["status"] == "halted"
        client = ada.connect(sound)
        play_out(client)
        assert client.view["result"]
