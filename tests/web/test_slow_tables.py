"""A match over days, through the API and the socket."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from app.rules.engine.views import apply_ops
from app.rules.registry import games
from tests.support.server import ok, problem, server_process, serving, wait_until
from tests.tables.quiz import OPTIONS, register
from tests.tables.relay import Relay


@pytest.fixture
def site(tmp_path, monkeypatch):
    register(monkeypatch)
    with serving(tmp_path) as site:
        yield site


def slow_match(host, *friends, game="quiz", bots=1, **house):
    code = host.open_table(game, *friends, bots=bots)
    summary = ok(host.request("PATCH", f"/tables/{code}", json={"house": {"slow": True, **house}}))
    assert summary["house"]["slow"]
    host.start(code)
    return code


def is_awaited(guest):
    """Asking this loads no table."""
    return ok(guest.get("/me/tables"))["items"][0]["waiting"]


def draw(client):
    prompt = client.view["prompt"]["id"]
    client.send(type="move", prompt=prompt, option=OPTIONS["draw"])
    client.until(lambda view: view["prompt"]["id"] != prompt)


def test_nobody_is_replaced_for_being_away(site, monkeypatch):
    monkeypatch.setattr("app.tables.live.upkeep.HOST_AWAY_SECONDS", 0)
    ada, bob = site.guest(), site.guest("Bob")
    client = bob.connect(slow_match(ada, bob))
    client.send(type="stand_in", seat=0)
    assert client.error() == "not_absent"
    assert (client.catch_up()["table"]["host"], client.view["table"]["stand_ins"]) == (0, [])


def test_making_a_table_slow_gives_a_stand_ins_seat_back(site):
    ada, bob = site.guest(), site.guest("Bob")
    code = ada.open_table("quiz", bob, bots=1)
    ada.start(code)
    client = ada.connect(code)
    client.send(type="stand_in", seat=1)
    client.until(lambda view: view["table"]["stand_ins"])
    summary = ok(ada.request("PATCH", f"/tables/{code}", json={"house": {"slow": True}}))
    assert summary["stand_ins"] == []


@pytest.mark.parametrize(
    ("dealt", "days"),
    [
        ({"slow": False}, 7),
        ({"slow": True, "turn_days": 2}, 2),
        ({"slow": True}, 0),
        ({"unrated": True}, 0),
    ],
)
def test_a_host_cannot_make_a_rated_match_wait_for_ever(site, dealt, days):
    ada, bob = site.guest(), site.guest("Bob")
    code = ada.open_table("leader", bob)
    ok(ada.request("PATCH", f"/tables/{code}", json={"house": dealt}))
    ada.start(code)
    endless = {"house": {"slow": True, "turn_days": 0}}
    assert ok(ada.request("PATCH", f"/tables/{code}", json=endless))["house"]["turn_days"] == days


def test_the_limit_is_told_to_whoever_must_move(site):
    ada, bob = site.guest(), site.guest("Bob")
    code = slow_match(ada, bob, turn_days=3)
    at = datetime.fromisoformat(ok(ada.get(f"/tables/{code}/absence"))["bot_moves_at"])
    assert abs(at - datetime.now(UTC) - timedelta(3)) < timedelta(hours=1)
    assert ok(bob.get(f"/tables/{code}/absence")) == {"standing_order": "bot", "bot_moves_at": None}
    too_long = ada.request("PATCH", f"/tables/{code}", json={"house": {"turn_days": 31}})
    assert problem(too_long)[0] == 422


def test_what_was_missed_leads_from_the_last_look_to_now_and_holds_no_secret(site):
    ada, bob = site.guest(), site.guest("Bob")
    code = slow_match(ada, bob)
    client, route = ada.connect(code), f"/tables/{code}/missed"
    draw(client)
    ok(bob.request("DELETE", route))
    assert ok(bob.get(route)) == {"view": None, "steps": []}
    draw(client), draw(client)
    missed = ok(bob.get(route))
    faces = {card["face"] for card in client.view["zones"]["hand0"]["cards"].values()}
    assert not [face for face in faces if json.dumps(face) in json.dumps(missed)]
    assert len(missed["steps"]) == 2
    for step in missed["steps"]:
        apply_ops(missed["view"], step["ops"])
    assert missed["view"]["zones"] == bob.connect(code).view["zones"]
    assert ok(ada.get(route))["steps"] == []


def test_an_ordinary_table_has_missed_moves_only_after_a_bot_stood_in(site):
    ada, bob = site.guest(), site.guest("Bob")
    code = ada.open_table("leader", bob)
    ada.start(code)
    client = ada.connect(code)
    client.move()
    assert ok(bob.get(f"/tables/{code}/missed"))["steps"] == []
    client.send(type="stand_in", seat=1)
    client.until(lambda view: view["prompt"])
    assert len(ok(bob.get(f"/tables/{code}/missed"))["steps"]) >= 2


def test_the_others_are_sent_the_same_whatever_the_standing_order(site, monkeypatch):
    monkeypatch.setitem(games(), "quiz", Relay)
    ada, bob, heard = site.guest(), site.guest("Bob"), []
    for order in ("always", "never"):
        code = slow_match(ada, bob)
        client = ada.connect(code)
        ok(bob.request("PATCH", f"/tables/{code}/absence", json={"standing_order": order}))
        assert ok(bob.get(f"/tables/{code}/absence"))["standing_order"] == order
        client.move(), client.move()
        client.until(lambda view: view["waiting"]["seats"] == [1])
        heard.append(client.frames[1:])
    assert heard[0] == heard[1]


def test_erasing_whoever_is_awaited_does_not_leave_the_table_stuck(site):
    ada, bob = site.guest(), site.guest("Bob")
    slow_match(ada, bob, game="leader", bots=0)
    cache = site.app.state.cache
    (table,) = cache.live.values()
    wait_until(lambda: not table._autoplay._caretaker._tasks, "the table to rest")
    cache.live.clear()
    ok(ada.request("DELETE", "/me"))
    wait_until(lambda: is_awaited(bob), "the bot to move")


def test_after_a_kill_the_bot_moves_with_nobody_connected(tmp_path):
    with server_process(tmp_path, pace=100) as server:
        ada = server.guest()
        code = slow_match(ada, game="leader")
        ada.connect(code).move()
        server.process.kill()
    with server_process(tmp_path) as server:
        ada = server.welcome_back(ada)
        wait_until(lambda: is_awaited(ada), "the bot to move")
