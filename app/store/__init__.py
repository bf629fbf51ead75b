"""Everything that is kept: players, each table's log, and the records of finished matches."""

import secrets

from app.store.admin import reports
from app.store.admin.controls import Controls
from app.store.clubs.clubs import Clubs
from app.store.database.connections import StoreError, end_idle_transactions, open_database
from app.store.database.writer import Writer
from app.store.players import subscriptions
from app.store.players.accounts import Players
from app.store.players.devices import Devices
from app.store.players.erasures import Erasures
from app.store.players.mentions import Mentions
from app.store.records.matches import Matches
from app.store.records.statistics import Statistics
from app.store.tables import seat_notes
from app.store.tables.directory import Directory
from app.store.tables.log import Log
from app.store.tables.nodes import Nodes
from app.store.tables.packing import Packer
from app.store.tournaments import personal as tournament_entries
from app.store.tournaments.tournaments import Tournaments

__all__ = ["Store", "StoreError"]


class Store:
    def __init__(self, url: str) -> None:
        """Open and migrate the database, or raise a `StoreError` that says why not in one line."""
        self.engine = open_database(url)
        node = secrets.randbits(62) + 1 if self.engine.dialect.name == "postgresql" else None
        if node:
            end_idle_transactions(self.engine)
        self.writer = Writer(self.engine, node)
        #: None on SQLite, which has one server.
        self.nodes = Nodes(self.engine, self.writer, node) if node else None
        self.players = Players(self.engine, self.writer)
        self.controls = Controls(self.engine, self.writer)
        self.devices = Devices(self.engine, self.writer, self.players)
        self.clubs = Clubs(self.engine, self.writer, self.players)
        self.mentions = Mentions(self.engine, self.writer)
        self.erasures = Erasures(self.engine, self.writer, self.players)
        self.log = Log(self.engine, self.writer)
        self.packer = Packer(self.engine, self.writer)
        self.subscriptions = subscriptions.Subscriptions(self.engine, self.writer)
        self.players.holdings += [seat_notes.HOLDING, subscriptions.HOLDING]
        self.players.holdings.append(reports.HOLDING)
        self.directory = Directory(self.engine)
        self.matches = Matches(self.engine)
        self.statistics = Statistics(self.engine)
        self.tournaments = Tournaments(self.engine, self.writer)
        self.players.holdings.append(tournament_entries.HOLDING)

    def start(self) -> None:
        self.writer.start()

    async def close(self) -> None:
        self.log.reminders.flush()
        await self.writer.stop()
        self.engine.dispose()
