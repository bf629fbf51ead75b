import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest
import segno

from app.commands.serve import server as serve
from app.settings import Settings
from app.web import addresses

COMMAND = [sys.executable, "-m", "app", "serve"]


@pytest.fixture
def environment(tmp_path):
    clean = {name: value for name, value in os.environ.items() if "TAVOLATA" not in name}
    return clean | {"TAVOLATA_DATABASE": f"sqlite:///{tmp_path}/new/t.db", "TAVOLATA_PORT": "0"}


@contextmanager
def serving(environment, *flags):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen([*COMMAND, *flags], env=environment, **pipes) as server:
        try:
            first_line = server.stdout.readline()
            assert first_line.startswith("Tavolata is ready at http://127.0.0.1:")
            yield server, first_line.split()[-1]
        finally:
            server.kill()


def complaint(environment, *flags):
    ended = subprocess.run([*COMMAND, *flags], env=environment, capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (1, "")
    [line] = ended.stderr.splitlines()
    return line


@pytest.mark.skipif(sys.platform == "win32", reason="sends a Unix signal")
def test_it_serves_at_the_address_it_prints_until_ctrl_c(environment, tmp_path):
    with serving(environment) as (server, address):
        assert httpx.get(f"{address}healthz", trust_env=False).status_code == 200
        assert (tmp_path / "new/t.db").exists()
        server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.stdout.read()
        assert server.wait() == 0


def test_it_opens_a_browser_when_asked(environment):
    environment |= {"TAVOLATA_OPEN": "1", "BROWSER": f"'{sys.executable}' -c \"print('at %s')\""}
    with serving(environment) as (server, address):
        assert f"at {address}\n" in server.stdout


def test_a_busy_port_gets_one_line_and_leaves_the_database_alone(environment, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in complaint(environment, f"--port={port}")
    assert not (tmp_path / "new").exists()


def test_a_second_server_on_one_file_is_refused_until_the_first_is_gone(environment):
    with serving(environment):
        assert complaint(environment).startswith("Another server is using")
    with serving(environment):
        pass


def test_an_unwritable_database_gets_one_line(environment, tmp_path):
    (tmp_path / "new").write_text("a file, where a folder should be")
    assert complaint(environment).startswith("Cannot use the database")


def test_a_bad_setting_is_named_as_the_host_would_write_it(monkeypatch):
    with pytest.raises(serve.CommandError, match="--public-url or TAVOLATA_PUBLIC_URL: write an"):
        serve.read_settings({"public_url": "example.org"})
    monkeypatch.setenv("TAVOLATA_PACE", "slow")
    with pytest.raises(serve.CommandError, match="Bad TAVOLATA_PACE"):
        serve.read_settings({})


def test_a_flag_wins_over_the_environment(monkeypatch):
    monkeypatch.setenv("TAVOLATA_PORT", "9001")
    assert serve.read_settings({"port": None}).port == 9001
    assert serve.read_settings({"port": 9002}).port == 9002


@pytest.mark.parametrize(
    ("settings", "address"),
    [
        ({"host": "0.0.0.0"}, "http://table.test:8000/"),
        ({"public_url": "https://example.org/carte"}, "https://example.org/carte/"),
    ],
)
def test_it_prints_the_address_for_friends_and_its_qr_code(settings, address, monkeypatch, capsys):
    monkeypatch.setattr(addresses, "lan_address", lambda: "table.test")
    serve.announce(Settings(**settings))
    printed = capsys.readouterr().out
    assert printed.startswith(f"Tavolata is ready at {address}\n")
    dark = []
    for line in re.findall("^[█▀].*", printed, re.MULTILINE):
        dark += [[square in " ▄" for square in line], [square in " ▀" for square in line]]
    code = [list(map(bool, row)) for row in segno.make_qr(address).matrix_iter(border=2)]
    assert dark[: len(code)] == code


def test_it_says_when_friends_cannot_come_in(capsys):
    serve.announce(Settings(host="127.0.0.1"))
    assert "--host 0.0.0.0" in capsys.readouterr().out
