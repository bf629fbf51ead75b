"""Servers that a test starts, kills and starts again, each on a port of its own."""

import multiprocessing
import os
import signal
from contextlib import suppress

from app.commands.serve import server as serve
from tests.support.server import HOST, PATIENCE, Server, free_port, wait_until

#: Windows and bots' delays last a few hundredths of a second.
PACE = 0.01

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["pytest", "tests.faults.preload", __name__])


class Node(Server):
    def __init__(self, folder, database):
        super().__init__(free_port())
        self.log = folder / f"{self.port}.log"
        self.settings = {"host": HOST, "port": self.port, "database": database, "pace": PACE}
        self.settings |= {"rate_limits": False, "backup_folder": folder / "backups"}
        self.process = None
        self.callback(self.kill)

    def launch(self):
        self.process = _forks.Process(target=_serve, args=(self.log, self.settings))
        self.process.start()

    def start(self):
        self.launch()
        self.wait()

    def wait(self):
        wait_until(lambda: not self.process.is_alive() or self.healthy(), "the server")
        assert self.process.is_alive(), self.log.read_text()

    def kill(self):
        """SIGKILL, for the server and any process that it started."""
        if self.process:
            self.process.kill()
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.join(PATIENCE)
            self.process = None


def _serve(log, settings):
    os.setpgrp()
    output = os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    for stream in (1, 2):
        os.dup2(output, stream)
    serve.run(open_browser=False, share=False, **settings)
