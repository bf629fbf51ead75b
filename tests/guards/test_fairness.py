"""No request holds up the others, and a server says when it is unwell."""

import asyncio
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from itertools import islice
from threading import Event

import pytest
from sqlalchemy.exc import DBAPIError, OperationalError

from app.rules.engine import Refusal
from app.store import Store
from app.store.database import connections
from app.store.records import matches
from app.tables.live import cluster
from app.web.guards import frames, heavy_reads
from tests.support.server import PATIENCE, ok, problem, serving, wait_until


def test_heavy_reads_beyond_the_bound_are_refused_at_once_and_play_goes_on(tmp_path, monkeypatch):
    monkeypatch.setattr(heavy_reads, "WAITING", 3)
    with serving(tmp_path) as server, ThreadPoolExecutor(12) as pool:
        match = server.guest().play_bots()
        records, go_on, running = server.app.state.store.matches, Event(), []
        moves = records.moves

        async def slowly(*arguments):
            running.append(1)
            await asyncio.to_thread(go_on.wait, PATIENCE)
            return await moves(*arguments)

        monkeypatch.setattr(records, "moves", slowly)
        paths = [f"/api/v1/matches/{match}/moves", f"/matches/{match}/frames"] * 6
        answers = as_completed([pool.submit(server.http.get, path) for path in paths])
        refused = [each.result() for each in islice(answers, 7)]
        assert {(each.status_code, each.headers["retry-after"]) for each in refused} == {(429, "5")}
        assert server.guest("Bob").play_bots()
        assert len(running) == heavy_reads.RUNNING
        go_on.set()
        assert [each.result().status_code for each in answers] == [200] * 5
        assert server.http.get(paths[0]).status_code == 200


@pytest.mark.anyio
@pytest.mark.parametrize("anyio_backend", ["asyncio"])
async def test_a_slow_reader_keeps_a_place_but_no_turn_and_not_for_ever(anyio_backend):
    lane, taken = heavy_reads.Lane(running=1, waiting=1, patience=0.05), []

    async def dawdle(message):
        taken.append(len(message["body"]))
        await asyncio.Event().wait()

    with ExitStack() as first:
        send = await lane.enter(first, dawdle)
        sending = asyncio.create_task(send({"body": bytes(10**6)}))
        with ExitStack() as second:
            await lane.enter(second, dawdle)
            with pytest.raises(Refusal, match="Too many"):
                await lane.enter(ExitStack(), dawdle)
        await sending
    assert taken == [64 * 1024]


def test_lists_and_statistics_take_only_a_few_of_the_threads_that_play_needs(serve, monkeypatch):
    server = serve()
    ada, go_on, running = server.guest(), Event(), []
    monkeypatch.setattr(heavy_reads.Lane, "_leave", lambda _: running.append("left"))
    paths = ["/matches", "/leaderboards", f"/players/{ada.id}", "/api/v1/players/search?name=a"]
    paths += ["/api/v1/games/leader/leaderboard/export", f"/api/v1/players/{ada.id}/statistics"]
    paths += ["/games/leader"]
    for path in paths:
        assert server.http.get(path).is_success
    wait_until(lambda: len(running) == len(paths), "each to have had a place")
    monkeypatch.undo()
    running.clear()
    newest = matches.newest

    def slowly(*arguments):
        running.append(1)
        go_on.wait(PATIENCE)
        return newest(*arguments)

    monkeypatch.setattr(matches, "newest", slowly)
    with ThreadPoolExecutor(40) as pool:
        answers = [pool.submit(server.http.get, "/api/v1/matches") for _ in range(40)]
        wait_until(lambda: len(running) >= heavy_reads.LISTS_RUNNING, "the reads")
        assert server.guest("Bob").open_table("leader", bots=1)
        assert len(running) == heavy_reads.LISTS_RUNNING
        go_on.set()
        assert {each.result().status_code for each in answers} == {200}


def test_pauses_are_limited_over_all_of_a_players_sockets(serve, monkeypatch):
    monkeypatch.setattr(frames, "GESTURES_A_MINUTE", 2)
    ada = serve().guest()
    ada.start(code := ada.open_table("leader", bots=1))
    first, second = ada.connect(code), ada.connect(code)
    for on in (True, False):
        first.send(type="pause", on=on)
        first.until(lambda view, on=on: (view["table"]["paused"] is not None) == on)
    second.send(type="pause")
    assert second.error() == "too_fast"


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
    with pytest.raises(DBAPIError) as failure:
        suspended.exec_driver_sql("SELECT 1")
    assert failure.value.connection_invalidated
    suspended.close()
    engine.dispose()


@pytest.mark.postgresql
def test_a_node_that_is_suspended_in_a_many_row_write_loses_them_too(
    serve, postgresql_database, monkeypatch
):
    monkeypatch.setattr(connections, "IDLE_TRANSACTION_MS", 500)
    monkeypatch.setattr(cluster, "BEAT_SECONDS", 0.2)
    serve(database=postgresql_database)
    engine = Store(postgresql_database).engine
    went_on = []

    def rows():
        yield from ([key] for key in range(1, 2000))
        with engine.connect() as other:
            held = "SELECT NOT pg_try_advisory_xact_lock(1)"
            wait_until(lambda: locked(other, held), "the first row's lock")
            other.exec_driver_sql("SET lock_timeout = '10s'; SELECT pg_advisory_xact_lock(1)")
            went_on.append(True)

    def locked(other, query):
        with other.begin():
            return other.exec_driver_sql(query).scalar()

    suspended = engine.raw_connection()
    # The driver's words depend on the moment at which it notices.
    with pytest.raises(engine.dialect.loaded_dbapi.OperationalError):
        suspended.cursor().executemany("SELECT pg_advisory_xact_lock(1 + 0 * %s)", rows())
    assert went_on
    suspended.invalidate()
    engine.dispose()
