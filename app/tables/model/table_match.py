"""One match at a table, from its opening to its record."""

from __future__ import annotations

import secrets
from collections.abc import Container, Sequence

from msgspec import Struct, to_builtins

from app.rules.engine import Audience, Setup
from app.rules.engine.events import Ended, Event
from app.rules.engine.match import Match
from app.rules.engine.records import Record, result_of
from app.rules.engine.result import Result
from app.rules.engine.shapes import MatchView
from app.rules.engine.text import without_typed
from app.rules.engine.undo import UndoHistory
from app.rules.engine.views import closing_in, view_from
from app.rules.registry import game_named
from app.store.database.stamps import now, random_id
from app.store.records.recording import recording
from app.store.records.rows import Ending, MatchRow, SeatRow
from app.store.tables.log import Statements
from app.tables.model.avatars import colour_of
from app.tables.model.conduct import Conduct, Seats, with_resigned_last
from app.tables.model.playing_time import PlayingTime
from app.tables.model.recent_log import RecentLog
from app.tables.model.seating import Occupant, Seating

_ENDINGS: dict[str, Ending] = {"resign": "resigned", "abandon": "abandoned"}
_NOBODY: Seats = frozenset()


class OutOfStepError(Exception):
    """A stored move does not follow from the match as it is in memory."""


class Opening(Struct, frozen=True, gc=False):
    """What a match's record needs from its start."""

    id: str
    at: int
    #: The opening's own number in the table's log.
    entry: int
    #: The people who were not at the table.
    absent: Seats = frozenset()


