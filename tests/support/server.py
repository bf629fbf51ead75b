"""A server on a free port with a scratch database, and guests who play on it as a script would.

with serving(tmp_path) as server:
    ada, bob = server.guest("Ada"), server.guest("Bob")
    code = ada.open_table("leader", bob)
    ada.start(code)
    play_out(ada.connect(code), bob.connect(code))

`serving` runs in a thread of the test's process, and `server_process` runs `tavolata serve`.
"""

import json
import os
import random
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

import httpx
import uvicorn
from prometheus_client.parser import text_string_to_metric_families
from websockets.sync.client import connect

from app.rules.engine.views import apply_ops
from app.settings import Settings
from app.store.database.connections import open_database
from app.web.application import uvicorn_config

HOST = "127.0.0.1"
PATIENCE = 30
ROOT = Path(__file__).resolve().parents[2]


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)


def database_in(folder):
    return f"sqlite:///{folder}/tavolata.db"


@cache
def _migrated_file():
    with tempfile.TemporaryDirectory() as folder:
        open_database(database_in(folder)).dispose()
        return Path(folder, "tavolata.db").read_bytes()


def migrated_in(folder):
    """`database_in`, from a copy if it is new. The migrations take longer than most tests."""
    file = Path(folder, "tavolata.db")
    if file.parent.exists() and not file.exists():
        file.write_bytes(_migrated_file())
    return database_in(folder)


def free_port():
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(folder, **settings):
    """A server in this process, at pace 0 unless told. Its `app` is the FastAPI application."""
    defaults = {"host": HOST, "database": database_in(folder), "pace": 0, "rate_limits": False}
    if "database" not in settings:
        migrated_in(folder)
    config = uvicorn_config(Settings(**defaults | settings))
    # Whatever `host` says, a test listens on this machine only.
    listener = socket.create_server((HOST, 0))
    running = uvicorn.Server(config)
    thread = threading.Thread(target=running.run, args=([listener],), daemon=True)
    with listener, Server(listener.getsockname()[1]) as server:
        server.app = config.app
        thread.start()
        wait_until(lambda: running.started, "the server to start")
        try:
            yield server
        finally:
            server.close()
            running.should_exit = True
            thread.join(PATIENCE)


@contextmanager
def server_process(folder, port=None, program="app", **settings):
    """`tavolata serve` in a `process` of its own, with its output in `folder/server.log`."""
    port = port or free_port()
    defaults = {"database": database_in(folder), "pace": 0, "rate_limits": "off"}
    defaults["backup_folder"] = Path(folder) / "backups"
    variables = {f"TAVOLATA_{key.upper()}": str(v) for key, v in (defaults | settings).items()}
    command = [sys.executable, "-m", program, "serve", "--host", HOST, "--port", str(port)]
    log = Path(folder) / "server.log"
    with log.open("a") as output, Server(port) as server:
        process = server.process = subprocess.Popen(
            command, cwd=ROOT, env=os.environ | variables, stdout=output, stderr=output
        )
        try:
            wait_until(lambda: process.poll() is not None or server.healthy(), "the server")
            assert process.poll() is None, log.read_text()
            yield server
        finally:
            server.close()
            process.terminate()
            process.wait(PATIENCE)


class Server(ExitStack):
    def __init__(self, port, sub_path=""):
        super().__init__()
        self.port = port
        self.url = f"http://{HOST}:{port}{sub_path}"
        self.http = self.enter_context(
            httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)
        )
        self.stranger = Guest(self, {"id": None, "name": None, "token": None})

    def healthy(self):
        try:
            return self.http.get("/healthz").is_success
        except httpx.TransportError:
            return False

    def figures(self):
        """What /metrics says, by name."""
        families = text_string_to_metric_families(self.http.get("/metrics").text)
        return {sample.name: sample.value for family in families for sample in family.samples}

    def guest(self, name="Ada"):
        return Guest(self, ok(self.stranger.post("/players", name=name)))

    def welcome_back(self, guest):
        """A guest of an earlier server on the same database."""
        return Guest(self, vars(guest))


