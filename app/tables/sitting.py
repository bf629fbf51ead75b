"""One match at a table, from its opening to its record."""

from __future__ import annotations

import secrets
from collections.abc import Sequence

from msgspec import Struct, to_builtins

from app.rules.engine import Audience, Json, Setup
from app.rules.engine.events import Ended, Event
from app.rules.engine.match import Match
from app.rules.engine.records import Record
from app.rules.engine.views import view_from
from app.rules.registry import game_named
from app.store.log import Statements
from app.store.matches import recording
from app.store.stamps import now, random_id
from app.tables.privacy import without_typed
from app.tables.seating import Seating
from app.tables.story import Story


class Opening(Struct, frozen=True, gc=False):
    """What a match's record needs from its start."""

    id: str
    at: int
    #: The opening's own number in the table's log.
    entry: int


class Sitting:
    __slots__ = ("_past", "match", "opening", "story")

    def __init__(self, opening: Opening, players: int, match: Match | None = None) -> None:
        self.opening = opening
        self.story = Story(players)
        #: None if the match came from the store already finished, or was halted.
        self.match = match
        self._past: Sequence[Event] = ()

    @classmethod
    def begin(cls, seating: Seating, entry: int, timed: bool) -> tuple[Sitting, Record]:
        players, number = len(seating.seats), seating.matches
        first = (number - 1) % players
        setup = Setup(players, seating.options, secrets.token_hex(16), first, timed, number)
        match, record = Match.start(game_named(seating.game), setup)
        return cls(Opening(random_id(), now(), entry), players, match), record

    def restore(self, game: str, records: Sequence[Record]) -> Record | None:
        """Catch up with the stored moves. Returns a record to store, if the step starts again."""
        events = [event for record in records for event in record.events]
        self.story.add(events)
        if ends_match(records[-1]):
            # Never by the rules: a correction to them must not reopen a finished match.
            self._past = events
            return None
        self.match, restart = Match.restore(game_named(game), records)
        return restart

    def view(self, viewer: Audience, pace: float, seconds_left: float | None) -> Json:
        if self.match is None:
            return view_from(self._past, viewer, pace)
        view = self.match.view(viewer, pace)
        if seconds_left is not None:
            for key in ("prompt", "waiting"):
                if view[key] and "closes_in" in view[key]:
                    view[key] = {**view[key], "closes_in": round(seconds_left * 1000)}
        return view

    def record(self, table_id: int, last_entry: int, seating: Seating) -> Statements:
        """The rows of a match that has just ended."""
        assert self.match
        game, result = self.match.game, self.match.result
        assert result
        match = {
            "id": self.opening.id,
            "table_id": table_id,
            "first_entry": self.opening.entry,
            "last_entry": last_entry,
            "game": seating.game,
            "options": game.options,
            "rules_version": game.info.version,
            "started_at": self.opening.at,
            "finished_at": now(),
            "ending": "played_out",
            "result": without_typed(to_builtins(result)),
        }
        seats = [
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
            }
            for seat, occupant in enumerate(seating.occupants)
        ]
        return recording(match, seats)


def ends_match(record: Record) -> bool:
    return Ended in map(type, record.events)
