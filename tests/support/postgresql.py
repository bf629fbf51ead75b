"""A throwaway PostgreSQL server from the installed binaries, on a free port of this machine.

`python -m tests.support.postgresql COMMAND...` starts one that a command's processes share.
"""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.support.server import HOST, PATIENCE, free_port, wait_until

#: Holds the address of the shared server.
SHARED = "TEST_POSTGRESQL_URL"


def binaries():
    """The folder of the server's programs, or None. Debian keeps it off the PATH."""
    if initdb := shutil.which("initdb"):
        return Path(initdb).resolve().parent
    versions = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    newest = max(versions, key=lambda path: float(path.parts[-3]), default=None)
    return newest and newest.parent


class PostgreSQL:
    """Runs inside a `with`. It keeps its port and its data from `stop` to `start`.

    Given a folder to `keep`, it leaves its data there, and finds them again next time.
    """

    def __init__(self, keep=None):
        self.port = free_port()
        self._keep = keep
        self._process = None
        # The server refuses to run as root.
        as_root = hasattr(os, "geteuid") and os.geteuid() == 0
        self._user = "postgres" if as_root else None

    def __enter__(self):
        self._folder = Path(self._keep or tempfile.mkdtemp(prefix="tavolata-postgresql-"))
        try:
            if not (self._folder / "data").exists():
                self._initialise()
            password = (self._folder / "password").read_text()
            self.url = f"postgresql://tests:{password}@{HOST}:{self.port}/postgres"
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop(crash=not self._keep)
        if not self._keep:
            shutil.rmtree(self._folder, ignore_errors=True)

    def _initialise(self):
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder / "password").write_text(secrets.token_hex(8))
        if self._user:
            shutil.chown(self._folder, self._user)
            shutil.chown(self._folder / "password", self._user)
        flags = "--username=tests --auth=password --pwfile=password --no-locale -E UTF8 -N"
        assert self._run("initdb", *flags.split()).wait() == 0, self._log()

    @property
    def pid(self):
        return self._process.pid

    def start(self):
        # Without fsync a commit still outlives the server's crash, though not the machine's.
        settings = ["fsync=off", "unix_socket_directories=", "max_connections=200"]
        flags = ["-h", HOST, "-p", str(self.port), *(f"--{each}" for each in settings)]
        self._process = self._run("postgres", *flags)
        wait_until(lambda: self._process.poll() is not None or self._answers(), "PostgreSQL")
        assert self._process.poll() is None, self._log()

    def stop(self, crash=False):
        """Cut every connection. After a crash, the next start has to recover from the WAL."""
        if self._process:
            self._process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
            self._process.wait(PATIENCE)
            self._process = None

    def restart(self, crash=False):
        self.stop(crash)
        self.start()

    def _run(self, program, *flags):
        with (self._folder / "log").open("a") as log:
            command = [binaries() / program, "-D", "data", *flags]
            return subprocess.Popen(
                command, cwd=self._folder, user=self._user, stdout=log, stderr=log
            )

    def _log(self):
        return (self._folder / "log").read_text()

    def _answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True


@contextmanager
def empty_database(server_url, template="template1"):
    """The address of a new database on a server, dropped afterwards."""
    name = f"test_{secrets.token_hex(6)}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            yield f"{server_url.rpartition('/')[0]}/{name}"
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def run_with_a_server(command):
    if SHARED in os.environ or not binaries():
        return subprocess.call(command)
    with PostgreSQL() as server:
        return subprocess.call(command, env=os.environ | {SHARED: server.url})


if __name__ == "__main__":
    sys.exit(run_with_a_server(sys.argv[1:]))