class Guest:
    """Calls the API with a bearer token. Routes leave out `/api/v1`."""

    def __init__(self, server, player):
        self.server = server
        self.id, self.name, self.token = player["id"], player["name"], player["token"]
        self.headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def request(self, method, route, **arguments):
        http = self.server.http
        response = http.request(method, f"/api/v1{route}", headers=self.headers, **arguments)
        http.cookies.clear()
        return response

    def get(self, route, **query):
        return self.request("GET", route, params=query)

    def post(self, route, **body):
        return self.request("POST", route, json=body)

    def open_table(self, game, *friends, bots=0, empty=0, **options):
        """The code of a new table: this guest, who plays first, the friends, then the bots."""
        seats = 1 + len(friends) + bots + empty
        code = ok(self.post("/tables", game=game, seats=seats, options=options, first=0))["code"]
        for friend in friends:
            ok(friend.post(f"/tables/{code}/seats"))
        for _ in range(bots):
            ok(self.post(f"/tables/{code}/seats", bot="random"))
        return code

    def start(self, code):
        return ok(self.post(f"/tables/{code}/start"))["match"]

    def dial(self, code, query="", of="tables", **headers):
        """A bare socket, from which nothing has been read."""
        url = f"ws{self.server.url.removeprefix('http')}/api/v1/{of}/{code}/socket{query}"
        headers = self.headers | headers
        return self.server.enter_context(
            connect(url, additional_headers=headers, proxy=None, max_queue=None)
        )

    def connect(self, code, **headers):
        return Client(self.dial(code, **headers))

    def play_bots(self, game="leader", bots=1, **options):
        """Play a whole match against bots, and return its id."""
        code = self.open_table(game, bots=bots, **options)
        match = self.start(code)
        play_out(self.connect(code))
        return match


class Client:
    """A socket whose `view` follows the frames, all of which are kept in `frames`."""

    def __init__(self, connection):
        self.connection = connection
        self.frames = []
        self.view = None
        self.seq = -1
        assert self.receive()["type"] == "state"

    def send(self, **frame):
        self.connection.send(json.dumps(frame))

    def receive(self, timeout=PATIENCE):
        text = self.connection.recv(timeout)
        self.frames.append(json.loads(text))
        frame = json.loads(text)
        if frame["type"] in ("state", "patch"):
            assert frame["seq"] == self.seq + 1
            self.seq += 1
            self.view = frame["view"] if frame["type"] == "state" else self.view
            _apply(self.view, frame.get("ops", ()))
        return self.frames[-1]

    def until(self, condition):
        """Read until the view meets a condition."""
        while not condition(self.view):
            frame = self.receive()
            assert frame["type"] != "error", frame
        return self.view

    def error(self):
        """The code of the next error frame."""
        while (frame := self.receive())["type"] != "error":
            pass
        return frame["code"]

    def catch_up(self):
        """Read all that the server has sent so far."""
        self.send(type="ping")
        while self.receive()["type"] != "pong":
            pass
        return self.view

    def move(self, dice=random):
        """Answer the prompt at random, and wait until the move counts."""
        prompt = self.view["prompt"]
        typed = prompt.get("text", {}).get("option")
        option = dice.choice([o["id"] for o in prompt["options"] if o["id"] != typed])
        self.send(type="move", prompt=prompt["id"], option=option)
        self.until(lambda view: not view["prompt"] or view["prompt"]["id"] != prompt["id"])

    def close(self):
        self.connection.close()


def play_out(*clients, moves=None, seed=0):
    """Play at random at pace 0, to the end or for that many of these clients' moves."""
    dice, made = random.Random(seed), 0
    while True:
        for client in clients:
            client.catch_up()
        if made == moves or all(client.view["result"] for client in clients):
            return
        if mover := next((client for client in clients if client.view["prompt"]), None):
            mover.move(dice)
            made += 1
        elif not clients[0].view["result"]:
            clients[0].receive()


def ok(response):
    assert response.is_success, response.text
    return response.json() if response.content else None


def problem(response):
    """The status and code of an RFC 9457 problem."""
    assert response.headers["content-type"] == "application/problem+json", response.text
    body = response.json()
    assert body["status"] == response.status_code
    assert body["title"]
    assert body["detail"]
    return response.status_code, body["code"]


def _apply(view, ops):
    for op in ops:
        if op["path"].startswith("/table/seats/"):
            seat, key = op["path"].split("/")[3:]
            view["table"]["seats"][int(seat)][key] = op["value"]
        else:
            apply_ops(view, [op])
