"""Cookies, second tabs, signing out, and invites and names as they really arrive."""

import re
from urllib.parse import quote

import httpx
import pytest

from app.store.database import backups
from tests.support.server import database_in, ok, problem, serving


@pytest.fixture
def browser():
    """One jar of cookies, which like a browser's does not tell ports apart."""
    with httpx.Client(trust_env=False) as client:
        yield client


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("guarded"), rate_limits=True) as server:
        yield server


def join(browser, server, name, **more):
    return ok(browser.post(f"{server.url}/api/v1/players", json={"name": name, **more}))


def who(browser, server):
    return browser.get(f"{server.url}/api/v1/me").json().get("name")


def test_two_servers_on_one_host_name_each_keep_their_cookies(tmp_path_factory, browser):
    folders = [tmp_path_factory.mktemp("server") for _ in range(2)]
    with serving(folders[0], passphrase="a") as one, serving(folders[1], passphrase="b") as two:
        for server, passphrase, name in ((one, "a", "Ada"), (two, "b", "Bob")):
            ok(browser.post(f"{server.url}/api/v1/admission", json={"passphrase": passphrase}))
            join(browser, server, name)
        for server in (one, two, one):
            assert browser.get(f"{server.url}/leaderboards").status_code == 200
        assert (who(browser, one), who(browser, two)) == ("Ada", "Bob")
        ok(browser.delete(f"{two.url}/api/v1/me/device"))
        assert (who(browser, one), who(browser, two)) == ("Ada", None)
        # As a server of the first release would.
        browser.cookies.set("tavolata_token", "theirs", domain="127.0.0.1")
    with serving(folders[0]) as restarted:
        assert who(browser, restarted) == "Ada"


def test_the_released_cookie_is_accepted_and_left_to_whoever_has_it(guarded, browser):
    ada = guarded.guest("Ada")
    browser.cookies.set("tavolata_token", "another-servers", domain="127.0.0.1")
    join(browser, guarded, "Bob")
    assert (who(browser, guarded), browser.cookies["tavolata_token"]) == ("Bob", "another-servers")

    browser.cookies.set("tavolata_token", ada.token, domain="127.0.0.1")
    assert who(browser, guarded) == "Ada"
    cleo = join(browser, guarded, "Cleo")
    assert (who(browser, guarded), browser.cookies["tavolata_token"]) == ("Cleo", cleo["token"])

    # A server at the host's root adds its own to those of a sub-path.
    both = {"Cookie": f"tavolata_token={ada.token}; tavolata_token=the-roots"}
    assert ok(guarded.http.get("/api/v1/me", headers=both))["name"] == "Ada"


def test_a_second_tab_is_the_player_that_the_first_made(guarded, browser):
    first = join(browser, guarded, "Dario", unless_known=True)
    second = join(browser, guarded, "Dario", unless_known=True)
    assert (second["id"], second["token"]) == (first["id"], "")
    assert browser.cookies["tavolata_token"] == first["token"]


def test_signing_out_warns_if_it_is_the_only_way_in_and_ends_the_token(guarded, browser):
    token = join(browser, guarded, "Ada")["token"]

    def warned(path="sign-out"):
        return "only-way-in" in browser.get(f"{guarded.url}/me/{path}").text

    ok(browser.post(f"{guarded.url}/api/v1/me/link"))
    ok(browser.post(f"{guarded.url}/api/v1/me/tokens", json={"name": "Script"}))
    assert [warned(path) for path in ("sign-out", "link", "recover")] == [True] * 3
    key = ok(browser.post(f"{guarded.url}/api/v1/me/recovery-code"))
    assert not warned()

    ok(browser.delete(f"{guarded.url}/api/v1/me/device"))
    assert not browser.cookies
    stolen = guarded.http.get("/api/v1/me", headers={"Authorization": f"Bearer {token}"})
    assert problem(stolen) == (401, "bad_token")
    assert ok(browser.post(f"{guarded.url}/api/v1/sign-in", json=key))["name"] == "Ada"


def test_signing_out_goes_on_only_to_a_page_of_this_site(guarded, browser):
    def onward(next):
        page = browser.get(f"{guarded.url}/me/sign-out", params={"next": next}).text
        return re.search('data-action="go-on" href="(.*?)"', page)[1]

    assert onward("games/leader?players=3") == "/games/leader?players=3"
    for next in ("/example.org", "\\example.org", "https://example.org", "\t/x", "me/sign-out"):
        assert onward(next) == "/", next


def test_an_invite_works_as_messaging_apps_deliver_it(guarded):
    code = guarded.guest().open_table("leader", empty=1)
    link, shown = f"{guarded.url}/t/{code}", f"{code[:5]}-{code[5:]}".upper()
    ends = [".", ")", ").", "!", ",", "_", "*", "»", "…", "/", "%20", "\u200e", "😀", ".Vieni"]
    for end in [*ends, "?fbclid=a/b", "&utm_source=x", "%3Futm=x"]:
        assert guarded.http.get(link + end, follow_redirects=True).status_code == 200, end
    for pasted in [
        *(link + end for end in ends),
        f"{link}?utm_source=a/b#c",
        f"Vieni? Gioca a Leader con me! {link} Ti aspetto",
        f"https://example.org/out?u={quote(link, safe='')}&h=1",
        link.removeprefix("http://").upper(),
        f" {shown}. ",
        f"Il codice è {shown}!",
        shown.replace("-", " "),
        shown.replace("-", "\u2013"),
    ]:
        assert guarded.http.get("/join", params={"code": pasted}).headers.get("location") == (
            f"/t/{code}"
        ), pasted
    assert guarded.http.get(f"{link}x").status_code == 404


def test_names_that_look_blank_are_refused_wherever_a_name_is_given(guarded):
    ada = guarded.guest()
    blanks = ["\u3164", "\u2800 \u2800", "\u115f\u1160", "\uffa0\u200d", "\u20dd", "\U000e0002"]
    for name in blanks:
        for method, route in (("POST", "/players"), ("PATCH", "/me"), ("POST", "/me/children")):
            refusal = problem(ada.request(method, route, json={"name": name}))
            assert refusal == (422, "bad_name"), ascii(name)
    for name in ("한", "⠁", "नि", "❤️"):
        assert guarded.guest(name).name == name


def test_a_new_server_that_only_saw_an_old_cookie_can_still_be_restored_into(tmp_path_factory):
    old, new = (tmp_path_factory.mktemp("server") for _ in range(2))
    with serving(old) as server:
        cookie = {"Cookie": f"tavolata_token={server.guest().token}"}
    backups.back_up(database_in(old), old / "backup")
    with serving(new) as server:
        assert server.http.get("/api/v1/me", headers=cookie).status_code == 401
    backups.restore(database_in(new), old / "backup")
    with serving(new) as server:
        assert ok(server.http.get("/api/v1/me", headers=cookie))["name"] == "Ada"
