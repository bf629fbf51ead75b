"""`serve --workers 2`, as a host would run it."""

import os
import signal
from pathlib import Path

import psycopg
import pytest
from pydantic import ValidationError

from app.settings import Settings
from tests.faults.audit import audit
from tests.faults.crowd import Crowd
from tests.faults.nodes import PACE
from tests.support.server import server_process, wait_until


def test_sqlite_refuses_a_second_worker():
    with pytest.raises(ValidationError, match="SQLite takes one worker"):
        Settings(database="sqlite:///cards.db", workers=2)


def workers_of(process):
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    return [int(id) for id in children if "spawn_main" in Path(f"/proc/{id}/cmdline").read_text()]


@pytest.mark.skipif(not Path("/proc").is_dir(), reason="it finds the workers in /proc")
def test_a_dead_worker_is_replaced_and_none_outlives_its_supervisor(tmp_path, postgresql_database):
    def nodes():
        with psycopg.connect(postgresql_database) as connection:
            return connection.execute("SELECT count(*) FROM nodes").fetchone()[0]

    with server_process(tmp_path, database=postgresql_database, workers=2, pace=PACE) as server:
        log = tmp_path / "server.log"
        wait_until(lambda: "is ready" in log.read_text(), "both workers")
        with Crowd([server], tables=1) as crowd:
            crowd.plays_on()
            os.kill(workers_of(server.process)[0], signal.SIGKILL)
            crowd.plays_on()
            crowd.finish()
        wait_until(lambda: nodes() == 3, "another worker")
        server.process.kill()
        # Only the one that was killed could not take its row away.
        wait_until(lambda: nodes() == 1, "the workers to stop")
    assert log.read_text().count("is ready") == 1
    assert audit(postgresql_database, crowd)["matches"] >= 1
