"""/admin: who gets in, what it shows, and what it does."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from app import __version__
from app.cli import main
from app.store.admin import keys
from app.store.database import backups
from tests.support.operator import browser_at, link_key, operator_of
from tests.support.server import (
    database_in,
    ok,
    play_out,
    problem,
    server_process,
    serving,
    wait_until,
)

API = "/api/v1/admin"


def part(operator, id, **query):
    page = operator.get("/admin", params=query).text
    return re.search(f'<section id="{id}".*?</section>', page, re.DOTALL)[0]


def sign_in(browser, key):
    return browser.post(f"{API}/session", json={"key": key})


def test_the_printed_link_works_once_and_a_command_renews_it(tmp_path, database, capsys):
    def renew(*flags):
        with pytest.raises(SystemExit):
            main(["admin", "sign-in", *flags, "--database", database])
        return capsys.readouterr().out.split()[-1]

    workers = 2 if database.startswith("postgresql") else 1
    with server_process(tmp_path, database=database, workers=workers, passphrase="shh") as server:
        log = tmp_path / "server.log"
        wait_until(lambda: "Ctrl+C" in log.read_text(), "the link")
        [(page, key)] = re.findall(r"(http\S+/admin/link)#(\S+)", log.read_text())
        first, second = (server.enter_context(browser_at(server.url)) for _ in range(2))
        # A link preview gets the page, and never the key.
        assert first.get(page).status_code == 200
        assert first.get("/admin", headers={"Tavolata-Passphrase": "shh"}).status_code == 401
        ok(sign_in(first, key))
        assert problem(sign_in(second, key)) == (401, "bad_key")
        anew = {"Connection": "close"}
        assert {first.get("/admin", headers=anew).status_code for _ in range(6)} == {200}

        stale, fresh = renew(), renew()
        assert fresh.partition("#")[0] == page
        assert problem(sign_in(second, stale.partition("#")[2])) == (401, "bad_key")
        ok(sign_in(second, fresh.partition("#")[2]))
        assert first.get("/admin").is_success
        renew("--sign-out")
        assert [each.get("/admin").status_code for each in (first, second)] == [401, 401]


def test_of_many_browsers_with_one_link_only_one_gets_in(server):
    key = link_key(server)
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda _: server.stranger.post("/admin/session", key=key), range(6))
        assert sorted(each.status_code for each in answers) == [204, *[401] * 5]


def test_keys_expire_and_stand_for_nothing_else(server, operator, monkeypatch):
    key, token = link_key(server), operator.cookies["tavolata_operator"]
    for wrong in (key, server.guest().token):
        cookie = {"Cookie": f"tavolata_operator={wrong}"}
        assert server.http.get("/admin", headers=cookie).status_code == 401
    assert problem(sign_in(server.http, token)) == (401, "bad_key")
    foreign = {"Origin": "https://elsewhere.test", "Sec-Fetch-Site": "cross-site"}
    assert problem(operator.patch(f"{API}/switches", json={}, headers=foreign))[0] == 403
    assert problem(operator.get(f"{API}/backup", headers=foreign))[0] == 403

    today, day = keys.now(), 24 * 60 * 60 * 1000
    monkeypatch.setattr(keys, "now", lambda: today + day + 1)
    assert problem(sign_in(server.http, key)) == (401, "bad_key")
    assert operator.get("/admin").is_success
    monkeypatch.setattr(keys, "now", lambda: today + 30 * day + 1)
    assert operator.get("/admin").status_code == 401
    monkeypatch.undo()
    ok(operator.delete(f"{API}/session"))
    cookie = {"Cookie": f"tavolata_operator={token}"}
    assert server.http.get("/admin", headers=cookie).status_code == 401


def test_it_shows_who_is_on_and_the_tables_but_no_card(server, operator):
    ada, bob, eve = server.guest("<b>Ada"), server.guest("Bob"), server.guest("Eve")
    code, quiet = ada.open_table("leader", bob), eve.open_table("tua", empty=2)
    ada.start(code)
    client = ada.connect(code)
    server.stranger.connect(code)
    online, tables = part(operator, "online"), part(operator, "tables")
    assert ("&lt;b&gt;Ada" in online, "Bob" in online) == (True, False)
    live, unfinished = tables.split("with nobody there")
    assert all(word in live for word in (code, "Leader", "playing", "Bob", "away", "1 watching"))
    assert all(word in unfinished for word in (quiet, "lobby", "Eve"))
    assert f"Tavolata {__version__}" in operator.get("/admin").text
    assert "Chi c&#39;è" in operator.get("/admin", headers={"Accept-Language": "it"}).text

    # Whatever is held or played, only the time of the last move changes.
    def timeless():
        return re.sub("<time.*?</time>", "", part(operator, "tables") + part(operator, "online"))

    clients = client, bob.connect(code)
    before = timeless()
    play_out(*clients, moves=3)
    assert timeless() == before


@pytest.mark.postgresql
def test_it_shows_the_other_nodes_people(tmp_path, postgresql_database):
    with (
        serving(tmp_path, database=postgresql_database) as here,
        serving(tmp_path, database=postgresql_database) as there,
    ):
        ada, operator = there.guest(), operator_of(here)
        client = ada.connect(code := ada.open_table("leader", empty=1))
        wait_until(lambda: "Ada" in part(operator, "online"), "Ada to be on")
        assert code in part(operator, "tables").partition("with nobody there")[0]
        client.close()
        wait_until(lambda: "Ada" not in part(operator, "online"), "Ada to go")


def test_it_does_all_that_the_command_does(server, operator):
    ada, bob = server.guest(), server.guest("Bob")
    assert [name in part(operator, "players", search="bo") for name in ("Ada", "Bob")] == [0, 1]
    assert "Show more" in part(operator, "players", limit=1)
    ok(operator.patch(f"{API}/players/{ada.id}", json={"name": "Adele"}))
    assert ok(ada.get("/me"))["name"] == "Adele"
    key = ok(operator.post(f"{API}/players/{ada.id}/link"))["url"].partition("/me/link#")[2]
    assert ok(server.stranger.post("/sign-in", key=key))["id"] == ada.id
    ok(operator.patch(f"{API}/players/{bob.id}", json={"banned": True}))
    assert problem(bob.get("/me")) == (403, "banned")
    ok(operator.patch(f"{API}/players/{bob.id}", json={"banned": False}))

    match = bob.play_bots()
    ok(operator.post(f"{API}/voided", json={"match": f"{server.url}/matches/{match}"}))
    assert ok(ada.get(f"/matches/{match}"))["voided"]
    code = ada.open_table("leader", empty=1)
    ok(operator.post(f"{API}/closed", json={"table": f"{server.url}/t/{code}"}))
    assert code not in part(operator, "tables")
    ok(operator.patch(f"{API}/switches", json={"joining": False}))
    assert problem(server.stranger.post("/players", name="Eve")) == (403, "joining_stopped")

    for method, route, body, refusal in [
        ("PATCH", "/players/nobody%00", {"banned": True}, (404, "unknown_player")),
        ("PATCH", f"/players/{ada.id}", {"name": " "}, (422, "bad_name")),
        ("POST", "/closed", {"table": code}, (404, "unknown_table")),
        ("POST", "/voided", {"match": "\0"}, (404, "unknown_match")),
        ("POST", "/reports/%00", {}, (404, "unknown_report")),
        ("PATCH", "/switches", {"clear_chat_days": -1}, (422, "invalid_request")),
    ]:
        assert problem(operator.request(method, API + route, json=body)) == refusal


def test_a_downloaded_backup_restores_and_is_the_last_backup(server, operator, tmp_path):
    ada = server.guest()
    assert "None yet" in part(operator, "disk")
    download = operator.get(f"{API}/backup")
    assert re.search(r'attachment; filename="tavolata-.*\.ndjson\.gz"', str(download.headers))
    assert "None yet" not in part(operator, "disk")
    wait_until(lambda: not any((tmp_path / "backups").iterdir()), "the server's copy to go")

    (file := tmp_path / "download.gz").write_bytes(download.content)
    backups.restore(database_in(tmp_path / "new"), file)
    with serving(tmp_path / "new") as restored:
        assert ok(restored.welcome_back(ada).get("/me"))["name"] == "Ada"
        assert operator.get(f"{restored.url}/admin").status_code == 401
