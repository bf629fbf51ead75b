"""Who sits where, and who may change that. Each change gives a new `Seating`, or a `Refusal`."""

from __future__ import annotations

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from app.bots import LEVELS
from app.rules.engine import OptionValues, Refusal
from app.rules.registry import game_named
from app.store.players import Player
from app.tables.monsters import pick_avatar, pick_bot_name


class Occupant(Struct, frozen=True, gc=False):
    name: str
    avatar: int
    #: A person's id, or else a bot's level.
    player: str | None = None
    bot: str | None = None


class Seating(Struct, frozen=True):
    game: str
    options: OptionValues
    seats: tuple[Occupant | None, ...]
    #: A player's id. None while no person is seated.
    host: str | None = None
    #: How many matches have started here.
    matches: int = 0

    @classmethod
    def new(cls, host: Player, game: str, seats: int, options: Mapping[str, object]) -> Seating:
        complete = game_named(game).check_options(seats, options)
        return cls(game, complete, (None,) * seats).with_person(host)

    def seat_of(self, player: str | None) -> int | None:
        if player is not None:
            for seat, occupant in enumerate(self.seats):
                if occupant and occupant.player == player:
                    return seat
        return None

    @property
    def occupants(self) -> list[Occupant]:
        return [occupant for occupant in self.seats if occupant]

    @property
    def bots(self) -> dict[int, str]:
        """Each bot's level, by seat."""
        return {seat: who.bot for seat, who in enumerate(self.seats) if who and who.bot}

    def with_person(self, player: Player) -> Seating:
        if self.seat_of(player.id) is not None:
            return self
        seated = self._with(self.free_seat(), player.name, player=player.id)
        return replace(seated, host=self.host or player.id)

    def with_bot(self, by: Player, level: str) -> Seating:
        self._check_host(by)
        if level not in LEVELS:
            raise Refusal("unknown_bot", f"No such bot level. There are: {', '.join(LEVELS)}.")
        name = pick_bot_name([occupant.name for occupant in self.occupants])
        return self._with(self.free_seat(), name, bot=level)

    def without(self, by: Player, seat: int) -> Seating:
        """People may leave, and the host may remove anyone. A host who leaves is succeeded."""
        if seat != self.seat_of(by.id):
            self._check_host(by)
        if not 0 <= seat < len(self.seats):
            raise Refusal("unknown_seat", "This table has no such seat.")
        left = self._put(seat, None)
        if left.seat_of(self.host) is None:
            return replace(left, host=next((o.player for o in left.occupants if o.player), None))
        return left

    def changed(self, by: Player, size: int | None, options: Mapping[str, object]) -> Seating:
        """Another number of seats, and other values for the options that are named."""
        self._check_host(by)
        size = len(self.seats) if size is None else size
        complete = game_named(self.game).check_options(size, {**self.options, **options})
        seats = list(self.seats)
        while len(seats) > size:
            spare = [seat for seat, who in enumerate(seats) if not who]
            spare = spare or [seat for seat, who in enumerate(seats) if who and who.bot]
            if not spare:
                raise Refusal("seats_taken", "More people than that are seated.")
            del seats[spare[-1]]
        return replace(self, options=complete, seats=(*seats, *[None] * (size - len(seats))))

    def started(self, by: Player) -> Seating:
        self._check_host(by)
        if empty := self.seats.count(None):
            raise Refusal("empty_seats", f"Empty seats: {empty}. Add bots, or take seats away.")
        complete = game_named(self.game).check_options(len(self.seats), self.options)
        return replace(self, options=complete, matches=self.matches + 1)

    def free_seat(self) -> int:
        if None not in self.seats:
            raise Refusal("table_full", "Every seat is taken.")
        return self.seats.index(None)

    def _with(
        self, seat: int, name: str, player: str | None = None, bot: str | None = None
    ) -> Seating:
        avatar = pick_avatar(player or name, [occupant.avatar for occupant in self.occupants])
        return self._put(seat, Occupant(name, avatar, player, bot))

    def _put(self, seat: int, occupant: Occupant | None) -> Seating:
        return replace(self, seats=(*self.seats[:seat], occupant, *self.seats[seat + 1 :]))

    def _check_host(self, player: Player) -> None:
        if player.id != self.host:
            raise Refusal("not_host", "Only the table's host can do that.")
