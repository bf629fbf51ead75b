"""When each open turn at a slow table began, from the log, so that every node says the same."""

from collections.abc import Iterable

from msgspec import Struct

from app.rules.engine.events import Prompted
from app.rules.engine.records import Record
from app.store.tables.log import StoredEntry
from app.tables.model.conduct import Conduct
from app.tables.model.facts import Amendment, as_fact

DAY_MS = 24 * 60 * 60 * 1000


class OpenTurn(Struct):
    """The prompts that one seat is given in a row within a step. A window does not break it."""

    #: The numbers of the entries that gave its first prompt, and its latest.
    began: int
    latest: int
    #: The moment from which the limit counts. It moves on by the length of each pause.
    since: int

    def deadline(self, days: int) -> int:
        return self.since + days * DAY_MS


def open_turns(entries: Iterable[StoredEntry]) -> dict[int, OpenTurn]:
    """By seat, from the entries since the last savepoint. Some seats may have answered since."""
    turns: dict[int, OpenTurn] = {}
    paused_at: int | None = None
    for entry in entries:
        fact = as_fact(entry)
        if type(fact) is Record:
            turns = _after_move({} if fact.savepoint else turns, fact, entry)
        elif type(fact) is Amendment:
            # The limit may be new, and must not have run out before anyone knew of it.
            for turn in turns.values():
                turn.since = paused_at or entry.at
        elif type(fact) is Conduct and fact.paused is not None:
            paused_at = paused_at or entry.at
        elif type(fact) is Conduct and paused_at:
            for turn in turns.values():
                turn.since += entry.at - paused_at
            paused_at = None
    return turns


def _after_move(
    turns: dict[int, OpenTurn], record: Record, entry: StoredEntry
) -> dict[int, OpenTurn]:
    move = record.move
    if move.seat in turns and not move.stand_in:
        turns[move.seat].since = entry.at
    asked = [
        event.seat
        for event in record.events
        if type(event) is Prompted and event.prompt and not event.prompt["optional"]
    ]
    if len(asked) == 1 and asked == list(turns):
        turns[asked[0]].latest = entry.number
    elif asked:
        return {seat: OpenTurn(entry.number, entry.number, entry.at) for seat in asked}
    return turns
