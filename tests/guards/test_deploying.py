"""Proxies' headers, the log and the metrics."""

import socket

import pytest
from pydantic import ValidationError

from app.settings import Settings
from tests.guards.asking import join
from tests.support.server import HOST, ok, play_out, wait_until
from tests.tables.quiz import OPTIONS


@pytest.mark.parametrize(
    ("proxies", "first", "second", "told_apart"),
    [
        ("", "192.0.2.1", "192.0.2.2", False),
        ("192.0.2.9", "192.0.2.1", "192.0.2.2", False),
        ("192.0.2.9, 127.0.0.0/8", "192.0.2.1", "192.0.2.2", True),
        # What the visitor wrote comes first, and what the proxy saw last.
        ("127.0.0.1", "192.0.2.1, 192.0.2.3", "192.0.2.2, 192.0.2.3", False),
        ("127.0.0.1", "2001:db8::1", "2001:db8::2", False),
        ("127.0.0.1", "2001:db8::1", "2001:db8:0:1::1", True),
        ("127.0.0.1", "::ffff:192.0.2.1", "::ffff:192.0.2.2", True),
    ],
)
def test_only_a_configured_proxy_says_who_is_asking(serve, proxies, first, second, told_apart):
    server = serve(trusted_proxies=proxies, new_players_per_hour=1)
    ok(join(server, **{"X-Forwarded-For": first}))
    assert join(server, **{"X-Forwarded-For": second}).status_code == (201 if told_apart else 429)


def test_a_proxy_that_is_not_an_address_is_refused():
    with pytest.raises(ValidationError, match="trusted_proxies"):
        Settings(trusted_proxies="nginx")


def test_a_monitor_may_ask_for_headers_only(serve):
    server = serve()
    for path in ("/healthz", "/", "/api/v1/games"):
        response = server.http.head(path)
        assert (response.status_code, response.content) == (200, b"")
    assert server.http.head("/api/v1/players").status_code == 405


def test_metrics_count_tables_sockets_moves_and_their_times(serve):
    server = serve()
    ada, bob = server.guest(), server.guest("Bob")
    code = ada.open_table("leader", bob)
    ada.start(code)
    clients = [ada.connect(code), bob.connect(code)]
    play_out(*clients, moves=5)
    now = server.figures()
    assert (now["tavolata_tables"], now["tavolata_sockets"], now["tavolata_workers"]) == (1, 2, 1)
    # The deal is a move too.
    assert now["tavolata_moves_total"] == now["tavolata_move_seconds_count"] == 6
    assert now["tavolata_commit_seconds_count"] > 6
    assert now["tavolata_commit_seconds_sum"] > 0
    clients[0].close()
    wait_until(lambda: server.figures()["tavolata_sockets"] == 1, "the socket to go")


def test_metrics_answer_only_this_machine_directly_or_the_token(serve):
    server = serve(trusted_proxies="127.0.0.1", metrics_token="secret", passphrase="right")
    assert server.http.get("/metrics").is_success
    for trace in (
        {"X-Forwarded-For": "127.0.0.1"},
        {"X-Forwarded-Proto": "https"},
        {"Forwarded": "for=192.0.2.1"},
        {"X-Real-IP": "192.0.2.1"},
        {"CF-Connecting-IP": "192.0.2.1"},
        {"Via": "1.1 Caddy"},
        {"Host": "example.org"},
    ):
        for token, status in (("wrong", 403), ("secret", 200)):
            headers = trace | {"Authorization": f"Bearer {token}"}
            assert server.http.get("/metrics", headers=headers).status_code == status
    with socket.create_connection((HOST, server.port)) as bare_nginx:
        bare_nginx.sendall(b"GET /metrics HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
        assert b" 403 " in bare_nginx.recv(100)


@pytest.mark.usefixtures("quiz")
def test_the_log_says_where_a_fault_is_but_holds_no_token_code_or_card(capfd, serve, monkeypatch):
    server = serve()
    ada = server.guest()
    code = ada.open_table("quiz", bots=2)
    ada.start(code)
    client = ada.connect(code)
    client.send(type="move", prompt="1.0.1", option=OPTIONS["fail"])
    assert client.error() == "game_fault"
    card = "pink-4"

    def leak(*_):
        try:
            raise LookupError(card)
        except LookupError as error:
            raise ValueError(ada.token) from error

    monkeypatch.setattr("app.web.api.tables.invite_url", leak)
    assert ada.get(f"/tables/{code}").status_code == 500
    log = []
    wait_until(lambda: log.append(capfd.readouterr().err) or "in leak" in "".join(log), "the log")
    log = "".join(log)
    assert all(f"{kind} at:" in log for kind in ("KeyError", "ValueError", "LookupError"))
    assert not [secret for secret in (ada.token, code, card, "KeyError: ") if secret in log]
