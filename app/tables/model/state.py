"""A table as its log says it is. It changes only by taking in facts that are stored."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import asdict, replace

from app.rules.engine import Game, Setup
from app.rules.engine.records import Record
from app.rules.registry import game_named
from app.store.database.stamps import now
from app.store.tables.invites import code_change
from app.store.tables.log import REMARKS_KEPT, Entry, Statements, StoredTable
from app.store.tables.open_seats import seating_change
from app.store.tables.wakings import waking_soon
from app.tables.model.chat import Remark
from app.tables.model.conduct import Conduct
from app.tables.model.facts import Amendment, Fact, as_entry, as_fact, stops_in
from app.tables.model.lent_seats import loan_rows, loan_views
from app.tables.model.listing import listing_rows
from app.tables.model.names import TableNames, without_successors
from app.tables.model.presence import Presence
from app.tables.model.seating import Occupant, Seating
from app.tables.model.settings import HELPER
from app.tables.model.shapes import OccupantView, Status, TableView
from app.tables.model.table_match import Opening, TableMatch
from app.tables.model.vote_views import leaver_views, missing_votes, undo_view

_NO_CONDUCT = Conduct()


class TableState:
    __slots__ = (
        "_listed",
        "chat",
        "current",
        "halted",
        "id",
        "length",
        "names",
        "opened",
        "plays_on",
        "presence",
        "seating",
        "timed",
    )  # fmt: skip

    def __init__(self, id: int, seating: Seating, timed: bool) -> None:
        self.id = id
        #: Whether the server keeps time at all: at pace 0 it does not.
        self.timed = timed
        self.presence = Presence()
        #: How many entries the log has.
        self.length = 1
        self.chat: list[Remark] = []
        self.names = TableNames()
        #: A match whose opening is on its way to the store.
        self.opened: TableMatch | None = None
        self.current: TableMatch | None = None
        #: The players who have a row in `open_seats`.
        self._listed: frozenset[str] = frozenset()
        #: Whether bots and clocks go on with nobody connected. Kept, since each move asks.
        self.plays_on = False
        self.seating: Seating
        self._seat(seating)

    # Looking

    @property
    def status(self) -> Status:
        if self.halted:
            return "halted"
        if not self.current:
            return "lobby"
        return "finished" if self.current.result else "playing"

    @property
    def conduct(self) -> Conduct:
        return self.current.conduct if self.current else _NO_CONDUCT

    @property
    def tallied(self) -> Seating:
        """The seating, with the winners of the match on the table counted in."""
        result = self.current and self.current.result
        return self.seating.tallied(result.winners) if result else self.seating

    def bots(self) -> dict[int, str]:
        """The level of the bot that plays each seat, a person's included."""
        return _bots(self.seating, self.conduct)

    def present(self) -> set[int]:
        return {seat for seat, player in self.seating.people.items() if player in self.presence}

    def here(self) -> set[int]:
        """The seats that are present through this node."""
        is_here = self.presence.on_this_node
        return {seat for seat, player in self.seating.people.items() if is_here(player)}

    def awaited(self) -> set[str]:
        """The people whose move it is."""
        match = self.current and self.current.match
        if not match or match.clock:
            return set()
        asked = match.prompts.keys() - self.conduct.resigned
        owners = {player for seat, player in self.seating.people.items() if seat in asked}
        return owners | {it for owner, it in self.presence.borrowers.items() if owner in owners}

    def readers(self) -> set[int]:
        """The seats that bots and clocks wait for."""
        reading = self.conduct.reading
        return self.present() & reading if reading and self.status == "playing" else set()

    def time_left(self) -> int | None:
        """In milliseconds, if the match is played for an agreed time."""
        current = self.current
        if not (current and current.match and current.match.game.match_seconds) or current.result:
            return None
        game = current.match.game
        left = round(game.match_seconds * 1000) - current.playing_time.spent(now())
        return 0 if game.out_of_time else max(0, left)

    def summary(self) -> TableView:
        """The `table` of a view."""
        seating, conduct, presence, status = self.seating, self.conduct, self.presence, self.status
        options = tuple(seating.options.items())
        rated = bool(seating.loans and status == "playing" and self.current and self.current.rated)
        return {
            "code": seating.code,
            "game": seating.game,
            "options": seating.options,
            "status": status,
            "host": seating.seat_of(seating.host),
            "match": self.current.opening.id if self.current else None,
            "seats": [self._occupant(who) if who else None for who in seating.seats],
            "played": seating.matches,
            "teams": _teams(game_named(seating.game), len(seating.seats), options),
            "house": asdict(seating.house),
            "spectators": presence.spectators(seating.members),
            "paused": conduct.paused if status == "playing" else None,
            "stand_ins": sorted(
                conduct.stand_ins.union(seating.tournament.left if seating.tournament else ())
            ),
            "resigned": sorted(conduct.resigned),
            "abandon": sorted(conduct.abandon),
            "again": sorted(conduct.again),
            "undo": undo_view(self.current),
            "missing": missing_votes(self.current, seating, presence),
            "left": leaver_views(self.current),
            "loans": loan_views(seating, presence, rated),
            "reading": sorted(self.readers()),
            "ends_in": self.time_left(),
            "tournament": seating.tournament.view() if seating.tournament else None,
        }

    def _occupant(self, who: Occupant) -> OccupantView:
        return {
            "name": who.name,
            "avatar": who.avatar,
            "player": who.player,
            "bot": who.bot,
            "guardian": who.guardian,
            "present": bool(who.bot) or who.player in self.presence,
            "wins": self.seating.wins.get(who.key, 0),
        }

    # To the store

    def write(self, facts: Sequence[Fact]) -> tuple[list[Entry], list[Statements]]:
        """The entries for these facts, and the changes to other rows that go with them."""
        entries, also = [], []
        seating, current, conduct, listed = self.seating, self.current, None, self._listed
        for number, fact in enumerate(facts, self.length):
            entries.append(as_entry(self.id, number, fact))
            if type(fact) is Record:
                assert current
                if current.match and current.match.result:
                    conduct = conduct or current.conduct
                    also.append(current.record(self.id, number, seating, conduct, fact))
                    listed = frozenset()
            elif type(fact) is Seating:
                listed = fact.members
                seating = fact
            elif type(fact) is Amendment:
                listed = listed and fact.seating.members
                seating = fact.seating
            elif type(fact) is Opening:
                current = self.opened
            elif type(fact) is Conduct:
                conduct = fact
        if seating is not self.seating:
            also += listing_rows(self.id, self.seating, seating)
            also += loan_rows(self.id, self.seating, seating)
        if seating.code != self.seating.code:
            also.append(code_change(self.id, self.seating.code, seating.code))
        if listed is not self._listed and listed != self._listed:
            also.append(seating_change(self.id, listed - self._listed, self._listed - listed))
        changed = conduct or seating is not self.seating
        if self.plays_on or (
            changed and current and _plays_on(seating, conduct or current.conduct)
        ):
            also.append(waking_soon(self.id, self.length + len(facts)))
        return entries, also

    # From the store

    def apply(self, fact: Fact) -> None:
        """Take in the log's next entry, whichever server wrote it."""
        self.length += 1
        if type(fact) is Record:
            assert self.current
            self.current.add(fact)
            if self.current.result:
                self._listed, self.seating = frozenset(), without_successors(self.seating)
            return
        if type(fact) is Seating:
            self._seat(fact)
        elif type(fact) is Amendment:
            self.seating = self.names.in_seating(_with_todays_options(fact.seating))
            self._listed = self._listed and fact.seating.members
            self.presence.borrowers = self.seating.borrowers
        elif type(fact) is Opening:
            ours, self.opened = self.opened, None
            self.current = ours if ours and ours.opening is fact else TableMatch(fact, self.seating)
        elif type(fact) is Conduct:
            assert self.current
            self.current.conduct = fact
        # A line that the operator removed leaves a remark that says nothing.
        elif type(fact) is Remark and (fact.text or fact.reaction):
            self.chat = [*self.chat, self.names.in_remark(fact)][-REMARKS_KEPT:]
        self.plays_on = bool(self.current) and _plays_on(self.seating, self.conduct)

    def load(self, stored: StoredTable) -> Record | None:
        """Start again from the store. Returns a record to store, if a step must start again."""
        self.chat, self.names, records = [], TableNames(stored.names), []
        try:
            for fact in map(as_fact, (*stored.remarks, *stored.entries)):
                if type(fact) is Record:
                    # Together, so that only the last step is played again.
                    records.append(fact)
                else:
                    self.apply(fact)
        finally:
            # Even after a damaged entry, so that a rematch can follow it.
            self.length = stored.entries[-1].number + 1
        if not self.current:
            self.seating = without_successors(self.seating)
            return None
        restart = self.current.restore(records)
        if self.time_left():
            self.current.playing_time.restore(stops_in(stored.entries))
        if self.current.result:
            self._listed, self.seating = frozenset(), without_successors(self.seating)
        return restart

    def rename(self, player: str, name: str) -> bool:
        """False if that is the name that the table already has for them."""
        if self.names.get(player) == name:
            return False
        self.names[player] = name
        self.seating = self.names.in_seating(self.seating)
        self.chat = [self.names.in_remark(remark) for remark in self.chat]
        if self.current:
            self.current.dealt = self.names.in_seating(self.current.dealt)
        return True

    def halt(self) -> None:
        """Put the match aside after a fault. That is not stored, so the next load tries again."""
        self.halted = True
        self.put_match_away()

    def put_match_away(self) -> None:
        if self.current and self.current.match:
            self.current.match.game.untie()
            self.current.match = None

    def _seat(self, seating: Seating) -> None:
        self.put_match_away()
        self.seating = self.names.in_seating(_with_todays_options(seating))
        self.current = None
        self.halted = False
        self._listed = seating.members
        self.presence.borrowers = seating.borrowers


def _bots(seating: Seating, conduct: Conduct) -> dict[int, str]:
    helped = seating.people if conduct.left_to_bots else conduct.stand_ins | conduct.resigned
    left = seating.tournament.left & seating.people.keys() if seating.tournament else ()
    return seating.bots | dict.fromkeys((*helped, *left), HELPER)


def _plays_on(seating: Seating, conduct: Conduct) -> bool:
    return seating.house.slow or len(_bots(seating, conduct)) == len(seating.seats)


def _with_todays_options(seating: Seating) -> Seating:
    """A stored table takes the default of any option that its game has gained since."""
    options = game_named(seating.game).info.options
    todays = {each.name: seating.options.get(each.name, each.default) for each in options}
    return seating if todays == seating.options else replace(seating, options=todays)


@lru_cache(maxsize=256)
def _teams(
    rules: type[Game], players: int, options: tuple[tuple[str, Any], ...]
) -> list[int] | None:
    return rules(Setup(players, dict(options), seed="")).teams
