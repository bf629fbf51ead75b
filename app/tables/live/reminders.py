"""Keeps the store's note of which absent people a table waits for, for their list of tables."""

from app.store.tables.reminders import Reminders
from app.tables.model.state import TableState


class TurnReminders:
    __slots__ = ("_absent", "_noted", "_store")

    def __init__(self, store: Reminders) -> None:
        self._store = store
        self._absent: set[str] = set()
        #: The absent people whom the store shows as awaited. None if that is not known.
        self._noted: set[str] | None = set()

    def table_loaded(self, state: TableState) -> None:
        self._noted = None if state.status == "playing" else set()

    def company_changed(self, state: TableState) -> None:
        self._absent = {who for who in state.seating.members if who not in state.presence}

    def follow(self, state: TableState) -> None:
        """Cheap while everyone is there, since it runs after every move."""
        if self._absent or self._noted or self._noted is None:
            awaited = state.awaited() & self._absent
            if awaited != self._noted:
                self._store.change(state.id, self._noted, awaited)
                self._noted = awaited
