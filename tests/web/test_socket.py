import json
import re

import pytest
from websockets import ConnectionClosed

from tests.support.server import PATIENCE, ok, play_out, server_process, serving
from tests.tables.quiz import OPTIONS


def test_patches_keep_each_view_equal_to_a_fresh_state(server):
    guests = [server.guest("Ada"), server.guest("Bob"), server.stranger]
    code = guests[0].open_table("leader", guests[1])
    clients = [guest.connect(code) for guest in guests]
    guests[0].start(code)
    for moves in (5, None):
        play_out(*clients, moves=moves)
        fresh = [guest.connect(code) for guest in guests]
        assert [client.catch_up() for client in clients] == [again.catch_up() for again in fresh]
    assert clients[2].view["table"]["status"] == "finished"


def test_a_cookie_seats_a_socket_and_presence_follows_the_last_tab(server):
    ada, bob = server.guest("Ada"), server.guest("Bob")
    code = ada.open_table("leader", bob)
    host = ada.connect(code)
    tabs = [server.stranger.connect(code, Cookie=f"tavolata_token={bob.token}") for _ in range(2)]
    assert [tab.view["seat"] for tab in tabs] == [1, 1]
    host.until(lambda view: view["table"]["seats"][1]["present"])
    for tab in tabs:
        tab.close()
    host.until(lambda view: not view["table"]["seats"][1]["present"])
    assert len(host.frames) == 3


@pytest.mark.usefixtures("quiz")
def test_each_bad_frame_has_its_code_and_changes_nothing(server):
    ada = server.guest()
    code = ada.open_table("quiz", bots=2)
    host, spectator = ada.connect(code), server.stranger.connect(code)
    host.send(type="move", prompt="1.0.1", option="0")
    assert host.error() == "stale_prompt"
    ada.start(code)
    before = json.dumps(host.catch_up())
    move = {"type": "move", "prompt": "1.0.1", "option": OPTIONS["draw"]}
    typing = move | {"option": OPTIONS["type"]}
    for frame, expected in [
        ("{", "malformed_frame"),
        (b"\0", "malformed_frame"),
        ('{"type": "ping", "x": ' + "[" * 8000, "too_deep"),
        ({"type": "dance"}, "malformed_frame"),
        (move | {"option": 0}, "malformed_frame"),
        (typing | {"text": ["\ud800", "b"]}, "malformed_frame"),
        (move | {"prompt": "1.0.0"}, "stale_prompt"),
        (move | {"option": "99"}, "illegal_move"),
        ({"type": "back", "prompt": "1.0.1"}, "cannot_go_back"),
        (typing, "bad_text"),
        (typing | {"text": ["a", "A"]}, "repeated_text"),
    ]:
        host.connection.send(json.dumps(frame) if isinstance(frame, dict) else frame)
        assert host.error() == expected, frame
    spectator.send(**move)
    assert spectator.error() == "not_seated"
    assert json.dumps(host.catch_up()) == json.dumps(ada.connect(code).view) == before


def test_a_refused_socket_says_why_before_it_closes(server):
    code = server.guest().open_table("leader", empty=1)
    for socket, reason, number in [
        (server.stranger.dial("nosuchcode"), "unknown_table", 4404),
        (server.stranger.dial(code, Authorization="Bearer wrong"), "bad_token", 4401),
    ]:
        assert json.loads(socket.recv(PATIENCE))["code"] == reason
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(PATIENCE)
        assert closed.value.rcvd.code == number


@pytest.mark.usefixtures("quiz")
def test_a_fault_in_a_game_halts_only_its_table(server, caplog):
    ada = server.guest()
    code = ada.open_table("quiz", server.guest("Bob"), bots=1)
    ada.start(code)
    host = ada.connect(code)
    for _ in range(2):
        host.send(type="move", prompt="1.0.1", option=OPTIONS["fail"])
        assert host.error() == "game_fault"
    assert (host.view["table"]["status"], host.view["prompt"]) == ("halted", None)
    assert ada.connect(code).view == host.view
    assert re.search(r"quiz halted table .* KeyError at:.*quiz.py", caplog.text, re.DOTALL)
    assert not re.search(rf"{code}|{ada.token}|KeyError: ", caplog.text)
    assert ada.play_bots("leader")
    ada.start(code)
    assert host.catch_up()["table"]["status"] == "playing"


@pytest.mark.usefixtures("quiz")
def test_the_clock_closes_a_window_and_is_recorded_as_a_move(tmp_path):
    with serving(tmp_path, pace=0.001) as server:
        ada = server.guest()
        code = ada.open_table("quiz", server.guest("Bob"), server.guest("Cy"))
        match = ada.start(code)
        host = ada.connect(code)
        host.send(type="move", prompt="1.0.1", option=OPTIONS["window"])
        window = host.until(lambda view: view["prompt"]["optional"])["prompt"]
        assert window["closes_in"] == 100
        host.until(lambda view: view["prompt"] and view["prompt"]["id"] == "1.0.3")
        host.send(type="move", prompt="1.0.3", option=OPTIONS["end"])
        host.until(lambda view: view["result"])
        moves = ok(ada.get(f"/matches/{match}/moves"))["items"]
    assert [(move["kind"], move["seat"]) for move in moves] == [
        ("start", None),
        ("answer", 0),
        ("time_up", None),
        ("answer", 0),
    ]


def test_a_match_goes_on_after_the_server_is_killed(tmp_path):
    with server_process(tmp_path) as server:
        guests = [server.guest("Ada"), server.guest("Bob")]
        code = guests[0].open_table("leader", guests[1], bots=1)
        match = guests[0].start(code)
        before = [guest.connect(code) for guest in guests]
        play_out(*before, moves=7)
        for client in before:
            client.until(lambda view: view["waiting"]["seats"] != [2])
        server.process.kill()
    with serving(tmp_path) as server:
        guests = [server.welcome_back(guest) for guest in guests]
        after = [guest.connect(code) for guest in guests]
        assert [client.catch_up() for client in after] == [client.view for client in before]
        told = [event for frame in before[0].frames for event in frame.get("events", ())]
        assert after[0].frames[0]["log"][-1] == [e for e in told if e["type"] == "log"][-1]
        play_out(*after)
        moves = ok(guests[0].get(f"/matches/{match}/moves"))["items"]
    assert [move["kind"] for move in moves] == ["start"] + ["answer"] * 48
