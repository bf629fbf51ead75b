"""A server with a passphrase. What each route then says is in test_permissions.py."""

import json
from http.client import HTTPConnection
from math import log2
from urllib.parse import quote

import pytest

from app.store.database.stamps import ALPHABET
from tests.guards.asking import ask, join
from tests.support.server import HOST, Guest, ok, play_out, problem, serving

PASSPHRASE = "apriti sesamo, però"
KNOWING = {"Tavolata-Passphrase": PASSPHRASE.encode()}


def member(server):
    guest = Guest(server, ok(join(server, **KNOWING)))
    guest.headers |= KNOWING
    return guest


def admit(server, passphrase=PASSPHRASE):
    return server.http.post("/api/v1/admission", json={"passphrase": passphrase})


def test_the_passphrase_is_given_once_for_a_cookie_that_lasts_until_it_changes(tmp_path, database):
    with serving(tmp_path, database=database, passphrase=PASSPHRASE) as server:
        page = server.http.get("/matches")
        assert (page.status_code, 'id="passphrase"' in page.text) == (401, True)
        assert problem(admit(server, "sesamo")) == (401, "wrong_passphrase")
        ok(admit(server))
        assert server.http.get("/matches").is_success
        cookie = {"Cookie": f"tavolata_pass={server.http.cookies['tavolata_pass']}"}
    for passphrase, status in ((PASSPHRASE, 200), ("another", 401)):
        with serving(tmp_path, database=database, passphrase=passphrase) as server:
            assert server.http.get("/api/v1/matches", headers=cookie).status_code == status


def test_an_invite_admits_a_friend_to_that_table_only(serve):
    server = serve(passphrase=PASSPHRASE)
    ada = member(server)
    code = ada.open_table("leader", empty=1)
    assert problem(join(server)) == (401, "passphrase_needed")
    assert server.http.get(f"/t/{code}").is_success
    assert server.http.get("/games/leader/rules").is_success
    assert server.http.get("/").status_code == 401
    friend = server.guest("Bob")
    ok(friend.post(f"/tables/{code}/seats"))
    match = ada.start(code)
    play_out(friend.connect(code), Guest(server, vars(ada)).connect(code))
    assert ok(ada.get(f"/matches/{match}"))
    for refused in (friend.get("/matches"), friend.post("/tables", game="leader", seats=2)):
        assert problem(refused) == (401, "passphrase_needed")


def test_an_invited_friend_finds_their_table_and_their_own_matches(serve):
    server = serve(passphrase=PASSPHRASE)
    ada = member(server)
    code = ada.open_table("leader", empty=1)
    friend = Guest(server, ok(join(server, **{"Tavolata-Invite": code})))
    ok(friend.post(f"/tables/{code}/seats"))
    others = ada.start(bots := ada.open_table("leader", bots=1))
    play_out(Guest(server, vars(ada)).connect(bots))

    def page(path):
        cookies = f"tavolata_token={friend.token}; tavolata_invite={code}"
        return ask(server, "GET", path, headers={"Cookie": cookies})

    assert f'href="/t/{code}"' in page("/").text
    theirs = ada.start(code)
    play_out(friend.connect(code), Guest(server, vars(ada)).connect(code))
    for path in ("/", "/matches", f"/matches?player={ada.id}"):
        text = page(path).text
        assert (theirs in text, f'href="/t/{code}"' in text, others in text) == (True, True, False)
    for path in ("/matches/{}", "/matches/{}/frames", "/api/v1/matches/{}/moves"):
        assert [page(path.format(id)).status_code for id in (theirs, others)] == [200, 401]
    for path in ("/leaderboards", f"/players/{ada.id}", "/api/v1/matches/export"):
        assert page(path).status_code == 401


def test_a_members_script_token_is_enough_until_the_passphrase_changes(tmp_path, database):
    def script(guest):
        return {"Authorization": f"Bearer {ok(guest.post('/me/tokens', name='Script'))['token']}"}

    with serving(tmp_path, database=database, passphrase=PASSPHRASE) as server:
        ada = member(server)
        invite = {"Tavolata-Invite": ada.open_table("leader", empty=1)}
        members, friends = script(ada), script(Guest(server, ok(join(server, **invite))))
        ok(ask(server, "GET", "/api/v1/matches", headers=members))
        for refused in (
            ask(server, "GET", "/api/v1/matches", headers=friends),
            join(server, **members),
        ):
            assert problem(refused) == (401, "passphrase_needed")
    with serving(tmp_path, database=database, passphrase="another") as server:
        assert ask(server, "GET", "/api/v1/matches", headers=members).status_code == 401
        knowing = {"Authorization": f"Bearer {ada.token}", "Tavolata-Passphrase": "another"}
        assert ask(server, "GET", "/", headers=knowing).is_success
        ok(ask(server, "GET", "/api/v1/matches", headers=members))


@pytest.mark.parametrize("sent", [PASSPHRASE, PASSPHRASE.encode(), quote(PASSPHRASE)])
def test_an_accented_passphrase_works_from_pythons_own_client(serve, sent):
    client = HTTPConnection(HOST, serve(passphrase=PASSPHRASE).port)
    client.request("GET", "/api/v1/matches", headers={"Tavolata-Passphrase": sent})
    answer = json.load(client.getresponse())
    client.close()
    assert answer["items"] == []


def test_a_replaced_invite_admits_nobody(serve):
    server = serve(passphrase=PASSPHRASE)
    ada = member(server)
    old = ada.open_table("leader", empty=1)
    new = ok(ada.post(f"/tables/{old}/link"))["code"]
    assert problem(join(server, **{"Tavolata-Invite": old})) == (404, "unknown_table")
    assert ok(join(server, **{"Tavolata-Invite": new}))


@pytest.mark.parametrize("way", ["form", "header"])
def test_guesses_at_the_passphrase_run_out(serve, way):
    server = serve(passphrase="right", wrong_codes_per_10_minutes=2)

    def guess(typed):
        header = {"Tavolata-Passphrase": typed}
        if way == "form":
            return admit(server, typed)
        return ask(server, "GET", "/api/v1/games", headers=header)

    codes = [problem(guess(typed))[1] for typed in ("a", "b", "c", "right")]
    assert codes == ["wrong_passphrase"] * 2 + ["too_many_guesses"] * 2


def test_a_private_server_works_under_a_sub_path(serve):
    server = serve(passphrase=PASSPHRASE, public_url="http://example.org/carte")
    for path in ("/api/v1/games", "/carte/api/v1/games"):
        assert problem(server.http.get(path)) == (401, "passphrase_needed")
    assert server.http.get("/carte/healthz").is_success
    assert "Path=/carte/;" in admit(server).headers["set-cookie"]


def test_invite_codes_are_too_many_to_guess(serve):
    ada = serve().guest()
    codes = {ada.open_table("leader", empty=1) for _ in range(20)}
    assert len(codes) == 20
    assert min(map(len, codes)) * log2(len(ALPHABET)) > 49
    # No place in a code is a counter or a clock.
    assert all(len(set(place)) > 5 for place in zip(*codes, strict=True))
