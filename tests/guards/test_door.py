"""A server with a passphrase. What each route then says is in test_permissions.py."""

from math import log2

import pytest

from app.store.database.stamps import ALPHABET
from tests.guards.asking import ask, join
from tests.support.server import Guest, ok, play_out, problem, serving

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
