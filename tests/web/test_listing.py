"""Listed tables, a player's own tables between matches, and closing a table."""

import pytest

from app.tables.live import listing, own_tables
from app.tables.model import listing as one_table
from tests.support.server import ok, play_out, problem, serving, wait_until


@pytest.fixture(autouse=True)
def always_counting(monkeypatch):
    monkeypatch.setattr(listing, "COUNT_SECONDS", 0)


def house(host, code, **settings):
    return host.request("PATCH", f"/tables/{code}", json={"house": settings})


def listed(server):
    return {table["code"]: table for table in ok(server.stranger.get("/tables"))["items"]}


def is_listed(guest, code):
    return ok(guest.get(f"/tables/{code}"))["house"]["listed"]


def test_a_table_is_private_until_its_host_lists_it_to_join_or_to_watch(server):
    ada, bob = server.guest("Ada"), server.guest("<b>Bob</b>")
    code, other = ada.open_table("leader", empty=1), bob.open_table("leader", empty=1)
    assert listed(server) == {}
    assert problem(house(bob, code, listed=True)) == (403, "not_host")
    ok(house(ada, code, listed=True))
    ada.connect(code), ada.connect(code), bob.connect(code), bob.connect(other)
    wait_until(lambda: ok(server.stranger.get("/tables"))["playing"] == 2, "the count")
    assert listed(server) == {
        code: {
            "code": code, "game": "leader", "status": "lobby", "names": ["Ada"], "seats": 2,
            "free": 1, "playing": 1, "spectators": 1, "slow": False,
        }
    }  # fmt: skip
    assert "Join: one free seat" in server.http.get("/").text

    ok(bob.post(f"/tables/{code}/seats"))
    ada.start(code)
    assert (listed(server)[code]["status"], listed(server)[code]["free"]) == ("playing", 0)
    shelf = server.http.get("/listed", headers={"Accept-Language": "it"}).text
    assert all(it in shelf for it in (f"/t/{code}", "Guarda", "2 persone", "&lt;b&gt;Bob"))

    new = ok(ada.post(f"/tables/{code}/link"))["code"]
    assert list(listed(server)) == [new]
    ok(house(ada, new, listed=False))
    assert listed(server) == {}
    assert '<div id="listed"></div>' in server.http.get("/").text


def test_a_table_with_a_private_player_is_never_listed_however_they_came(server):
    ada, bob = server.guest("Ada"), server.guest("Bob")
    mia = ok(ada.post("/me/children", name="Mia"))["id"]
    code = ada.open_table("leader", empty=2)
    ok(house(ada, code, listed=True))
    ok(ada.post(f"/tables/{code}/seats", child=mia))
    assert (listed(server), is_listed(ada, code)) == ({}, False)
    assert problem(house(ada, code, listed=True)) == (409, "private_table")

    ok(ada.request("DELETE", f"/tables/{code}/seats/1"))
    ok(bob.post(f"/tables/{code}/seats"))
    assert listed(server) == {}
    ok(house(ada, code, listed=True))
    chatting = bob.connect(code)
    chatting.send(type="chat", text="Ciao")
    while not chatting.receive().get("events"):
        pass
    ok(bob.request("PATCH", "/me", json={"private": True}))
    assert (listed(server), is_listed(ada, code)) == ({}, False)

    # His name is still in the chat, which the list itself sees with nobody to tell it.
    ok(bob.request("DELETE", f"/tables/{code}/seats/1"))
    ok(bob.request("PATCH", "/me", json={"private": False}))
    ok(house(ada, code, listed=True))
    assert list(listed(server)) == [code]
    ok(bob.request("PATCH", "/me", json={"private": True}))
    assert listed(server) == {}


def test_the_list_survives_a_restart_and_the_operator_can_turn_it_off(tmp_path):
    with serving(tmp_path) as server:
        ada = server.guest()
        code = ada.open_table("leader", empty=1)
        ok(house(ada, code, listed=True))
    with serving(tmp_path, listing=False) as server:
        server.welcome_back(ada).connect(code)
        assert ok(server.stranger.get("/tables")) == {"items": [], "next": None, "playing": 0}
        assert code not in server.http.get("/").text
        assert problem(house(server.welcome_back(ada), code, listed=True)) == (403, "listing_off")
    with serving(tmp_path) as server:
        assert list(listed(server)) == [code]


def test_a_deserted_table_is_shown_only_while_someone_is_at_it_on_any_node(
    tmp_path, postgresql_database, monkeypatch
):
    monkeypatch.setattr(one_table, "SHOWN_MS", -1)
    with (
        serving(tmp_path, database=postgresql_database) as one,
        serving(tmp_path, database=postgresql_database) as two,
    ):
        ada = one.guest()
        code, slow = ada.open_table("leader", empty=1), ada.open_table("leader", empty=1)
        ok(house(ada, code, listed=True))
        ok(house(ada, slow, listed=True, slow=True))
        assert list(listed(two)) == [slow]
        socket = ada.connect(code)
        wait_until(lambda: code in listed(two), "the other node to show it")
        assert ok(two.stranger.get("/tables"))["playing"] == 1
        socket.close()
        wait_until(lambda: code not in listed(two), "the other node to hide it")

        ok(ada.request("DELETE", f"/tables/{slow}"))
        assert listed(two) == {}
        assert not two.guest("Bob").post(f"/tables/{slow}/seats").is_success


def test_a_lone_host_closes_a_lobby(server):
    ada, bob = server.guest("Ada"), server.guest("Bob")
    code = ada.open_table("leader", bob, bots=1)
    assert problem(ada.request("DELETE", f"/tables/{code}")) == (409, "not_alone")
    ok(bob.request("DELETE", f"/tables/{code}/seats/1"))
    ok(ada.request("DELETE", f"/tables/{code}"))
    assert problem(bob.post(f"/tables/{code}/seats")) == (404, "unknown_table")
    assert ok(ada.get("/me/tables"))["items"] == []

    running = ada.open_table("leader", bots=1)
    ada.start(running)
    assert problem(ada.request("DELETE", f"/tables/{running}")) == (409, "match_running")


def test_your_tables_keeps_a_table_between_matches_until_you_leave(server, monkeypatch):
    def own(guest):
        tables = ok(guest.get("/me/tables"))["items"]
        return [(table["code"], table["finished"], table["names"]) for table in tables]

    ada, bob = server.guest("Ada"), server.guest("Bob")
    code = ada.open_table("leader", bob)
    sockets = ada.connect(code), bob.connect(code)
    for _ in range(2):
        match = ada.start(code)
        assert own(bob) == [(code, False, ["Ada"])]
        sockets[0].send(type="resign", match=match)
        for socket in sockets:
            socket.until(lambda view, match=match: view["table"]["match"] == match)
        play_out(*sockets)
    ok(ada.request("PATCH", "/me", json={"name": "Adele"}))
    assert own(bob) == [(code, True, ["Adele"])]
    assert "Between matches" in server.http.get("/", headers=bob.headers).text

    ok(bob.request("DELETE", f"/tables/{code}/seats/1"))
    assert (own(bob), own(ada)) == ([], [(code, True, [])])
    monkeypatch.setattr(own_tables, "WITH_BOTS_MS", 0)
    assert own(ada) == []


def test_a_games_page_offers_the_number_of_players_chosen_in_the_catalogue(tmp_path):
    with serving(tmp_path) as server:
        for asked, seats in (("3", 3), ("99", 4), ("x", 4), ("1", 4)):
            page = server.http.get(f"/games/raiders?players={asked}").text
            assert f'data-action="play-friends" data-seats="{seats}"' in page
