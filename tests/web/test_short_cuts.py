"""Each short cut gives what its plain path gives, and steps aside for a library that differs."""

import asyncio
import gc
import weakref
from types import SimpleNamespace

import pytest
from sqlalchemy import select
from starlette.testclient import TestClient
from websockets.frames import Frame, Opcode

from app import short_cuts
from app.settings import Settings
from app.store.database import schema
from app.web import garbage_collection
from app.web.application import create_app
from app.web.socket import protocol
from app.web.socket.outlets import MOST_BYTES_BEHIND, AsgiOutlet
from tests.support.postgresql import empty_database
from tests.support.server import database_in, ok, play_out, server_process, serving


def test_the_pinned_libraries_take_their_short_cuts():
    assert {"socket", "statements", "routes"} <= short_cuts.available()


@pytest.mark.parametrize(
    ("library", "dropped"),
    [
        ("uvicorn", "socket"),
        ("websockets", "socket"),
        ("sqlalchemy", "statements"),
        ("fastapi", "routes"),
    ],
)
def test_another_version_of_a_library_takes_the_plain_path(monkeypatch, library, dropped):
    usual, version = short_cuts.available(), short_cuts.version
    monkeypatch.setattr(
        short_cuts, "version", lambda name: "999.0.0" if name == library else version(name)
    )
    assert short_cuts.available() == usual - {dropped}


def test_a_host_can_turn_short_cuts_off(monkeypatch):
    monkeypatch.setenv("TAVOLATA_SHORT_CUTS_OFF", "socket, collector")
    assert short_cuts.available() == {"statements", "routes"}


def test_a_page_builds_only_the_routes_that_it_could_be(tmp_path):
    app = create_app(Settings(database=database_in(tmp_path)))
    with TestClient(app) as client:
        assert client.get("/robots.txt").status_code == 200
    built = {route.path for route in app.routes if getattr(route, "is_built", False)}
    assert "/robots.txt" in built
    assert not any(path.startswith("/api/") for path in built)


def test_routes_answer_alike_whenever_they_are_built(tmp_path):
    def answers(off):
        with server_process(tmp_path, short_cuts_off=off) as server:
            asked = [
                server.http.get("/api/v1/openapi.json"),
                server.http.get("/api/v1/matches?limit=many"),
                server.http.put("/api/v1/me"),
                server.http.get("/api/v1/nothing"),
            ]
            return [(it.status_code, it.headers.get("allow"), it.json()) for it in asked]

    plain = answers("routes")
    assert [status for status, _, _ in plain] == [200, 422, 405, 404]
    assert answers("") == plain


def test_the_application_is_ordinary_asgi(tmp_path):
    with TestClient(create_app(Settings(database=database_in(tmp_path), pace=0))) as client:
        client.post("/api/v1/players", json={"name": "Ada"})
        table = {"game": "leader", "seats": 2, "first": 0}
        path = f"/api/v1/tables/{client.post('/api/v1/tables', json=table).json()['code']}"
        client.post(f"{path}/start", json={"fill": "random"})
        with client.websocket_connect(f"{path}/socket") as socket:
            prompt = socket.receive_json()["view"]["prompt"]
            socket.send_json({"type": "move", "prompt": prompt["id"], "option": "0"})
            assert socket.receive_json()["events"][0]["to"] == "trick"


def a_match_and_what_it_stored(folder, **settings):
    folder.mkdir()
    with serving(folder, **settings) as server:
        ada, bob = server.guest(), server.guest("Bob")
        code = ada.open_table("leader", bob)
        ada.start(code)
        clients = ada.connect(code), bob.connect(code)
        play_out(*clients)
        moves = [frame for frame in clients[1].frames if frame["type"] == "patch"][:-1]
        matches, seats = schema.matches.c, schema.match_seats.c
        queries = (
            select(schema.log.c["number", "kind", "events", "savepoint"]).order_by("number"),
            select(matches["revision", "options", "result", "moves", "rated", "voided", "unrated"]),
            select(seats["seat", "rank", "score", "won", "side", "hinted"]),
        )
        with server.app.state.store.engine.connect() as connection:
            rows = [connection.execute(query).all() for query in queries]
        return (
            moves,
            rows,
            [each["rating"] for each in ok(ada.get("/games/leader/leaderboard"))["items"]],
        )


