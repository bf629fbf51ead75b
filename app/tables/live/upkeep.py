"""What a table does unasked, as people come and go and time passes.

Each part follows the table's state after a change, and acts through `Act`. None keeps a reference
to the table, so a closed table is freed without the cycle collector.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from app.tables.live.delay import Delay
from app.tables.live.viewers import Viewer
from app.tables.model import actions, hosting
from app.tables.model.facts import Fact
from app.tables.model.state import TableState

#: Has the table carry out an action that nobody asked for.
Act = Callable[[Callable[[TableState], Sequence[Fact]]], None]

#: Long enough for a host to go and send the link from another app.
HOST_AWAY_SECONDS = 120
#: How long other people wait for someone who reads the goal card.
READING_SECONDS = 30


class HostSuccession(Delay):
    """The role of a host who stays away passes to someone who is there."""

    __slots__ = ()

    def follow(self, state: TableState, act: Act) -> None:
        is_away = hosting.heir(state) is not None
        self.while_true(is_away, HOST_AWAY_SECONDS, partial(act, hosting.replace_absent_host))


class GoalReading(Delay):
    """Bots and clocks wait for a newcomer who reads how to win: once a match, and only so long if
    other people are there. Only a page asks for this, so a script is never waited for."""

    __slots__ = ()

    @staticmethod
    def readers_here(state: TableState, viewers: Iterable[Viewer]) -> set[int]:
        """Through this node, whether or not the log says so yet."""
        if state.status != "playing":
            return set()
        seats = {state.seating.seat_for(viewer.player) for viewer in viewers if viewer.reading}
        done = state.conduct.briefed - state.conduct.reading
        return {seat for seat in seats if seat is not None and seat not in done}

    def follow(self, state: TableState, readers_here: set[int], pace: float, act: Act) -> None:
        readers = state.readers()
        keeps_people_waiting = bool(readers) and len(state.present()) > 1
        seconds = READING_SECONDS * (pace or 1)
        self.while_true(
            keeps_people_waiting, seconds, partial(act, actions.stop_waiting_for_readers)
        )
        begun, done = readers_here - state.conduct.reading, (readers - readers_here) & state.here()
        if begun or done:
            act(partial(actions.note_readers, begun=begun, done=done))


class MatchClock(Delay):
    """Feeds the end of a match's agreed time in, as a move."""

    __slots__ = ()

    def follow(self, state: TableState, running: bool, act: Act) -> None:
        left = state.time_left()
        match = state.current and state.current.match
        if running and left is not None and match and not match.game.out_of_time:
            self.while_true(True, left / 1000, partial(act, actions.end_agreed_time))
        else:
            self.cancel()
