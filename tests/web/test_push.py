"""Turn alerts, sent to a stand-in for a push service."""

import re
import subprocess
import sys
import threading
import time

import pytest
import requests
from py_vapid import Vapid

from app.settings import Settings
from app.web.push.services import service_of
from tests.support.push import Phone, claims_of, push_service
from tests.support.server import ok, problem, server_process, serving, wait_until
from tests.tables.quiz import OPTIONS, register

SLOW = {"house": {"slow": True}}


@pytest.fixture
def service(tmp_path, monkeypatch):
    with push_service(tmp_path, monkeypatch) as service:
        yield service


@pytest.fixture
def site(tmp_path, service, monkeypatch):
    register(monkeypatch)
    with serving(tmp_path, push_services=service.host, public_url="https://cards.example") as site:
        yield site


def subscribe(guest, phone):
    ok(guest.request("PUT", "/me/push", json=phone.subscription))
    return phone


def slow_match(host, *friends, game="quiz", bots=None):
    """It is the host's turn, and nobody is there."""
    code = host.open_table(game, *friends, bots=2 - len(friends) if bots is None else bots)
    ok(host.request("PATCH", f"/tables/{code}", json=SLOW))
    host.start(code)
    return code


def all_sent(site):
    wait_until(lambda: not site.app.state.alerts._tasks, "the alerts to be sent")


def endpoints_of(guest):
    return [row["endpoint"] for row in ok(guest.get("/me/data"))["push_subscriptions"]]


def test_an_alert_names_the_game_and_keeps_to_the_services_rules(site, service, monkeypatch):
    threads, post = [], requests.Session.post

    def noting(*arguments, **named):
        threads.append(threading.current_thread().name)
        return post(*arguments, **named)

    monkeypatch.setattr(requests.Session, "post", noting)
    nonno = site.guest("Nonno")
    nonno.headers["Accept-Language"] = "it"
    phone = subscribe(nonno, Phone(service))
    code = slow_match(nonno)
    wait_until(lambda: phone.posts, "the alert")
    assert phone.messages == [{"title": "Quiz", "body": "Nonno, tocca a te!", "code": code}]
    headers = phone.posts[0].headers
    assert int(headers["TTL"]) > 0
    assert re.fullmatch(r"[\w-]{32}", headers["Topic"])
    assert headers["Content-Encoding"] == "aes128gcm"
    assert Vapid.verify(headers["Authorization"])
    assert headers["Authorization"].endswith(f"k={ok(nonno.get('/me/push'))['key']}")
    claims = claims_of(headers["Authorization"])
    assert (claims["aud"], claims["sub"]) == (f"https://{service.host}", "https://cards.example")
    assert time.time() < claims["exp"] < time.time() + 24 * 60 * 60
    assert threads[0].startswith("push")


def test_only_those_who_have_not_seen_it_hear_of_a_turn_or_of_the_end(site, service):
    ada, bob = site.guest(), site.guest("Bob")
    hers, his = subscribe(ada, Phone(service)), subscribe(bob, Phone(service))
    code = ada.open_table("quiz", bob, bots=1)
    ok(ada.request("PATCH", f"/tables/{code}", json=SLOW))
    client = ada.connect(code)
    ada.start(code)
    ok(ada.request("DELETE", f"/tables/{code}/missed"))
    client.close()
    wait_until(lambda: not ok(bob.get(f"/tables/{code}"))["seats"][0]["present"], "Ada to leave")
    ada.connect(code).send(type="move", prompt="1.0.1", option=OPTIONS["end"])
    wait_until(lambda: his.posts, "the alert")
    all_sent(site)
    assert [message["body"][:22] for message in his.messages] == ["Bob, the match is over"]
    assert not hers.posts


