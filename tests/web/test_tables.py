import re

import pytest

from app.rules.registry import games
from app.web import addresses
from tests.support.server import ok, play_out, problem, serving


def names(summary):
    return [seat and seat["name"] for seat in summary["seats"]]


def test_the_catalogue_lists_every_game(server):
    page = ok(server.stranger.get("/games"))
    assert ([game["id"] for game in page["items"]], page["next"]) == (list(games()), None)
    leader = next(game for game in page["items"] if game["id"] == "leader")
    teams = {"name": "teams", "default": False, "choices": [False, True], "house_rule": False}
    assert teams in leader["options"]


def test_a_code_is_easy_to_type(server):
    code = server.guest().open_table("leader", empty=1)
    assert re.fullmatch("[2-9a-hjkmnp-z]{10}", code)
    summary = ok(server.stranger.get(f"/tables/{code[:5].upper()}-{code[5:]}"))
    assert summary["invite"] == f"{server.url}/t/{code}"
    qr = server.stranger.get(f"/tables/{code}/qr.svg")
    assert (qr.headers["content-type"], qr.text[:4]) == ("image/svg+xml", "<svg")


def test_sitting_twice_gives_the_same_seat_even_in_mid_match(server):
    ada, bob = server.guest("Ada"), server.guest("Bob")
    code = ada.open_table("leader", bob)
    ada.start(code)
    assert [ok(guest.post(f"/tables/{code}/seats")) for guest in (ada, bob)] == [
        {"seat": 0},
        {"seat": 1},
    ]


def test_the_lobby_follows_every_change(server):
    ada, bob = server.guest("Ada"), server.guest("Bob")
    code = ada.open_table("leader", empty=1)
    route = f"/tables/{code}"
    host, friend = ada.connect(code), bob.connect(code)
    assert friend.view["seat"] is None
    ok(bob.post(f"{route}/seats"))
    assert friend.catch_up()["seat"] == 1
    ok(ada.request("PATCH", route, json={"seats": 4, "options": {"teams": True}}))
    assert ok(ada.post(f"{route}/seats", bot="random")) == {"seat": 2}
    summary = ok(ada.get(route))
    del summary["invite"]
    assert host.catch_up()["table"] == friend.catch_up()["table"] == summary
    assert [seat and seat["present"] for seat in summary["seats"]] == [True, True, True, None]
    assert summary["options"]["teams"] is True
    ok(ada.request("DELETE", f"{route}/seats/1"))
    assert friend.catch_up()["seat"] is None
    assert names(host.catch_up()["table"])[:2] == ["Ada", None]


def test_each_refusal_has_its_code_and_changes_nothing(server):
    ada, bob, cy = (server.guest(name) for name in ("Ada", "Bob", "Cy"))
    route = f"/tables/{ada.open_table('leader', bob, empty=1)}"
    full = f"/tables/{ada.open_table('leader', bob, cy)}"
    playing = f"/tables/{ada.open_table('leader', bob)}"
    ok(ada.post(f"{playing}/start"))
    before = [ok(ada.get(table)) for table in (route, full, playing)]
    leader = {"game": "leader", "seats": 2}
    for guest, method, path, body, expected in [
        (server.stranger, "POST", "/tables", leader, (401, "not_signed_in")),
        (ada, "POST", "/tables", leader | {"game": "chess"}, (422, "unknown_game")),
        (ada, "POST", "/tables", leader | {"seats": 10**30}, (422, "bad_seats")),
        (ada, "POST", "/tables", leader | {"seats": "two"}, (422, "invalid_request")),
        (ada, "POST", "/tables", leader | {"options": {"x": 1}}, (422, "unknown_option")),
        (ada, "POST", "/tables", leader | {"options": {"teams": 7}}, (422, "bad_option")),
        (ada, "GET", "/tables/nosuchcode", None, (404, "unknown_table")),
        (ada, "GET", "/tables/a%00b", None, (404, "unknown_table")),
        (ada, "GET", "/nowhere", None, (404, "not_found")),
        (ada, "PUT", route, None, (405, "method_not_allowed")),
        (ada, "POST", f"{route}/seats", {"bot": "genius"}, (422, "unknown_bot")),
        (ada, "POST", f"{route}/seats", {"bott": "random"}, (422, "invalid_request")),
        (ada, "POST", f"{route}/start", None, (409, "empty_seats")),
        (ada, "DELETE", f"{route}/seats/3", None, (404, "unknown_seat")),
        (ada, "DELETE", f"{route}/seats/-1", None, (404, "unknown_seat")),
        (bob, "POST", f"{route}/seats", {"bot": "random"}, (403, "not_host")),
        (bob, "POST", f"{full}/start", None, (403, "not_host")),
        (bob, "PATCH", route, {"seats": 2}, (403, "not_host")),
        (bob, "DELETE", f"{route}/seats/0", None, (403, "not_host")),
        (ada, "PATCH", full, {"seats": 2}, (409, "seats_taken")),
        (cy, "POST", f"{playing}/seats", {}, (409, "table_full")),
        (ada, "POST", f"{playing}/start", None, (409, "match_running")),
        (ada, "PATCH", playing, {"seats": 3}, (409, "match_running")),
        (bob, "DELETE", f"{playing}/seats/1", None, (409, "match_running")),
    ]:
        assert problem(guest.request(method, path, json=body)) == expected, (method, path, body)
    assert [ok(ada.get(table)) for table in (route, full, playing)] == before


