"""`serve --share`, against a stand-in for cloudflared that opens no connection."""

import os
import sys

import pytest

from app.commands import CommandError
from app.commands.serve import server as serve
from app.commands.serve import share
from tests.support.server import ok, server_process, wait_until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a Unix script")

ADDRESS = "https://four-odd-words-here.trycloudflare.com"
REGISTERED = "INF Registered tunnel connection connIndex=0 protocol=http2"
NO_DNS = "tests.support.no_dns"


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Installs a program that says these lines. No other program can be found."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(*lines, then="exec /bin/sleep 600"):
        program = tmp_path / "cloudflared"
        said = "".join(f"echo '{line}' >&2\n" for line in lines)
        program.write_text(f'#!/bin/sh\necho "$$ $*" > "$0.run"\n{said}{then}\n')
        program.chmod(0o755)

    return install


def test_invites_use_the_tunnel_which_ends_with_the_server(stand_in, tmp_path):
    stand_in(
        "INF Terms: https://www.cloudflare.com/website-terms/", f"INF |  {ADDRESS}  |", REGISTERED
    )
    with server_process(tmp_path, program=NO_DNS, share=1) as server:
        table = ok(server.guest().post("/tables", game="leader", seats=2))
        assert table["invite"] == f"{ADDRESS}/t/{table['code']}"
        log = tmp_path / "server.log"
        wait_until(lambda: f"ready at {ADDRESS}/" in log.read_text(), "the announcement")
    process, *arguments = (tmp_path / "cloudflared.run").read_text().split()
    assert arguments == [
        "tunnel",
        "--config",
        arguments[2],
        "--protocol",
        "auto",
        "--url",
        server.url,
    ]
    assert server.process.returncode == 0
    with pytest.raises(ProcessLookupError):
        os.kill(int(process), 0)


def test_the_tunnel_says_who_is_asking_even_when_another_proxy_is_trusted(stand_in, tmp_path):
    stand_in(ADDRESS, REGISTERED)
    limits = {"rate_limits": "on", "new_players_per_hour": 1}
    with server_process(
        tmp_path, program=NO_DNS, share=1, trusted_proxies="192.0.2.1", **limits
    ) as server:
        answers = [
            server.http.post(
                "/api/v1/players", json={"name": "Ada"}, headers={"X-Forwarded-For": visitor}
            )
            for visitor in ("203.0.113.1", "203.0.113.2", "203.0.113.1")
        ]
    assert [answer.status_code for answer in answers] == [201, 201, 429]


def refusal():
    with pytest.raises(CommandError) as raised, share.tunnel_to("http://127.0.0.1:1"):
        pass
    return str(raised.value)


def test_without_the_program_it_says_how_to_get_it(stand_in):
    assert "brew install cloudflared" in refusal()


def test_a_tunnel_that_fails_gives_its_reason(stand_in):
    stand_in('failed: Post "https://api.trycloudflare.com/tunnel": no such host', then="exit 1")
    assert refusal().endswith("no such host")


@pytest.mark.parametrize("said", [[], [ADDRESS]], ids=["silent", "never registered"])
def test_a_tunnel_that_does_not_connect_is_given_up(stand_in, monkeypatch, said):
    monkeypatch.setattr(share, "PATIENCE", 0.3)
    stand_in(*said)
    assert "did not connect" in refusal()


def test_the_address_is_given_only_once_its_name_resolves(stand_in, monkeypatch):
    answers = [False, False, True]
    monkeypatch.setattr(share, "resolves", lambda host: answers.pop(0))
    monkeypatch.setattr(share, "LOOK_UP_SECONDS", 0)
    stand_in(ADDRESS, REGISTERED)
    with share.tunnel_to("http://127.0.0.1:1") as address:
        assert (address, answers) == (ADDRESS, [])


def test_it_does_not_go_with_another_address(stand_in):
    with pytest.raises(CommandError, match="either it or --public-url"):
        serve.run(False, True, public_url="https://example.org")
