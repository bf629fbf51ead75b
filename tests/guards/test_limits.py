import json
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets import ConnectionClosed
from websockets.sync.client import connect

from app.rules.engine import Refusal
from app.web.guards import quotas, rate_limits
from app.web.guards.rate_limits import RateLimit
from tests.guards.asking import ask, join, turned_away
from tests.support.server import HOST, PATIENCE, Client, ok, play_out, problem, wait_until


@pytest.fixture
def clock(monkeypatch):
    """The buckets' time, which stands still until a test adds to `clock[0]`."""
    seconds = [1000.0]
    monkeypatch.setattr(rate_limits, "monotonic", lambda: seconds[0])
    return seconds


def test_a_body_is_limited_in_size_depth_and_text_even_without_rate_limits(serve):
    server = serve(rate_limits=False, max_body_bytes=2000, max_json_depth=5, max_text_length=100)

    def post(body):
        headers = {"Content-Type": "application/json"}
        return ask(server, "POST", "/api/v1/players", content=body, headers=headers)

    def named(extra):
        return f'{{"name": "Ada", "extra": {extra}}}'

    assert ok(post(named(0).ljust(2000)))
    assert problem(post(named(0).ljust(2001))) == (413, "body_too_large")
    assert problem(post(iter([b" " * 1500] * 2))) == (413, "body_too_large")
    assert ok(post(named("[[[[]]]]")))
    assert ok(post(named(json.dumps('"[[[[[[[['))))
    for encoding in ("utf-8", "utf-16"):
        assert problem(post(named("[[[[[]]]]]").encode(encoding))) == (422, "too_deep")
    assert ok(post(named(json.dumps("è" * 100))))
    assert problem(post(named(json.dumps("e" * 101)))) == (422, "text_too_long")


def test_a_frame_is_limited_in_size_depth_and_text(serve):
    ada = serve(max_frame_bytes=2000, max_json_depth=5, max_text_length=100).guest()
    client = ada.connect(ada.open_table("leader", empty=1))
    client.send(type="ping", extra=[[[[[]]]]])
    assert client.error() == "too_deep"
    client.send(type="chat", text="a" * 101)
    assert client.error() == "text_too_long"
    client.connection.send('{"type": "ping"}'.ljust(2000))
    assert client.receive() == {"type": "pong"}
    client.connection.send('{"type": "ping"}'.ljust(2001))
    with pytest.raises(ConnectionClosed) as closed:
        client.receive()
    assert closed.value.rcvd.code == 1009


def test_requests_have_a_rate_which_spares_static_files_and_the_health_check(serve, clock):
    server = serve(requests_per_minute=3)
    for _ in range(3):
        ok(server.stranger.get("/games"))
    refused, page = server.stranger.get("/games"), server.http.get("/")
    assert problem(refused) == (429, "too_fast")
    assert (page.status_code, refused.headers["retry-after"]) == (429, "20")
    assert "<h1>" in page.text
    assert turned_away(server.stranger.dial("any")) == ("too_fast", 4429)
    assert server.healthy()
    assert server.http.get("/static/any/css/base.css").is_success
    clock[0] += 20
    ok(server.stranger.get("/games"))


def test_frames_have_a_rate_and_a_flood_closes_the_socket(serve, clock):
    ada = serve(frames_per_second=1).guest()
    client = ada.connect(ada.open_table("leader", empty=1))
    for _ in range(5):
        client.catch_up()
    client.send(type="ping")
    assert client.error() == "too_fast"
    clock[0] += 1
    client.catch_up()
    for _ in range(50):
        client.send(type="ping")
    assert {client.error() for _ in range(49)} == {"too_fast"}
    assert turned_away(client.connection) == ("too_fast", 4429)


def test_wrong_codes_run_out_for_an_address_but_not_for_those_who_are_seated(serve, clock):
    server = serve(wrong_codes_per_10_minutes=5)
    ada, bob = server.guest(), server.guest("Bob")
    code = ada.open_table("leader", empty=1)
    for _ in range(10):
        ok(bob.get(f"/tables/{code}"))
    assert problem(bob.get("/tables/wrong")) == (404, "unknown_table")
    assert server.http.get("/t/wrong").status_code == 404
    assert server.http.get("/join?code=wrong").status_code == 404
    assert turned_away(bob.dial("wrong")) == ("unknown_table", 4404)
    assert problem(bob.post("/sign-in", key="wrong"))[1] == "bad_key"
    # A right guess now looks like a wrong one.
    for guess in ("wrong", code):
        assert problem(bob.get(f"/tables/{guess}")) == (429, "too_many_guesses")
    assert problem(bob.post("/sign-in", key="wrong")) == (429, "too_many_guesses")
    assert ada.connect(code).view["seat"] == 0
    clock[0] += 120
    ok(bob.post(f"/tables/{code}/seats"))