class TableMatch:
    """`match` runs ahead of the store by the move that was `made`. The rest is as stored."""

    __slots__ = (
        "_made", "_past", "_rules", "_unmoved", "conduct", "dealt", "history", "match", "moves",
        "opening", "playing_time", "recent_log", "result", "seen_by", "taken_over", "undone",
    )  # fmt: skip

    def __init__(self, opening: Opening, seating: Seating) -> None:
        self.opening = opening
        #: The company and the settings at the deal.
        self.dealt = seating
        self.history = UndoHistory(tuple(seating.people))
        self.undone = False
        #: Who has been at the table since this copy was made, whether or not the log says so.
        self.seen_by: Seats = _NOBODY
        #: Those absent at the deal who have made no move of their own.
        self._unmoved = opening.absent
        self.recent_log = RecentLog(len(seating.seats))
        self.conduct = Conduct()
        self.playing_time = PlayingTime()
        #: None if the match came from the store already finished, or was halted.
        self.match: Match | None = None
        self.result: Result | None = None
        self.moves = 0
        #: The people for whom a bot has made a move.
        self.taken_over: frozenset[int] = frozenset()
        self._rules = seating.game
        self._made: Record | None = None
        self._past: Sequence[Event] = ()

    @classmethod
    def begin(
        cls, seating: Seating, entry: int, timed: bool, present: Container[str] = ()
    ) -> tuple[TableMatch, Record]:
        rules = game_named(seating.game)
        picks_colour = rules.info.picks_colour
        setup = Setup(
            players=len(seating.seats),
            options=seating.options,
            seed=secrets.token_hex(16),
            first=seating.first or 0,
            timed=timed,
            number=seating.matches,
            patient=any(occupant.guardian for occupant in seating.occupants),
            colours=tuple(colour_of(who.avatar) for who in seating.occupants if picks_colour),
        )
        absent = frozenset(seat for seat, who in seating.people.items() if who not in present)
        current = cls(Opening(random_id(), now(), entry, absent or _NOBODY), seating)
        current.match, record = Match.start(rules, setup)
        return current, current.made(record)

    @property
    def rated(self) -> bool:
        """Whether ratings are at stake. The deal settles that, and only an undo changes it."""
        return not (self.dealt.house.unrated or self.dealt.bots or self.undone)

    def leavers(self) -> dict[int, Occupant]:
        """Who sat in the seats that have been left since the deal."""
        seats = self.dealt.seats
        left = set(self.conduct.left)
        if self.result:
            left.update(seat for seat, who in enumerate(seats) if who and who.leaving)
        return {seat: who for seat in sorted(left) if (who := seats[seat])}

    def see(self, present: set[int]) -> None:
        if newcomers := self._unmoved & present:
            self.seen_by |= newcomers

    def seen_unrecorded(self) -> Seats:
        """Those who have opened the match, though nothing in the log shows it."""
        return (self.seen_by & self._unmoved) - self.conduct.opened

    def unopened(self, conduct: Conduct) -> Seats:
        return self._unmoved - self.seen_by - conduct.opened - conduct.resigned - conduct.hinted

    def undo(self, seat: int) -> Record | None:
        """Go back to before this seat's last move. That gives a new `match`."""
        point = self.history.last(seat)
        if not (self.match and point and (undone := self.match.undo(point))):
            return None
        self.match, record = undone
        return self.made(record)

    def made(self, record: Record) -> Record:
        """Note a move that `match` has just made, and that is on its way to the store."""
        self._made, match = record, self.match
        if self.conduct.resigned and match and match.result and record.move.kind not in _ENDINGS:
            match.runner.result = with_resigned_last(match.result, self.conduct.resigned)
            record.events[-1] = Ended(to_builtins(match.result))
        return record

    def add(self, record: Record) -> None:
        """Take in a stored move, whoever made it."""
        if record is not self._made:
            self._follow(record)
        self._made = None
        self._note(record)

    def restore(self, records: Sequence[Record]) -> Record | None:
        """Take in all the stored moves. Returns a record to store, if the step starts again."""
        for record in records:
            self._note(record)
        if self.result:
            # Never by the rules: a correction to them must not reopen a finished match.
            self._past = [event for record in records for event in record.events]
            return None
        self.match, restart = Match.restore(game_named(self._rules), records)
        return restart and self.made(restart)

    def rewind(self, records: Sequence[Record]) -> bool:
        """Go back to the stored moves, if one was `made` after them. That gives a new `match`."""
        if not self._made:
            return False
        self._made = None
        self._resume(records)
        return True

    def _resume(self, records: Sequence[Record]) -> None:
        self.match, restart = Match.restore(game_named(self._rules), records)
        if restart:
            raise OutOfStepError

    def _follow(self, record: Record) -> None:
        if record.move.kind in ("start", "restart", "undo"):
            self._resume([record])
        elif not (self.match and self.match.follow(record)):
            raise OutOfStepError

    def _note(self, record: Record) -> None:
        self.recent_log.add(record.events)
        self.result = result_of(record)
        self.moves += record.move.kind == "answer"
        self.undone |= record.move.kind == "undo"
        self.history.add(record)
        if (seat := record.move.seat) is not None:
            if record.move.stand_in and not record.move.by_order:
                self.taken_over |= {seat}
            elif seat in self._unmoved and not record.move.stand_in:
                self._unmoved -= {seat}

    def view(self, viewer: Audience, pace: float, seconds_left: float | None) -> MatchView:
        if self.match is None:
            return view_from(self._past, viewer, pace)
        view = self.match.view(viewer, pace)
        if seconds_left is not None:
            view["prompt"] = closing_in(view["prompt"], seconds_left * 1000)
            view["waiting"] = closing_in(view["waiting"], seconds_left * 1000)
        return view

    def record(
        self, table_id: int, last_entry: int, seating: Seating, conduct: Conduct, last: Record
    ) -> Statements:
        """The rows of a match that the move `last` has just ended."""
        assert self.match
        game, result = self.match.game, self.match.result
        assert result
        stood_in = last.move.stand_in and not last.move.by_order
        taken_over = self.taken_over | ({last.move.seat} if stood_in else set())
        unopened = self.unopened(conduct)
        company = [
            (self.dealt if seat in conduct.left else seating).occupants[seat] for seat in game.seats
        ]
        match: MatchRow = {
            "id": self.opening.id,
            "table_id": table_id,
            "first_entry": self.opening.entry,
            "last_entry": last_entry,
            "game": seating.game,
            "options": game.options,
            "rules_version": game.info.version,
            "started_at": self.opening.at,
            "finished_at": now(),
            "moves": self.moves + (last.move.kind == "answer"),
            "ending": _ENDINGS.get(last.move.kind, "played_out"),
            "unrated": self.dealt.house.unrated or self.undone,
            "result": without_typed(to_builtins(result)),
        }
        seats: list[SeatRow] = [
            {
                "seat": seat,
                "player_id": occupant.player,
                "bot": occupant.bot,
                "bot_name": occupant.name if occupant.bot else None,
                "avatar": occupant.avatar,
                "turn_order": (seat - game.first) % game.players,
                "team": game.teams[seat] if game.teams else None,
                "rank": result.ranks[seat],
                "score": result.scores[seat],
                "won": seat in result.winners,
                "taken_over": seat in taken_over,
                "hinted": seat in conduct.hinted,
                "resigned": seat in conduct.resigned,
                "unopened": seat in unopened,
                "excused": seat in conduct.excused,
                "no_gain": seat in conduct.no_gain,
            }
            for seat, occupant in enumerate(company)
        ]
        return recording(match, seats)