def test_a_body_that_is_not_json_is_a_problem(server):
    for body in (b"{", b"\xff\xfe\xfd", b"[["):
        headers = {"Content-Type": "application/json"}
        response = server.http.post("/api/v1/players", content=body, headers=headers)
        assert problem(response) == (400, "malformed_request")


def test_a_rematch_moves_the_first_player_on_and_reuses_no_prompt_id(server):
    ada, bob = server.guest("Ada"), server.guest("Bob")
    code = ada.open_table("leader", bob)
    clients, ids = (ada.connect(code), bob.connect(code)), []
    for first in (0, 1):
        match = ada.start(code)
        view = clients[first].catch_up()
        assert (view["table"]["match"], view["result"]) == (match, None)
        ids.append(view["prompt"]["id"])
        play_out(*clients)
        assert ok(ada.get(f"/matches/{match}"))["players"][first]["turn_order"] == 0
    assert ids == ["1.0.1", "2.1.1"]


def test_whoever_takes_a_seat_after_a_match_sees_a_lobby_and_not_its_cards(server):
    ada, cy = server.guest("Ada"), server.guest("Cy")
    code = ada.open_table("leader", bots=1)
    ada.start(code)
    host = ada.connect(code)
    play_out(host)
    ok(ada.request("DELETE", f"/tables/{code}/seats/1"))
    ok(cy.post(f"/tables/{code}/seats"))
    for view in (cy.connect(code).view, host.catch_up()):
        assert (view["table"]["status"], view["zones"], view["result"]) == ("lobby", {}, None)


@pytest.mark.parametrize(
    ("listens_on", "came_by", "invite"),
    [
        ("0.0.0.0", "localhost:8123", "http://192.168.1.7:8123"),
        ("0.0.0.0", "[::1]:8123", "http://192.168.1.7:8123"),
        ("0.0.0.0", "kitchen.local:8123", "http://kitchen.local:8123"),
        ("127.0.0.1", "localhost:8123", "http://localhost:8123"),
    ],
)
def test_an_invite_avoids_localhost(tmp_path, monkeypatch, listens_on, came_by, invite):
    monkeypatch.setattr(addresses, "lan_address", lambda: "192.168.1.7")
    with serving(tmp_path, host=listens_on) as server:
        code = server.guest().open_table("leader", empty=1)
        summary = ok(server.http.get(f"/api/v1/tables/{code}", headers={"Host": came_by}))
    assert summary["invite"] == f"{invite}/t/{code}"


def test_a_sub_path_works_whether_or_not_the_proxy_strips_it(tmp_path):
    with serving(tmp_path, public_url="https://example.org/carte/") as server:
        ada = server.guest()
        code = ada.open_table("leader", empty=1)
        assert ada.connect(code).view["seat"] == 0
        for prefix in ("", "/carte"):
            summary = ok(server.http.get(f"{prefix}/api/v1/tables/{code}"))
            assert summary["invite"] == f"https://example.org/carte/t/{code}"
            assert problem(server.http.get(f"{prefix}/api/v1/nowhere")) == (404, "not_found")
        signed_up = server.http.post("/carte/api/v1/players", json={"name": "Bob"})
        assert "Path=/carte/" in signed_up.headers["set-cookie"]


def test_a_body_is_answered_alike_whichever_way_it_is_read(server):
    ada = server.guest()
    body = '{"game": "leader", "seats": 3, "options": {"series": true}}'
    plain, usual = (
        server.http.post(
            "/api/v1/tables", content=body, headers=ada.headers | {"Content-Type": kind}
        )
        for kind in ("application/json", "application/json; charset=utf-8")
    )
    assert plain.status_code == usual.status_code == 201
    assert plain.text.replace(plain.json()["code"], usual.json()["code"]) == usual.text
