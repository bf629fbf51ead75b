import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed

from app.store.database.writer import Writer
from app.store.players import accounts, devices
from tests.support.server import Client, Guest, ok, play_out, problem, serving, wait_until

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 15_0 like Mac OS X) Version/15.0 Safari/604.1"


def sign_in(server, key):
    return server.stranger.post("/sign-in", key=key)


def another_device(guest, server=None):
    server = server or guest.server
    return Guest(server, ok(sign_in(server, ok(guest.post("/me/link"))["key"])))


def script_of(guest):
    issued = ok(guest.post("/me/tokens", name="sync"))
    return issued["id"], Guest(guest.server, vars(guest) | {"token": issued["token"]})


def closing_code(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.until(lambda _: False)
    return closed.value.rcvd.code


def test_a_link_signs_one_device_in_and_a_preview_does_not_spend_it(server):
    ada = server.guest()
    link = ok(ada.post("/me/link"))
    assert link["url"] == f"{server.url}/me/link#{link['key']}"
    server.http.get(link["url"])
    assert problem(server.stranger.get("/sign-in", key=link["key"]))[0] == 405
    as_a_token = Guest(server, vars(ada) | {"token": link["key"].replace("-", "")})
    assert problem(as_a_token.get("/me")) == (401, "bad_token")

    tablet = Guest(server, ok(sign_in(server, link["key"])))
    assert tablet.token != ada.token
    assert ok(tablet.get("/me")) == ok(ada.get("/me"))
    assert problem(sign_in(server, link["key"])) == (401, "bad_key")


def test_a_link_lasts_ten_minutes_or_until_the_next(server, monkeypatch):
    ada = server.guest()
    replaced, late = (ok(ada.post("/me/link"))["key"] for _ in range(2))
    assert problem(sign_in(server, replaced)) == (401, "bad_key")
    later = devices.now() + 10 * 60 * 1000
    monkeypatch.setattr(devices, "now", lambda: later)
    assert problem(sign_in(server, late)) == (401, "bad_key")


def test_a_recovery_code_works_as_people_type_it_until_it_is_replaced(server):
    ada = server.guest()
    code = ok(ada.post("/me/recovery-code"))["key"]
    for typed in (code, f" {code.upper().replace('-', ' ')}\n"):
        assert ok(sign_in(server, typed))["id"] == ada.id
    ok(ada.post("/me/recovery-code"))
    for wrong in (code, "", "\0", ada.token):
        assert problem(sign_in(server, wrong)) == (401, "bad_key")


def test_signing_the_others_out_closes_their_sockets_and_not_mine(server):
    ada = server.guest()
    tablet, (_, script) = another_device(ada), script_of(ada)
    unused = ok(tablet.post("/me/link"))["key"]
    code = ada.open_table("leader", bots=1)
    mine, theirs = ada.connect(code), tablet.connect(code)
    assert mine.view["seat"] == theirs.view["seat"] == 0

    ok(ada.request("DELETE", "/me/devices"))

    assert problem(tablet.get("/me")) == (401, "bad_token")
    assert problem(sign_in(server, unused)) == (401, "bad_key")
    assert closing_code(theirs) == 4401
    assert mine.catch_up()["table"]["seats"][0]["present"]
    assert ok(script.get("/me"))["id"] == ada.id


def test_another_process_learns_of_a_sign_out_and_a_ban(tmp_path, monkeypatch):
    monkeypatch.setattr(accounts, "FOLLOW_SECONDS", 0.02)
    with serving(tmp_path) as server:
        ada, bob = server.guest("Ada"), server.guest("Bob")
        code = ada.open_table("leader", bob)
        sockets = [ada.connect(code), bob.connect(code)]
        key = ok(bob.post("/me/recovery-code"))["key"]

        async def operate(store):
            await store.devices.sign_out_others(ada.id, keep="")
            await store.players.ban(bob.id)

        beside(server, operate)

        assert [closing_code(socket) for socket in sockets] == [4401, 4401]
        wait_until(lambda: not bob.get("/me").is_success, "the ban")
        assert problem(bob.get("/me")) == problem(sign_in(server, key)) == (403, "banned")
        beside(server, lambda store: store.players.ban(bob.id, banned=False))
        wait_until(lambda: bob.get("/me").is_success, "the pardon")


def beside(server, operate):
    """As another process would: nothing of the server's memory is shared."""

    async def run():
        engine = server.app.state.store.engine
        writer = Writer(engine)
        writer.start()
        people = accounts.Players(engine, writer)
        await operate(
            SimpleNamespace(players=people, devices=devices.Devices(engine, writer, people))
        )
        await writer.stop()

    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, run()).result()


def test_devices_are_listed_without_their_secrets(server):
    ada = server.guest()
    key = ok(ada.post("/me/link"))["key"]
    ok(server.http.post("/api/v1/sign-in", json={"key": key}, headers={"User-Agent": IPHONE}))
    response = ada.get("/me/tokens")
    listed = [(each["kind"], each["label"], each["current"]) for each in ok(response)["items"]]
    assert listed == [("device", "", True), ("device", "iPhone · Safari", False)]
    assert ada.token not in response.text


def test_a_script_reads_and_watches_until_its_token_is_revoked(server):
    ada, bob = server.guest("Ada"), server.guest("Bob")
    id, script = script_of(ada)
    code = ada.open_table("leader", bots=1)
    assert ok(script.get("/matches"))["items"] == []
    for refused in (
        script.post(f"/tables/{code}/start"),
        script.post("/me/link"),
        script.get("/me/tables"),
        script.request("DELETE", "/me"),
    ):
        assert problem(refused) == (403, "read_only")
    watching = script.connect(code)
    assert watching.view["seat"] is None

    assert problem(bob.request("DELETE", f"/me/tokens/{id}")) == (404, "unknown_token")
    ok(ada.request("DELETE", f"/me/tokens/{id}"))
    assert problem(script.get("/me")) == (401, "bad_token")
    assert closing_code(watching) == 4401


def test_every_page_renews_the_cookie_for_a_year(server):
    ada = server.guest()
    cookie = server.http.get("/", headers={"Cookie": f"tavolata_token={ada.token}"}).headers
    assert cookie["set-cookie"].startswith(f"tavolata_token={ada.token};")
    assert "Max-Age=31536000" in cookie["set-cookie"]
    assert "set-cookie" not in server.http.get("/", headers={"Cookie": "tavolata_token=x"}).headers


def test_a_child_plays_on_a_guardians_socket_and_has_a_record(server):
    ada, bob = server.guest("Ada"), server.guest("Bob")
    mia = ok(ada.post("/me/children", name="Mia"))
    code = ada.open_table("leader", empty=1)
    assert problem(bob.post(f"/tables/{code}/seats", child=mia["id"])) == (403, "not_guardian")
    assert problem(bob.post(f"/me/link?as={mia['id']}")) == (403, "not_guardian")
    assert "not_guardian" in bob.dial(code, f"?as={mia['id']}").recv()
    assert ok(ada.post(f"/tables/{code}/seats", child=mia["id"])) == {"seat": 1}
    match = ada.start(code)

    play_out(ada.connect(code), Client(ada.dial(code, f"?as={mia['id']}")))

    assert [each["id"] for each in ok(ada.get("/matches", player=mia["id"]))["items"]] == [match]
    own_phone = ok(sign_in(server, ok(ada.post(f"/me/link?as={mia['id']}"))["key"]))
    assert own_phone["id"] == mia["id"]
