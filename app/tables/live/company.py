"""What a table does for its match when people come and go."""

from functools import partial

from app.tables.live.delay import Delay
from app.tables.live.upkeep import Act
from app.tables.model import leaving, votes
from app.tables.model.facts import Fact
from app.tables.model.state import TableState

#: A page that reloads is back within this time, so no rematch starts behind its back.
RELOAD_SECONDS = 4


class Company(Delay):
    """Counts the votes again, and keeps track of who has opened the match."""

    __slots__ = ()

    def follow(self, state: TableState, pace: float, act: Act) -> None:
        is_playing, has_news = state.status == "playing", False
        if state.current and is_playing:
            present = state.present()
            state.current.see(present)
            # Most people go on to move, which shows it with no further write.
            has_news = bool(state.current.seen_unrecorded() - present)
        due = has_news or (bool(state.here()) and votes.needs_recount(state))
        self.while_true(due, 0 if is_playing else RELOAD_SECONDS * pace, partial(act, _catch_up))


def _catch_up(state: TableState) -> list[Fact]:
    return leaving.note_openers(state) or votes.recount(state)
