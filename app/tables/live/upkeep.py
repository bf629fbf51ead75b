"""What a table does unasked, as people come and go and time passes.

Each part follows the table's state after a change, and acts through `Act`. None keeps a reference
to the table, so a closed table is freed without the cycle collector.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from app.tables.live.delay import Delay
from app.tables.live.viewers import Viewer
from app.tables.model import actions, hosting, leaving, lending, votes
from app.tables.model.facts import Fact
from app.tables.model.state import TableState

#: Has the table carry out an action that nobody asked for.
Act = Callable[[Callable[[TableState], Sequence[Fact]]], None]

#: Long enough for a host to go and send the link from another app.
HOST_AWAY_SECONDS = 120
#: How long other people wait for someone who reads the goal card.
READING_SECONDS = 30
#: A page that reloads is back within this time, so no rematch starts behind its back.
RELOAD_SECONDS = 4


class Upkeep:
    __slots__ = ("company", "match_clock", "reading", "succession")

    def __init__(self) -> None:
        self.succession, self.reading = HostSuccession(), GoalReading()
        self.match_clock, self.company = MatchClock(), Company()

    def follow(
        self, state: TableState, readers_here: set[int], keeps_time: bool, pace: float, act: Act
    ) -> None:
        self.succession.follow(state, act)
        self.match_clock.follow(state, keeps_time, act)
        self.reading.follow(state, readers_here, pace, act)
        self.company.follow(state, pace, act)
        if state.seating.loans:
            act(lending.settle)
        if state.status == "playing" and state.conduct.stand_ins & state.here():
            act(actions.welcome_back)

    def cancel(self) -> None:
        for delay in (self.succession, self.reading, self.match_clock, self.company):
            delay.cancel()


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
