"""One match at a table, from its opening to its record."""

from __future__ import annotations

import secrets
from collections.abc import Sequence

from msgspec import Struct, to_builtins

from app.rules.engine import Audience, Setup
from app.rules.engine.events import Ended, Event
from app.rules.engine.match import Match
from app.rules.engine.records import Record, result_of
from app.rules.engine.result import Result
from app.rules.engine.shapes import MatchView
from app.rules.engine.text import without_typed
from app.rules.engine.views import closing_in, view_from
from app.rules.registry import game_named
from app.store.database.stamps import now, random_id
from app.store.records.recording import recording
from app.store.records.rows import Ending, MatchRow, SeatRow
from app.store.tables.log import Statements
from app.tables.model.avatars import colour_of
from app.tables.model.conduct import Conduct, with_resigned_last
from app.tables.model.playing_time import PlayingTime
from app.tables.model.recent_log import RecentLog
from app.tables.model.seating import Seating

_ENDINGS: dict[str, Ending] = {"resign": "resigned", "abandon": "abandoned"}


class OutOfStepError(Exception):
    """A stored move does not follow from the match as it is in memory."""


class Opening(Struct, frozen=True, gc=False):
    """What a match's record needs from its start."""

    id: str
    at: int
    #: The opening's own number in the table's log.
    entry: int


class TableMatch:
    """`match` runs ahead of the store by the move that was `made`. The rest is as stored."""

    __slots__ = (
        "_made", "_past", "_rules", "conduct", "match", "moves", "opening", "playing_time",
        "recent_log", "result", "taken_over",
    )  # fmt: skip

    def __init__(self, opening: Opening, seating: Seating) -> None:
        self.opening = opening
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
    def begin(cls, seating: Seating, entry: int, timed: bool) -> tuple[TableMatch, Record]:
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
        current = cls(Opening(random_id(), now(), entry), seating)
        current.match, record = Match.start(rules, setup)
        return current, current.made(record)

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
        if record.move.kind in ("start", "restart"):
            self._resume([record])
        elif not (self.match and self.match.follow(record)):
            raise OutOfStepError

    def _note(self, record: Record) -> None:
        self.recent_log.add(record.events)
        self.result = result_of(record)
        self.moves += record.move.kind == "answer"
        if record.move.stand_in and record.move.seat is not None:
            self.taken_over |= {record.move.seat}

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
        taken_over = self.taken_over | ({last.move.seat} if last.move.stand_in else set())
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
            "unrated": seating.house.unrated,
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
            }
            for seat, occupant in enumerate(seating.occupants)
        ]
        return recording(match, seats)
