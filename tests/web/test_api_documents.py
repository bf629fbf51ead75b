"""The schema, its page and the manual's examples all tell the truth."""

import os
import re
import subprocess
import sys

import pytest

from app.web.api.export_rows import SEAT_COLUMNS, EventRow
from tests.support.server import ROOT, ok, play_out, serving

MANUAL = (ROOT / "docs/records.md").read_text()
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance"
CHECKS += ",response_schema_conformance,response_headers_conformance"


@pytest.fixture
def ada(server):
    return after_a_rated_match(server)


def after_a_rated_match(server):
    ada, bob = server.guest("Ada"), server.guest("Niccolò")
    code = ada.open_table("leader", bob)
    ada.rival, ada.match = bob.id, ada.start(code)
    play_out(ada.connect(code), bob.connect(code))
    return ada


def run(command, folder, **variables):
    environment = os.environ | variables | {"no_proxy": "*"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-8000:] + done.stderr[-2000:]
    return done.stdout


def examples(language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL))


def test_schemathesis_finds_no_fault_and_no_mismatch(server, ada, tmp_path):
    # With real ids it gets past the 404s, to the answers that have a schema.
    code = ada.open_table("leader", empty=1)
    known = {"id": ada.match, "player": ada.id, "rival": ada.rival, "game": "leader", "code": code}
    settings = "".join(f'"path.{name}" = "{value}"\n' for name, value in known.items())
    (tmp_path / "schemathesis.toml").write_text(f"[parameters]\n{settings}")
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/api/v1/openapi.json"]
    command += ["--checks", CHECKS, "--phases", "fuzzing", "--seed", "8", "--max-examples", "12"]
    command += ["--generation-database", "none", "--suppress-health-check", "all"]
    # This would end the token that the other requests need.
    command += ["--exclude-name", "DELETE /api/v1/me"]
    assert " passed" in run([*command, "--header", f"Authorization: Bearer {ada.token}"], tmp_path)


@pytest.mark.parametrize("passphrase", [None, "sesamo"], ids=["open", "private"])
def test_the_manuals_examples_run(tmp_path, database, passphrase):
    with serving(tmp_path, database=database, passphrase=passphrase) as server:
        server.http.headers["Tavolata-Passphrase"] = passphrase or ""
        ada = after_a_rated_match(server)
        token = ok(ada.post("/me/tokens", name="Script"))["token"]
        check_examples(ada, tmp_path, API=f"{server.url}/api/v1", PLAYER=ada.id, TOKEN=token)


def check_examples(ada, tmp_path, **variables):
    printed = run(["sh", "-ec", examples("sh")], tmp_path, **variables)
    assert ada.match in printed
    assert "Niccolò" in (tmp_path / "matches.csv").read_text()
    assert "Niccolò" in run([sys.executable, "-c", examples("python")], tmp_path, **variables)
    assert (tmp_path / "cursor.txt").read_text() == "1"
    assert ada.match in (tmp_path / "matches.json").read_text()


def test_the_manual_names_every_column():
    columns = (*SEAT_COLUMNS, *EventRow.__struct_fields__)
    assert [column for column in columns if f"`{column}`" not in MANUAL] == []


def test_the_schema_is_complete_and_its_page_needs_no_other_host(tmp_path):
    with serving(tmp_path) as server:
        schema, page = ok(server.stranger.get("/openapi.json")), server.stranger.get("/docs").text
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            assert f"{method.upper()} {path}<" in page
            assert operation.get("description"), f"{method} {path} needs a docstring"
            assert "default" in operation["responses"] or not path.startswith("/api/")
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(re.findall(r' id="([^"]+)"', page))
    assert not re.search(r'(src|href)="(\w+:)?//|<style| style=', page)
