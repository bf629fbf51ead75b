"""A tournament at one moment, and what each reader may see of it."""

import hmac
from dataclasses import dataclass, replace

from app.rules.engine import Refusal
from app.store.database.stamps import as_datetime, now
from app.store.tournaments.snapshot import DrawnRound, DrawnSeat, DrawnTable, Participant, Snapshot
from app.tables.model.avatars import pick_avatar
from app.tournaments.results import absent_seats, placings, standings_of
from app.tournaments.shapes import (
    NamedPlayer,
    RoundSeat,
    RoundTable,
    Stage,
    StandingRow,
    TournamentView,
    YourPart,
)
from app.tournaments.standings import points_of

#: How many rows of the standings a brief view has, beside the reader's own: a whole class.
BRIEF_ROWS = 40


@dataclass(frozen=True, slots=True)
class Visitor:
    player: str | None = None
    #: From the projector's link.
    key: str = ""


class Tournament:
    """It is built once for each change, and shared by all readers."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._tables = [[self._table(it) for it in round.tables] for round in snapshot.rounds]
        earned = [
            {seat.player: seat.points for table in tables for seat in table.seats}
            for tables in self._tables
        ]
        self._standings = [
            StandingRow(
                player=who.id,
                name=who.name,
                avatar=pick_avatar(who.id, (), who.avatar),
                status=who.status,
                rank=it.rank,
                points=it.points,
                played=it.played,
                wins=it.wins,
                opponents=it.opponents,
                rounds=[points.get(who.id) for points in earned],
            )
            for it in standings_of(snapshot)
            for who in [snapshot.entrants[it.player]]
        ]
        self._rows = {row.player: place for place, row in enumerate(self._standings)}
        current = self._tables[-1] if self._tables else []
        self._seated = {player: table for table in current for player in table.players}
        self._unfinished = sum(table.status == "playing" for table in current)
        self._playing = sum(row.status == "playing" for row in self._standings)
        self._removed = [it for it in snapshot.entrants.values() if it.status == "removed"]
        everyone = (*snapshot.entrants.values(), *snapshot.organisers.values())
        self._private: set[str | None] = {it.id for it in everyone if it.private}

    @property
    def stage(self) -> Stage:
        if not self._tables:
            return "entering"
        if self._unfinished:
            return "playing"
        return "finished" if len(self._tables) == len(self.snapshot.settings.plan) else "between"

    def round(self, number: int) -> DrawnRound:
        if not 1 <= number <= len(self._tables):
            raise Refusal("unknown_round", "No round with this number has begun.")
        return self.snapshot.rounds[number - 1]

    def table_of(self, player: str | None) -> int | None:
        """Its number in the latest round."""
        table = self._seated.get(player or "")
        return table.number if table else None

    def is_insider(self, visitor: Visitor) -> bool:
        """Whether they are in the room, so to speak, and see private players too."""
        snapshot, player = self.snapshot, visitor.player
        return (
            player in self._rows
            or player in snapshot.club_roles
            or snapshot.organises(player)
            or hmac.compare_digest(
                visitor.key.encode(errors="replace"), snapshot.screen_key.encode()
            )
        )

    def check_visible(self, visitor: Visitor) -> None:
        if self.snapshot.club_id and not self.is_insider(visitor):
            code = "members_only" if visitor.player else "not_signed_in"
            raise Refusal(code, "Only the members of its club can see this tournament.")

    def check_organiser(self, player: str) -> None:
        if not self.snapshot.organises(player):
            raise Refusal("not_organiser", "Only an organiser can do that.")

    def standings(self, visitor: Visitor) -> list[StandingRow]:
        return self._rows_for(visitor, self._standings)

    def tables(self, visitor: Visitor, round: int) -> list[RoundTable]:
        return self._tables_for(visitor, self._tables[self.round(round).number - 1])

    def view(self, visitor: Visitor, brief: bool = False) -> TournamentView:
        self.check_visible(visitor)
        snapshot, settings, player = self.snapshot, self.snapshot.settings, visitor.player
        tables, rows = self._tables[-1] if self._tables else [], self._standings
        if brief:
            own = self._rows.get(player, 0)
            rows = rows[:BRIEF_ROWS] + ([rows[own]] if own >= BRIEF_ROWS else [])
            tables = [self._seated[player]] if player and player in self._seated else []
        organiser, entrant = snapshot.organises(player), snapshot.entrants.get(player or "")
        ends_at = snapshot.rounds[-1].ends_at if self._unfinished else None
        return TournamentView(
            id=snapshot.id,
            code=snapshot.code,
            name=settings.name,
            club=snapshot.club_id,
            stage=self.stage,
            round=len(snapshot.rounds),
            rounds=len(settings.plan),
            table_size=settings.table_size,
            games=[plan.game for plan in settings.plan],
            options=[plan.options for plan in settings.plan],
            slow=settings.slow,
            round_minutes=settings.round_minutes,
            chat=settings.chat,
            hints=settings.hints,
            locked=settings.locked,
            paused=snapshot.paused_at is not None,
            ends_at=as_datetime(ends_at) if ends_at else None,
            ends_in=ends_at and max(0, ends_at - (snapshot.paused_at or now())),
            entrants=self._playing,
            unfinished=self._unfinished,
            you=YourPart(organiser, entrant.status if entrant else None, self.table_of(player)),
            organisers=[self._named(visitor, it) for it in snapshot.organisers.values()],
            tables=self._tables_for(visitor, tables),
            standings=self._rows_for(visitor, rows),
            removed=[self._named(visitor, it) for it in self._removed] if organiser else [],
        )

    def _hidden_from(self, visitor: Visitor) -> set[str | None]:
        if not self._private or self.is_insider(visitor):
            return set()
        return self._private - {visitor.player}

    def _named(self, visitor: Visitor, who: Participant) -> NamedPlayer:
        hidden = who.id in self._hidden_from(visitor)
        return NamedPlayer(None, "") if hidden else NamedPlayer(who.id, who.name)

    def _rows_for(self, visitor: Visitor, rows: list[StandingRow]) -> list[StandingRow]:
        if not (hidden := self._hidden_from(visitor)):
            return rows
        return [replace(it, player=None, name="") if it.player in hidden else it for it in rows]

    def _tables_for(self, visitor: Visitor, tables: list[RoundTable]) -> list[RoundTable]:
        hidden = self._hidden_from(visitor)

        def masked(table: RoundTable) -> RoundTable:
            """Its code goes too, since whoever has that sees the names."""
            seats = [
                replace(s, player=None, name="") if s.player in hidden else s for s in table.seats
            ]
            players = [player for player in table.players if player not in hidden]
            return replace(table, code=None, players=players, seats=seats)

        return [it if hidden.isdisjoint(it.players) else masked(it) for it in tables]

    def _table(self, table: DrawnTable) -> RoundTable:
        result = placings(table)
        points = points_of(result) if result else None
        seats = [
            self._seat(it, result[seat].rank if result else None, points[seat] if points else None)
            for seat, it in enumerate(table.seats)
        ]
        for seat in absent_seats(table):
            seats[seat] = replace(seats[seat], absent=True)
        return RoundTable(
            number=table.number,
            code=table.code,
            match=table.match if table.recorded else None,
            status="finished" if result else "void" if table.done else "playing",
            corrected=table.correction is not None,
            players=[seat.player for seat in seats if seat.player],
            seats=seats,
        )

    def _seat(self, seat: DrawnSeat, rank: int | None, points: float | None) -> RoundSeat:
        who = self.snapshot.entrants.get(seat.player or "")
        if not who:
            bot = seat.bot_name is not None
            return RoundSeat(None, seat.bot_name or "", seat.avatar, bot, seat.team, rank, points)
        return RoundSeat(who.id, who.name, seat.avatar, False, seat.team, rank, points)