@pytest.mark.usefixtures("clock")
def test_new_players_have_a_rate(serve):
    server = serve(new_players_per_hour=2)
    ok(server.guest().post("/me/children", name="Pia"))
    assert problem(join(server)) == (429, "too_many_players")
    assert problem(ask(server, "POST", "/api/v1/players%0A")) == (429, "too_many_players")


def test_a_player_has_only_so_many_unfinished_tables(serve, database, monkeypatch):
    server = serve(tables_per_player=2, database=database)
    ada = server.guest()

    def open_one(_=None):
        return server.http.post(
            "/api/v1/tables", json={"game": "leader", "seats": 2}, headers=ada.headers
        )

    code = ok(open_one())["code"]
    with ThreadPoolExecutor(6) as pool:
        assert sum(response.is_success for response in pool.map(open_one, range(6))) <= 1
    open_one()
    assert problem(open_one()) == (429, "too_many_tables")
    assert server.guest("Bob").open_table("leader", empty=1)
    ok(ada.request("DELETE", f"/tables/{code}/seats/0"))
    ok(open_one())
    monkeypatch.setattr(quotas, "TABLE_COUNTS_MS", -1000)
    ok(open_one())


def test_a_player_and_an_address_have_only_so_many_sockets(serve):
    server = serve(sockets_per_player=2, sockets_per_address=4)
    ada = server.guest()
    code = ada.open_table("leader", empty=1)
    first, _ = ada.connect(code), ada.connect(code)
    assert turned_away(ada.dial(code)) == ("too_many_sockets", 4429)
    server.stranger.connect(code), server.stranger.connect(code)
    assert turned_away(server.stranger.dial(code)) == ("too_many_sockets", 4429)
    first.close()
    wait_until(lambda: "view" in json.loads(ada.dial(code).recv(PATIENCE)), "a free place")


def test_with_rate_limits_off_nothing_is_counted(serve):
    ones = ("requests_per_minute", "frames_per_second", "wrong_codes_per_10_minutes")
    ones += ("new_players_per_hour", "tables_per_player", "sockets_per_player")
    server = serve(rate_limits=False, **dict.fromkeys(ones, 1))
    ada, _ = server.guest(), server.guest()
    for _ in range(2):
        assert problem(ada.get("/tables/wrong")) == (404, "unknown_table")
        assert ada.play_bots()


@pytest.mark.usefixtures("clock")
def test_a_class_of_30_at_one_address_meets_no_limit_even_all_at_once(serve):
    server = serve()
    pupils = [server.guest(f"Pupil {number}") for number in range(30)]
    for host, friend in zip(pupils[::2], pupils[1::2], strict=True):
        code = host.open_table("leader", empty=1)
        for pupil in (host, friend):
            for typo in range(3):
                assert pupil.get(f"/tables/{code}{typo}").status_code == 404
            for _ in range(10):
                ok(pupil.get(f"/tables/{code}"))
            ok(pupil.post(f"/tables/{code}/seats"))
        # Each leaves a dead socket behind, as on poor Wi-Fi.
        clients = [pupil.connect(code) for pupil in (host, friend) * 2][2:]
        host.start(code)
        play_out(*clients, moves=4)


def test_a_client_that_stops_reading_is_dropped_while_its_table_plays_on(serve):
    server = serve(rate_limits=False)
    ada, bob = server.guest(), server.guest("Bob")
    code = ada.open_table("leader", bob)
    ada.start(code)
    players = [ada.connect(code), bob.connect(code)]
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect((HOST, server.port))
    url = f"ws://{HOST}:{server.port}/api/v1/tables/{code}/socket"
    with connect(url, sock=narrow, max_queue=1, close_timeout=0, ping_interval=None) as line:
        Client(line)
        players[0].until(lambda view: view["table"]["spectators"] == 1)
        # Each pause sends everyone the whole view, which soon fills the network's buffers.
        for _ in range(50):
            players[0].send(type="chat", text="🂡" * 200)
        for number in range(5000):
            players[0].send(type="pause", on=number % 2 == 0)
            for client in players:
                client.until(lambda view, n=number: view["table"]["paused"] == (0, None)[n % 2])
            if number % 2 and not players[0].view["table"]["spectators"]:
                break
        assert players[0].view["table"]["spectators"] == 0
    play_out(*players, moves=2)


def test_a_bucket_that_has_filled_up_again_is_forgotten(clock):
    rate = RateLimit(1, 60, "too_fast", "tries")
    for address in range(100):
        rate.take(str(address))
    with pytest.raises(Refusal, match=r"Too many tries\. Try again in 60 s"):
        rate.take("0")
    clock[0] += 61
    rate.take("0")
    assert list(rate.full_at) == ["0"]
