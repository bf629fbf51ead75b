"""Over the socket: why a tap does nothing, and why a hint is what it is."""

import pytest

from app import texts
from tests.support.server import ok


@pytest.fixture
def leading(server):
    ada = server.guest()
    code = ada.open_table("leader", server.guest("Bob"))
    ada.start(code)
    return ada.connect(code)


def answer(client, **frame):
    client.send(prompt=client.view["prompt"]["id"], **frame)
    (event,) = client.receive()["events"]
    return event


def test_a_hint_comes_with_a_reason_that_can_be_read(leading):
    why = answer(leading, type="hint")["why"]
    assert why["key"].startswith("hint_")
    assert why["key"] != "hint_plain"
    assert texts.render(texts.for_game("it", "skattomostro", "leader"), why, ["Ada", "Bob"])


def test_a_reason_names_its_prompt_and_tap_and_is_no_hint(server, leading):
    event = answer(leading, type="why", tap="deck")
    assert (event["type"], event["prompt"], event["tap"]) == ("why", "1.0.1", "deck")
    assert event["text"]["key"] != "why_not_now"
    leading.send(type="resign", match=(match := leading.view["table"]["match"]))
    leading.until(lambda view: view["result"])
    assert ok(server.stranger.get(f"/matches/{match}"))["rated"]


def test_the_id_of_a_hidden_card_gets_the_same_answer_as_one_that_does_not_exist(leading):
    in_view = {id for zone in leading.view["zones"].values() for id in zone["cards"]}
    probes = [f"#{serial}" for serial in range(1, 120) if f"#{serial}" not in in_view]
    assert {answer(leading, type="why", tap=id)["text"]["key"] for id in probes} == {"why_not_now"}


def test_a_reason_needs_the_open_prompt(leading):
    leading.send(type="why", prompt="1.1.1", tap="deck")
    assert leading.error() == "stale_prompt"


def test_a_fault_in_a_reason_does_not_stop_the_match(leading, monkeypatch):
    monkeypatch.setattr("app.rules.skattomostro.leader.reasons.why_not", lambda *_: 1 / 0)
    assert answer(leading, type="why", tap="deck")["text"] == {"key": "why_not_now"}
    leading.move()
    assert leading.view["table"]["status"] == "playing"
