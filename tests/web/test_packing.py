"""Packing a finished match changes its size, and nothing that anyone can read."""

from collections import Counter

import pytest
from sqlalchemy import func, select

from app.store import StoreError
from app.store.database.backups import back_up, restore
from app.store.database.schema import log, matches, nodes, presence
from app.store.database.stamps import now
from app.store.tables import packing
from app.store.tables.entries import MOVE, PACK
from tests.support.format_fixture import FIXTURES, load
from tests.support.server import database_in, ok, play_out, serving, wait_until
from tests.support.stored import everything_stored, killed_after, on_its_loop
from tests.tables.quiz import play_quiz

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


@pytest.fixture(autouse=True)
def only_when_told(monkeypatch):
    monkeypatch.setattr(packing, "LOOK_SECONDS", 1000)


def pack(server):
    return on_its_loop(server, server.app.state.store.packer.pack_all())


def engine_of(server):
    return server.app.state.store.engine


def kinds(server):
    with engine_of(server).connect() as connection:
        return Counter(connection.scalars(select(log.c.kind)))


def afresh(guest, code):
    """The first frame of a table that is loaded from the store."""
    cache = guest.server.app.state.cache

    async def unload():
        for table in list(cache.live.values()):
            table.retire()

    on_its_loop(guest.server, unload())
    return guest.connect(code)


def answers(guest, code, match):
    routes = [
        f"/api/v1/matches/{match}",
        f"/api/v1/matches/{match}/moves",
        f"/api/v1/matches/{match}/moves?limit=5&cursor=7",
        f"/api/v1/matches/{match}/moves?cursor=9999",
        "/api/v1/matches?after=0",
        "/api/v1/matches/moves/export",
        "/api/v1/me/data",
        f"/matches/{match}/frames",
    ]
    responses = [guest.server.http.get(route, headers=guest.headers) for route in routes]
    assert [response.status_code for response in responses] == [200] * len(routes)
    return [*(response.text for response in responses), afresh(guest, code).frames[0]]


def test_every_answer_stays_the_same_and_so_in_a_backup(server, database, tmp_path):
    ada, bob = server.guest("Ada"), server.guest("Bob")
    code = ada.open_table("leader", bob)
    match = ada.start(code)
    clients = ada.connect(code), bob.connect(code)
    play_out(*clients, moves=5)
    clients[0].send(type="chat", text="in mid-match")
    play_out(*clients)
    before = answers(ada, code, match)

    assert (pack(server), pack(server)) == (1, 0)

    assert (kinds(server)[MOVE], kinds(server)[PACK], kinds(server)["remark"]) == (0, 1, 1)
    assert answers(ada, code, match) == before
    back_up(database, tmp_path / "copy.ndjson.gz")
    restore(database_in(tmp_path / "copy"), tmp_path / "copy.ndjson.gz")
    with serving(tmp_path / "copy") as copy:
        assert answers(copy.welcome_back(ada), code, match) == before


@on_sqlite
@pytest.mark.parametrize("loaded_again", [False, True])
def test_a_packed_table_takes_a_rematch(server, quiz, loaded_again):
    ada = server.guest()
    # No bots: one would move first in the rematch, and might end it.
    code, first = play_quiz(ada, server.guest("Bob"), server.guest("Cy"))
    pack(server)
    client = afresh(ada, code) if loaded_again else ada.connect(code)
    assert client.view["result"]["scores"] == [5, 7, 5]

    second = ada.start(code)

    client.until(lambda view: view["table"]["match"] == second)
    assert pack(server) == 0
    assert afresh(ada, code).view["table"]["match"] == second
    assert len(ok(ada.get(f"/matches/{first}/moves"))["items"]) == 2