def test_dead_subscriptions_go_a_busy_service_is_tried_again_and_no_redirect_is_followed(
    site, service
):
    ada, elsewhere = site.guest(), Phone(service)
    redirect = (307, {"Location": elsewhere.subscription["endpoint"]})
    answers = [(404, {}), (410, {}), (429, {"Retry-After": "0"}), (500, {}), redirect]
    phones = [subscribe(ada, Phone(service, answer)) for answer in answers]
    slow_match(ada)
    wait_until(lambda: service.posts, "the alerts")
    all_sent(site)
    assert [len(phone.posts) for phone in (*phones, elsewhere)] == [1, 1, 2, 1, 1, 0]
    assert set(endpoints_of(ada)) == {phone.subscription["endpoint"] for phone in phones[2:]}


def test_a_subscription_goes_with_its_device_or_to_whoever_has_that_next(site, service):
    ada, bob, tablet = site.guest(), site.guest("Bob"), Phone(service)
    subscribe(ada, tablet), subscribe(bob, tablet)
    assert (endpoints_of(ada), len(endpoints_of(bob))) == ([], 1)
    key = ok(bob.post("/me/link"))["key"]
    bobs_phone = type(bob)(site, ok(site.stranger.post("/sign-in", key=key)))
    ok(bobs_phone.request("DELETE", "/me/devices"))
    assert endpoints_of(bobs_phone) == []
    ok(subscribe(ada, tablet) and ada.request("DELETE", "/me/push"))
    assert endpoints_of(ada) == []


def test_a_childs_alert_goes_to_their_guardian(site, service):
    mum = site.guest("Mum")
    phone = subscribe(mum, Phone(service))
    code = mum.open_table("quiz", bots=1, empty=1)
    ok(mum.post(f"/tables/{code}/seats", child=ok(mum.post("/me/children", name="Pia"))["id"]))
    ok(mum.request("PATCH", f"/tables/{code}", json=SLOW | {"order": [2, 1, 0]}))
    mum.start(code)
    wait_until(lambda: phone.posts, "the alert")
    assert phone.messages[0]["body"] == "Pia, it's your turn!"


def test_a_bad_subscription_is_refused(site, service):
    ada, good = site.guest(), Phone(service).subscription
    plain = good | {"endpoint": good["endpoint"].replace("https", "http")}
    off_curve = good | {"keys": good["keys"] | {"p256dh": "B" * 87}}
    refusals = [problem(ada.request("PUT", "/me/push", json=it)) for it in (plain, off_curve)]
    assert refusals == [(422, "unknown_push_service"), (422, "bad_push_key")]


@pytest.mark.parametrize(
    ("endpoint", "known"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", True),
        ("https://web.push.apple.com/abc", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/abc", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2fb", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example/a", False),
        ("https://fcm.googleapis.com@other.example/a", False),
        ("https://other.example\\.push.apple.com/a", False),
        ("https://other.example#.push.apple.com/a", False),
        ("https://notpush.apple.com/a", False),
        ("https://web.push.apple.com/a\n", False),
    ],
)
def test_only_the_known_services_addresses_pass(endpoint, known):
    """These are only compared as text."""
    assert bool(service_of(endpoint, Settings().push_services)) == known


def test_starting_does_not_import_the_push_library():
    check = "import sys, app.web.application; assert 'pywebpush' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_two_nodes_share_a_key_and_send_one_alert_a_turn(tmp_path, service, postgresql_database):
    settings = {"database": postgresql_database, "push_services": service.host}
    with server_process(tmp_path, **settings) as one, server_process(tmp_path, **settings) as two:
        ada, bob = one.guest(), two.guest("Bob")
        assert ok(ada.get("/me/push")) == ok(bob.get("/me/push"))
        hers, his = subscribe(ada, Phone(service)), subscribe(bob, Phone(service))
        code = slow_match(ada, bob, game="leader", bots=0)
        two.stranger.connect(code), one.stranger.connect(code)
        wait_until(lambda: hers.posts, "Ada's alert")
        ada.connect(code).move()
        wait_until(lambda: his.posts, "Bob's alert")
    assert (len(hers.posts), len(his.posts)) == (1, 1)