def test_the_plain_paths_send_and_store_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr("app.tables.model.table_match.secrets", SimpleNamespace(token_hex=str))
    quick = a_match_and_what_it_stored(tmp_path / "quick")
    monkeypatch.setattr(short_cuts, "IN_USE", set())
    assert a_match_and_what_it_stored(tmp_path / "plain") == quick
    assert len(quick[0]) == 47


def test_on_postgresql_they_store_the_same_too(tmp_path, monkeypatch, postgresql_database):
    monkeypatch.setattr("app.tables.model.table_match.secrets", SimpleNamespace(token_hex=str))
    quick = a_match_and_what_it_stored(tmp_path / "quick", database=postgresql_database)
    monkeypatch.setattr(short_cuts, "IN_USE", set())
    with empty_database(postgresql_database) as another:
        assert a_match_and_what_it_stored(tmp_path / "plain", database=another) == quick


@pytest.mark.parametrize("size", [0, 125, 126, 65_535, 65_536])
def test_a_frame_of_any_size_is_sent_as_the_library_would_send_it(size):
    text = b"x" * size
    assert protocol._head_for(size) + text == Frame(Opcode.TEXT, text).serialize(mask=False)


def test_the_plain_socket_drops_a_reader_that_falls_behind():
    async def fall_behind():
        never = asyncio.Event().wait
        outlet = AsgiOutlet(never, lambda _: never())
        for _ in range(3):
            outlet.write(b" " * MOST_BYTES_BEHIND)
        return await outlet.receive()

    assert asyncio.run(fall_behind())["type"] == "websocket.disconnect"


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector(monkeypatch):
    """It has taken over, and its rounds are run by hand."""
    loop = SimpleNamespace(call_later=lambda *_: None)
    monkeypatch.setattr(
        garbage_collection, "asyncio", SimpleNamespace(get_running_loop=lambda: loop)
    )
    monkeypatch.setattr(short_cuts, "IN_USE", {"collector"})
    collector = garbage_collection.Collector(tables := [])
    collector.tables = tables
    collector.take_over()
    yield collector
    gc.unfreeze()
    gc.enable()


def test_the_collector_frees_young_cycles_at_once(collector):
    knot = weakref.ref(Knot())
    assert not gc.isenabled()
    assert knot()
    collector._collect_young()
    assert not knot()


@pytest.mark.parametrize(
    ("tables", "knots", "is_due"), [(5, 0, False), (2000, 0, True), (0, 20_000, True)]
)
def test_the_collector_looks_sooner_with_many_tables_or_new_objects(
    collector, tables, knots, is_due
):
    knot = weakref.ref(Knot())
    collector.tables += range(tables)
    for _ in range(knots):
        Knot()
    collector._watch_young()
    assert (knot() is None) == is_due


def test_the_collector_frees_old_cycles_only_when_tables_do_not_explain_the_memory(
    collector, monkeypatch
):
    monkeypatch.setattr(garbage_collection, "SPARE_OBJECTS", 20_000)
    knots = [Knot() for _ in range(50_000)]
    collector._collect_young()
    knot = weakref.ref(knots[0])
    del knots
    collector.tables += range(1000)
    collector._collect_old()
    assert knot()
    collector.tables.clear()
    collector._collect_old()
    assert not knot()


def test_without_its_short_cut_the_collector_is_left_alone(monkeypatch):
    monkeypatch.setattr(short_cuts, "IN_USE", set())
    garbage_collection.Collector([]).take_over()
    assert gc.isenabled()
