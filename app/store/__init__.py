"""Everything that is kept: players, each table's log, and the records of finished matches."""

import secrets

from app.store.controls import Controls
from app.store.database import StoreError, open_database
from app.store.devices import Devices
from app.store.log import Log
from app.store.matches import Matches
from app.store.nodes import Nodes
from app.store.players import Players
from app.store.statistics import Statistics
from app.store.traces import Traces
from app.store.writer import Writer

__all__ = ["Store", "StoreError"]


class Store:
    def __init__(self, url: str) -> None:
        """Open and migrate the database, or raise a `StoreError` that says why not in one line."""
        self.engine = open_database(url)
        node = secrets.randbits(62) + 1 if self.engine.dialect.name == "postgresql" else None
        self.writer = Writer(self.engine, node)
        #: None on SQLite, which has one server.
        self.nodes = Nodes(self.engine, self.writer, node) if node else None
        self.players = Players(self.engine, self.writer)
        self.controls = Controls(self.engine, self.writer)
        self.devices = Devices(self.engine, self.writer, self.players)
        self.traces = Traces(self.engine, self.writer)
        self.log = Log(self.engine, self.writer)
        self.matches = Matches(self.engine)
        self.statistics = Statistics(self.engine)

    def start(self) -> None:
        self.writer.start()

    async def close(self) -> None:
        self.log.reminders.flush()
        await self.writer.stop()
        self.engine.dispose()