def test_a_server_packs_by_itself_but_not_at_once(tmp_path, quiz, monkeypatch):
    monkeypatch.setattr(packing, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(packing, "AGE_SECONDS", 1000)
    with serving(tmp_path) as server:
        play_quiz(server.guest())
        assert on_its_loop(server, server.app.state.store.packer.pack_all(1000)) == 0
        monkeypatch.setattr(packing, "AGE_SECONDS", 0)
        wait_until(lambda: kinds(server)[PACK], "the match to be packed")


@on_sqlite
def test_a_kill_leaves_each_match_whole_and_the_rest_are_packed_later(server, quiz, monkeypatch):
    monkeypatch.setattr(packing, "_ENTRIES_AT_ONCE", 1)
    ada = server.guest()
    ids = [play_quiz(ada)[1] for _ in range(3)]
    before = [ok(ada.get(f"/matches/{id}/moves")) for id in ids]
    with killed_after(server.app.state.store, 1), pytest.raises(StoreError):
        pack(server)
    assert [ok(ada.get(f"/matches/{id}/moves")) for id in ids] == before
    pack(server)
    assert (kinds(server)[MOVE], kinds(server)[PACK]) == (0, 3)
    assert [ok(ada.get(f"/matches/{id}/moves")) for id in ids] == before


def test_typed_answers_in_a_pack_are_downloaded_and_erased(server, quiz):
    ada, bob = server.guest("Zebedea"), server.guest("Bob")
    code, match = play_quiz(ada, bob, typed="Xanadu")
    pack(server)
    assert ok(ada.get("/me/data"))["typed"] == [["Xanadu", "other"]]
    assert "Xanadu" in everything_stored(engine_of(server))

    ok(ada.request("DELETE", "/me"))

    assert "Xanadu" not in everything_stored(engine_of(server))
    assert kinds(server)[PACK] == 1
    assert ok(bob.get(f"/matches/{match}/moves"))["items"][1]["text"] == ["[1]", "[2]"]
    assert afresh(bob, code).view["result"]["scores"] == [5, 7, 5]


def prepared_exchange(server):
    """What a node has compressed, and is yet to store."""
    with engine_of(server).connect() as connection:
        (match,) = packing._waiting(2**62, -1, connection)
        return packing._packing(match, connection)


def test_packing_does_not_undo_an_erasure_that_overtakes_it(server, quiz):
    ada = server.guest()
    play_quiz(ada, typed="Xanadu")
    exchange = prepared_exchange(server)
    ok(ada.request("DELETE", "/me"))
    with engine_of(server).begin() as connection:
        exchange(connection)
    assert pack(server) == 1
    assert "Xanadu" not in everything_stored(engine_of(server))


@pytest.mark.parametrize("typed", [None, "Xanadu"])
def test_two_nodes_may_pack_one_match(server, quiz, typed):
    play_quiz(server.guest(), typed=typed)
    exchange = prepared_exchange(server)
    pack(server)
    packed = everything_stored(engine_of(server))
    with engine_of(server).begin() as connection:
        exchange(connection)
    assert everything_stored(engine_of(server)) == packed


def test_a_match_waits_for_a_silent_node_that_has_its_table(postgresql_database, tmp_path, quiz):
    with serving(tmp_path, database=postgresql_database) as server:
        play_quiz(server.guest())
        with engine_of(server).begin() as connection:
            table_id = connection.scalar(select(matches.c.table_id))
            connection.execute(nodes.insert(), {"id": 1, "expires_at": now() - 10_000})
            watching = {"table_id": table_id, "node_id": 1, "players": [None], "since": 0}
            connection.execute(presence.insert(), watching)
        assert pack(server) == 0
        with engine_of(server).begin() as connection:
            connection.execute(presence.delete().filter_by(node_id=1))
        assert pack(server) == 1


@on_sqlite
def test_a_damaged_pack_halts_its_table_and_nothing_else(server, quiz):
    ada = server.guest()
    code, _ = play_quiz(ada)
    pack(server)
    with engine_of(server).begin() as connection:
        connection.execute(log.update().filter_by(kind=PACK).values(events=b"damaged"))
    assert afresh(ada, code).view["table"]["status"] == "halted"
    assert ada.start(code)
    ok(ada.request("DELETE", "/me"))


def test_a_released_database_is_packed_and_its_file_shrinks(tmp_path):
    _, games = load(FIXTURES / "format-0.1.0.json", database_in(tmp_path), tmp_path)
    routes = [f"/matches/{each['finished']['match']}/moves" for each in games.values()]
    with serving(tmp_path) as server:
        before = [server.stranger.get(route).content for route in routes]
        size = sum(file.stat().st_size for file in tmp_path.glob("tavolata.db*"))

        pack(server)

        assert kinds(server)[PACK] == len(games)
        assert [server.stranger.get(route).content for route in routes] == before
        with engine_of(server).connect() as connection:
            packs = select(func.avg(func.length(log.c.events))).filter_by(kind=PACK)
            assert connection.scalar(packs) < 20_000
        assert sum(file.stat().st_size for file in tmp_path.glob("tavolata.db*")) < size / 2
