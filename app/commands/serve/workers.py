"""`serve --workers N`: uvicorn's supervisor, which replaces a worker that dies."""

import socket
from collections.abc import Callable

from uvicorn.supervisors import Multiprocess

from app.commands import CommandError
from app.settings import Settings
from app.web.application import uvicorn_config

#: A slow machine takes a while to start several at once.
_START_SECONDS = 120


class Workers(Multiprocess):
    def __init__(
        self, settings: Settings, listener: socket.socket, ready: Callable[[], None]
    ) -> None:
        super().__init__(uvicorn_config(settings), [listener])
        self._ready = ready

    def init_processes(self) -> None:
        super().init_processes()
        if not all(worker.wait_until_ready(_START_SECONDS) for worker in self.processes):
            self.terminate_all()
            self.join_all()
            raise CommandError("A worker could not start.")
        self._ready()
