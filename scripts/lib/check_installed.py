"""Checks the Tavolata that this Python has installed, using only what came with it."""

import json
import re
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, Request, build_opener

import tavolata
from app import paths

CHECKOUT = Path(__file__).resolve().parents[2]
COMMAND = Path(sys.executable).with_name("tavolata")
PATIENCE = 60


def fetch(url: str, body: object = None, token: str = "") -> bytes:
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    request = Request(url, None if body is None else json.dumps(body).encode(), headers)
    try:
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
            return bytes(response.read())
    except OSError as error:
        error.add_note(url)
        raise


def files_in(folder: Path) -> set[Path]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in files if "__pycache__" not in path.parts}


def check_files() -> None:
    package = Path(paths.__file__).parent
    assert not package.is_relative_to(CHECKOUT), "this is the checkout, not an installed copy"
    front_door = Path(tavolata.__file__).parent
    for installed in (package, front_door, paths.STATIC, paths.TEMPLATES, paths.MIGRATIONS):
        missing = files_in(CHECKOUT / installed.name) - files_in(installed)
        assert not missing, f"{installed.name} lacks {sorted(map(str, missing))}"


def wait_for(url: str, server: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            fetch(url)
            return
        except OSError:
            if server.poll() is not None or time.monotonic() > deadline:
                raise
            time.sleep(0.1)


def check_pages(home: str) -> None:
    api = f"{home}api/v1"
    game = json.loads(fetch(f"{api}/games"))["items"][0]
    # These writes need the tables that the migrations make.
    token = json.loads(fetch(f"{api}/players", {"name": "Ada"}))["token"]
    table = {"game": game["id"], "seats": game["players"][0]}
    code = json.loads(fetch(f"{api}/tables", table, token))["code"]
    for page in (home, f"{home}games/{game['id']}", f"{home}t/{code}", f"{home}matches"):
        files = re.findall(r'(?:href|src)="([^"#]*static/[^"#]+)', fetch(page).decode())
        assert files, f"{page} loads no static file"
        for file in set(files):
            assert fetch(urljoin(home, file)), f"{file} is empty"


def main() -> None:
    check_files()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as scratch:
        flags = ["--host=127.0.0.1", f"--port={port}", f"--database=sqlite:///{scratch}/check.db"]
        with subprocess.Popen([COMMAND, "serve", *flags], stdout=subprocess.DEVNULL) as server:
            try:
                wait_for(f"http://127.0.0.1:{port}/healthz", server)
                check_pages(f"http://127.0.0.1:{port}/")
            finally:
                server.terminate()
    print("The installed copy migrates its database, and serves its pages and static files.")


if __name__ == "__main__":
    main()
