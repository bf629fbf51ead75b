"""What `scripts/serve` and `scripts/test` do first. No package is really installed."""

import pytest

from scripts.lib import install


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """Moves the script to an empty checkout, and lists what it asks pip to install."""
    for name in ("pyproject.toml", "constraints.txt", "python"):
        (tmp_path / name).touch()
    monkeypatch.setattr(install, "ROOT", tmp_path)
    monkeypatch.setattr(install, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(install, "STAMP", tmp_path / "installed.json")
    asked = []

    def succeeds(*command, quietly=False):
        if "install" in command:
            asked.append(command[-1])
        return True

    monkeypatch.setattr(install, "succeeds", succeeds)
    return asked


def test_it_installs_again_only_when_something_is_new(installs, tmp_path):
    for extras in (set(), set(), {"dev"}, set(), {"dev"}):
        install.main(extras)
    assert installs == [".", ".[dev]"]
    (tmp_path / "constraints.txt").write_text("segno==1.6.6")
    install.main({"dev"})
    assert installs == [".", ".[dev]", ".[dev]"]


@pytest.mark.usefixtures("installs")
def test_a_failed_installation_is_tried_again_next_time(monkeypatch):
    monkeypatch.setattr(install, "succeeds", lambda *command, **_: "install" not in command)
    for _ in range(2):
        with pytest.raises(SystemExit, match="The installation failed"):
            install.main(set())


@pytest.mark.usefixtures("installs")
def test_a_python_without_venv_gets_advice(monkeypatch):
    monkeypatch.setattr(install, "succeeds", lambda *_, **__: False)
    with pytest.raises(SystemExit, match="apt install python3-venv"):
        install.main(set())


def test_the_windows_script_has_windows_line_ends():
    script = (install.ROOT / "scripts/serve.cmd").read_bytes()
    assert script.count(b"\r\n") == script.count(b"\n") > 0


def test_a_32_bit_python_is_blamed_rather_than_the_connection(monkeypatch):
    assert "internet" in install.advice()
    monkeypatch.setattr(install.sys, "maxsize", 2**31 - 1)
    assert "32-bit" in install.advice()
