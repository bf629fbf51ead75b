"""No request holds up the others, and a server says when it is unwell."""

import asyncio
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice
from threading import Event

import pytest
from sqlalchemy.exc import OperationalError

from app.store import Store
from app.store.database import connections
from app.web.guards import heavy_reads
from tests.support.server import PATIENCE, ok, problem, serving


def test_heavy_reads_beyond_the_bound_are_refused_at_once_and_play_goes_on(tmp_path, monkeypatch):
    monkeypatch.setattr(heavy_reads, "WAITING", 3)
    with serving(tmp_path) as server, ThreadPoolExecutor(12) as pool:
        match = server.guest().play_bots()
        matches, go_on, running = server.app.state.store.matches, Event(), []
        moves = matches.moves

        async def slowly(*arguments):
            running.append(1)
            await asyncio.to_thread(go_on.wait, PATIENCE)
            return await moves(*arguments)

        monkeypatch.setattr(matches, "moves", slowly)
        paths = [f"/api/v1/matches/{match}/moves", f"/matches/{match}/frames"] * 6
        answers = as_completed([pool.submit(server.http.get, path) for path in paths])
        refused = [each.result() for each in islice(answers, 7)]
        assert {(each.status_code, each.headers["retry-after"]) for each in refused} == {(429, "5")}
        assert server.guest("Bob").play_bots()
        assert len(running) == heavy_reads.RUNNING
        go_on.set()
        assert [each.result().status_code for each in answers] == [200] * 5
        assert server.http.get(paths[0]).status_code == 200


def test_chat_is_limited_over_all_of_a_players_sockets_and_for_the_table(tmp_path):
    limits = {"chat_per_player_per_minute": 2, "chat_per_table_per_minute": 3}
    with serving(tmp_path, rate_limits=True, **limits) as server:
        ada, bob = server.guest(), server.guest("Bob")
        code = ada.open_table("leader", bob)

        def says(guest):
            with (client := guest.connect(code)).connection:
                client.send(type="chat", text="Ciao")
                while not ((frame := client.receive()).get("events") or "code" in frame):
                    pass
            return frame.get("code", "said")

        assert says(server.guest("Eve")) == "not_seated"
        outcomes = [says(guest) for guest in (ada, ada, ada, bob, bob)]
        assert outcomes == ["said", "said", "too_fast", "said", "too_fast"]


def test_health_fails_while_nothing_can_be_stored(tmp_path, monkeypatch):
    def full(_group):
        raise OperationalError("COMMIT", None, OSError("database or disk is full"))

    with serving(tmp_path) as server:
        with monkeypatch.context() as fault:
            fault.setattr(server.app.state.store.writer, "_commit", full)
            assert problem(server.stranger.post("/players", name="Ada"))[0] == 503
            assert server.http.get("/healthz").status_code == 503
        assert server.healthy()


def test_a_very_long_host_and_a_wrong_method_are_refused_clearly(tmp_path):
    with serving(tmp_path) as server:
        code = ok(server.guest().post("/tables", game="leader", seats=2))["code"]
        long = server.http.get(f"/api/v1/tables/{code}/qr.svg", headers={"Host": "a" * 5000})
        assert problem(long) == (400, "malformed_request")
        assert server.http.put("/api/v1/me").headers["allow"] == "GET, HEAD, PATCH, DELETE"


@pytest.mark.postgresql
def test_a_suspended_node_loses_its_locks(postgresql_database, monkeypatch):
    monkeypatch.setattr(connections, "IDLE_TRANSACTION_MS", 500)
    engine = Store(postgresql_database).engine
    suspended = engine.connect()
    suspended.exec_driver_sql("SELECT pg_advisory_xact_lock(1)")
    with engine.connect() as other:
        other.exec_driver_sql(f"SET lock_timeout = '{PATIENCE}s'; SELECT pg_advisory_xact_lock(1)")
    with pytest.raises(Exception, match=r"idle-in-transaction|closed the connection"):
        suspended.exec_driver_sql("SELECT 1")
    suspended.close()
    engine.dispose()
