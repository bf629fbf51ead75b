"""A bad network between a test's browser and its server, both on this machine."""

import asyncio
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from tests.support.server import HOST, PATIENCE

UP, DOWN = "to the server", "to the browser"


@dataclass(eq=False)
class _Link:
    ends: list
    #: The directions in which it loses everything. It never recovers.
    deaf: set = field(default_factory=set)


class Proxy:
    def __init__(self, target):
        self.target = target
        #: Seconds added to a round trip.
        self.lag = 0
        self._deaf = set()
        self._links = set()

    def drop(self, *directions):
        """Lose traffic without a word, on the open connections and on new ones."""
        self._deaf = set(directions or (UP, DOWN))
        for link in list(self._links):
            link.deaf |= self._deaf

    def mend(self):
        """New connections work again."""
        self._deaf = set()

    def cut(self):
        for link in list(self._links):
            for end in link.ends:
                self._loop.call_soon_threadsafe(end.transport.abort)

    async def _serve(self, ready):
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._join, HOST, 0)
        self.port = server.sockets[0].getsockname()[1]
        ready.set()
        await self._stop.wait()
        server.close()

    async def _join(self, from_browser, to_browser):
        link = _Link([to_browser], set(self._deaf))
        self._links.add(link)
        with suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection(HOST, self.target)
            link.ends.append(to_server)
            await asyncio.gather(
                self._carry(link, UP, from_browser, to_server),
                self._carry(link, DOWN, from_server, to_browser),
            )
        self._links.remove(link)
        for end in link.ends:
            end.close()

    async def _carry(self, link, direction, reader, writer):
        while data := await reader.read(65536):
            if direction not in link.deaf:
                await asyncio.sleep(self.lag / 2)
                writer.write(data)
        if direction not in link.deaf:
            writer.close()


@contextmanager
def proxy_to(port):
    proxy, ready = Proxy(port), threading.Event()
    thread = threading.Thread(target=asyncio.run, args=(proxy._serve(ready),), daemon=True)
    thread.start()
    assert ready.wait(PATIENCE)
    try:
        yield proxy
    finally:
        proxy._loop.call_soon_threadsafe(proxy._stop.set)
        thread.join(PATIENCE)
