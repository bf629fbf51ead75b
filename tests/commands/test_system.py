"""What differs on other computers, simulated on this one."""

import re
import socket
import sqlite3
import subprocess
import sys
from types import SimpleNamespace

import pytest

from app import short_cuts
from app.commands import CommandError
from app.commands.serve import system
from app.settings import Settings
from app.store import StoreError
from app.store.database.connections import open_database
from app.web import application
from tests.support.server import HOST, ROOT, database_in


def test_a_port_that_another_program_holds_on_loopback_alone_is_refused(monkeypatch):
    bound = system._bound
    # As on Windows and macOS, where binding every address succeeds all the same.
    monkeypatch.setattr(
        system, "_bound", lambda host, port: bound(HOST, port if host == HOST else 0)
    )
    with socket.create_server((HOST, 0)) as other, pytest.raises(CommandError, match="in use"):
        system.listen("0.0.0.0", other.getsockname()[1])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
@pytest.mark.parametrize(
    ("limits", "raised"),
    [((256, -1), [(system.OPEN_FILES, -1)]), ((1024, 4096), [(4096, 4096)]), ((10**6, 10**6), [])],
)
def test_the_limit_on_open_files_is_raised_as_far_as_is_allowed(monkeypatch, limits, raised):
    asked = []
    monkeypatch.setattr("resource.RLIM_INFINITY", -1)
    monkeypatch.setattr("resource.getrlimit", lambda _: limits)
    monkeypatch.setattr("resource.setrlimit", lambda _, new: asked.append(new))
    system.allow_open_files()
    assert asked == raised


def test_an_old_sqlite_is_refused_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(StoreError, match=r"needs 3\.35"):
        open_database(database_in(tmp_path))


def test_commits_are_flushed_in_the_way_that_macos_needs(tmp_path):
    with open_database(database_in(tmp_path)).connect() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


@pytest.mark.parametrize(
    ("python", "taken"),
    [((3, 13, 9), True), ((3, 14, 0), False), ((3, 14, 4), False), ((3, 14, 5), True)],
)
def test_the_collector_is_left_alone_where_generations_differ(monkeypatch, python, taken):
    other = SimpleNamespace(version_info=python, implementation=SimpleNamespace(name="cpython"))
    monkeypatch.setattr(short_cuts, "sys", other)
    monkeypatch.delenv("TAVOLATA_SHORT_CUTS_OFF", raising=False)
    assert ("collector" in short_cuts.available()) == taken


@pytest.mark.skipif(sys.platform == "win32", reason="needs a Unix shell")
@pytest.mark.parametrize("address", ["https://example.org", "https://example.org/"])
def test_caddy_is_given_the_address_without_its_last_slash(address):
    [command] = re.findall("'exec (caddy .*)'", (ROOT / "docker-compose.yml").read_text())
    # Compose turns $$ into $.
    echo = ["/bin/sh", "-c", f"echo {command.replace('$$', '$')}"]
    assert " --from https://example.org --to " in subprocess.check_output(
        echo, env={"ADDRESS": address}, text=True
    )


def test_windows_gets_the_selector_loop(tmp_path, monkeypatch):
    monkeypatch.setattr(application, "sys", type("Windows", (), {"platform": "win32"}))
    config = application.uvicorn_config(Settings(database=database_in(tmp_path)))
    loop = config.get_loop_factory()()
    loop.close()
    assert "Selector" in type(loop).__name__
    assert config.limit_concurrency < 512
