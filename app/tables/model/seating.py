"""Who sits where, and who may change that. Each change gives a new `Seating`, or a `Refusal`."""

from __future__ import annotations

import secrets
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from app.bots import LEVELS
from app.rules.engine import Game, OptionValues, Refusal
from app.rules.registry import game_named
from app.store.database.stamps import random_id
from app.store.players.accounts import Player
from app.tables.model.avatars import SHAPES, colour_of, pick_avatar, pick_bot_name
from app.tables.model.loan import Loan
from app.tables.model.orders import Orders
from app.tables.model.settings import TableSettings

#: Nearly 50 bits: too many to guess, and few enough to read aloud.
CODE_LENGTH = 10


class Occupant(Struct, frozen=True, gc=False):
    name: str
    avatar: int
    #: A person's id, or else a bot's level.
    player: str | None = None
    bot: str | None = None
    #: The id of the player on whose device this one plays.
    guardian: str | None = None
    #: A bot that only finishes the match of someone who left, or was erased.
    leaving: bool = False

    @property
    def key(self) -> str:
        """Who this is in the evening's tally."""
        return self.player or self.name


class Seating(Struct, frozen=True):
    code: str
    game: str
    options: OptionValues
    seats: tuple[Occupant | None, ...]
    #: A player's id. None while no person is seated.
    host: str | None = None
    house: TableSettings = TableSettings()
    #: How many matches have started here.
    matches: int = 0
    #: The seat that began the last match, or is to begin the first. None leaves that to chance.
    first: int | None = None
    #: The evening's wins, by `Occupant.key`, up to the match that is on the table.
    wins: dict[str, int] = {}
    #: The ids of the last few people whom the host removed, and who have not sat down again.
    removed: tuple[str, ...] = ()
    #: Who has asked for an absent person's seat since the deal: see `lending.py`.
    loans: tuple[Loan, ...] = ()
    #: Only a tournament's table has these.
    tournament: Orders | None = None

    @classmethod
    def new(
        cls,
        host: Player,
        game: str,
        seats: int,
        options: Mapping[str, object],
        first: int | None = None,
    ) -> Seating:
        complete = game_named(game).check_options(seats, options)
        empty = cls(random_id(CODE_LENGTH), game, complete, (None,) * seats, first=first)
        empty._check_seat(first or 0)
        return empty.with_person(host)

    # Looking

    def seat_of(self, player: str | None) -> int | None:
        if player is not None:
            for seat, occupant in enumerate(self.seats):
                if occupant and occupant.player == player:
                    return seat
        return None

    def seat_for(self, player: str | None) -> int | None:
        """The seat that someone plays: their own, or one that they have been lent."""
        if (seat := self.seat_of(player)) is not None or not self.loans:
            return seat
        return self.seat_of(next((k for k, it in self.borrowers.items() if it == player), None))

    @property
    def borrowers(self) -> dict[str, str]:
        """Who plays in each lent seat, by its owner."""
        return {
            loan.owner: loan.player
            for loan in self.loans
            if loan.stage == "granted"
            and self.seat_of(loan.owner) is not None
            and self.seat_of(loan.player) is None
        }

    @property
    def members(self) -> frozenset[str]:
        """Everyone who has a seat, if only on loan."""
        return frozenset((*self.people.values(), *self.borrowers.values()))

    @property
    def occupants(self) -> list[Occupant]:
        return [occupant for occupant in self.seats if occupant]

    @property
    def bots(self) -> dict[int, str]:
        """Each bot's level, by seat."""
        return {seat: who.bot for seat, who in enumerate(self.seats) if who and who.bot}

    @property
    def people(self) -> dict[int, str]:
        """Each person's id, by seat."""
        return {seat: who.player for seat, who in enumerate(self.seats) if who and who.player}

    @property
    def grown_ups(self) -> dict[int, str]:
        """The people who have a device of their own. Only they host, or vote."""
        wards = {seat for seat, who in enumerate(self.seats) if who and who.guardian}
        return {seat: player for seat, player in self.people.items() if seat not in wards}

    def free_seat(self) -> int:
        if None not in self.seats:
            raise Refusal("table_full", "Every seat is taken.")
        return self.seats.index(None)

    # Between matches

    def with_person(self, player: Player, guardian: str | None = None) -> Seating:
        if self.seat_of(player.id) is not None:
            return self
        if self.house.locked and (guardian is None or guardian != self.host):
            raise Refusal("table_locked", "The host has locked this table.")
        if guardian is not None and guardian not in self.grown_ups.values():
            raise Refusal("not_seated", "Sit down before you seat someone on your device.")
        seated = self._with(Occupant(player.name, 0, player.id, guardian=guardian))
        if player.avatar is not None:
            theirs = [who.avatar for who in self.occupants if who.player] + self._reserved
            seated = seated._dressed(
                self.free_seat(), pick_avatar(player.id, theirs, player.avatar)
            )
        removed = tuple(id for id in self.removed if id != player.id)
        return replace(seated, host=self.host or player.id, removed=removed)

    def with_avatar(self, by: Player, seat: int, avatar: int) -> Seating:
        """People pick their own monster, and that of whoever plays on their device."""
        self._check_seat(seat)
        sitter = self.seats[seat]
        if not (sitter and by.id in (sitter.player, sitter.guardian)):
            raise Refusal("not_your_seat", "That seat is neither yours nor your child's.")
        if colour_of(avatar) in map(colour_of, self._reserved):
            raise Refusal("colour_reserved", "Nobody plays as that colour in this game.")
        others = (who for who in self.occupants if who.player and who is not sitter)
        if any(colour_of(who.avatar) == colour_of(avatar) for who in others):
            raise Refusal("colour_taken", "Someone at this table has that colour. Pick another.")
        return self._dressed(seat, avatar)

    def with_bot(self, by: Player, level: str) -> Seating:
        self.check_host(by)
        if level not in LEVELS:
            raise Refusal("unknown_bot", f"No such bot level. There are: {', '.join(LEVELS)}.")
        name = pick_bot_name([occupant.name for occupant in self.occupants])
        return self._with(Occupant(name, 0, bot=level))

    def filled(self, by: Player, level: str | None) -> Seating:
        """With bots of this level in the empty seats or, given none, without those seats."""
        if level is None:
            return self.changed(by, len(self.occupants), {})
        seating = self
        while None in seating.seats:
            seating = seating.with_bot(by, level)
        return seating

    def without(self, by: Player, seat: int) -> Seating:
        """People may leave, with whoever plays on their device, and the host may remove anyone."""
        leaver = self.seats[seat] if 0 <= seat < len(self.seats) else None
        if not (leaver and by.id in (leaver.player, leaver.guardian)):
            self.check_host(by)
        self._check_seat(seat)
        if not leaver:
            return self
        gone = [who for who in self.occupants if leaver.key in (who.key, who.guardian)]
        left = replace(self, seats=tuple(None if who in gone else who for who in self.seats))
        return left.hosted()

    def hosted(self) -> Seating:
        """With another host, if this one has no seat."""
        if self.seat_of(self.host) is not None:
            return self
        heir = next(iter(self.grown_ups.values()), None)
        # A locked table with nobody at it could never be opened again.
        return replace(self, host=heir, house=self.house if heir else TableSettings())

    def reordered(self, by: Player, order: Sequence[int]) -> Seating:
        """`order` lists the present seats in their new order."""
        self.check_host(by)
        if sorted(order) != list(range(len(self.seats))):
            raise Refusal("bad_order", "The order must list each seat once.")
        return replace(self, seats=tuple(self.seats[seat] for seat in order))

    def changed(
        self, by: Player, size: int | None, options: Mapping[str, object], game: str | None = None
    ) -> Seating:
        """Another game or number of seats, and other values for the options that are named."""
        self.check_host(by)
        rules = game_named(self.game if game is None else game)
        same_game = rules.info.id == self.game
        if size is None:
            size = len(self.seats) if same_game else self._best_size(rules.info.players)
        usual = self.options if same_game else fewest_variants(rules, size)
        complete = rules.check_options(size, {**usual, **options})
        seats = list(self.seats)
        while len(seats) > size:
            spare = [seat for seat, who in enumerate(seats) if not who]
            spare = spare or [seat for seat, who in enumerate(seats) if who and who.bot]
            if not spare:
                raise Refusal("seats_taken", "More people than that are seated.")
            del seats[spare[-1]]
        seats += [None] * (size - len(seats))
        changed = replace(self, game=rules.info.id, options=complete, seats=tuple(seats))
        return changed if same_game else changed._off_reserved_colours()

    def started(self) -> Seating:
        size = len(self.seats)
        if empty := self.seats.count(None):
            raise Refusal("empty_seats", f"Empty seats: {empty}. Add bots, or take seats away.")
        complete = game_named(self.game).check_options(size, self.options)
        first = secrets.randbelow(size) if self.first is None else self.first + bool(self.matches)
        begun = replace(self, options=complete, matches=self.matches + 1, first=first % size)
        return begun._off_reserved_colours()

    def tallied(self, winners: Collection[int]) -> Seating:
        keys = [who.key for seat, who in enumerate(self.seats) if who and seat in winners]
        return replace(self, wins=self.wins | {key: self.wins.get(key, 0) + 1 for key in keys})

    # At any time

    def with_house(self, by: Player, changes: Mapping[str, Any]) -> Seating:
        self.check_host(by)
        return replace(self, house=replace(self.house, **changes))

    def with_host(self, by: Player, seat: int) -> Seating:
        self.check_host(by)
        if seat not in self.grown_ups:
            raise Refusal("bad_host", "The host is a person with a device of their own.")
        return replace(self, host=self.grown_ups[seat])

    def relinked(self, by: Player) -> Seating:
        self.check_host(by)
        return replace(self, code=random_id(CODE_LENGTH))

    def check_host(self, player: Player) -> None:
        if player.id != self.host:
            raise Refusal("not_host", "Only the table's host can do that.")

    def _check_seat(self, seat: int) -> None:
        if not 0 <= seat < len(self.seats):
            raise Refusal("unknown_seat", "This table has no such seat.")

    def _best_size(self, sizes: Sequence[int]) -> int:
        """Of those with room for every person, the nearest to today's."""
        people, today = len(self.people), len(self.seats)
        return min(sizes, key=lambda size: (size < people, abs(size - today)))

    @property
    def _reserved(self) -> list[int]:
        """A monster of each colour that the game keeps for itself."""
        return [colour * SHAPES for colour in game_named(self.game).info.reserved_colours]

    @property
    def _taken(self) -> list[int]:
        return [occupant.avatar for occupant in self.occupants] + self._reserved

    def _off_reserved_colours(self) -> Seating:
        seating, reserved = self, set(map(colour_of, self._reserved))
        for seat, who in enumerate(self.seats):
            if who and colour_of(who.avatar) in reserved:
                seating = seating._dressed(seat, pick_avatar(who.key, seating._taken, who.avatar))
        return seating

    def _with(self, newcomer: Occupant) -> Seating:
        seat = self.free_seat()
        avatar = pick_avatar(newcomer.key, self._taken)
        seats = (*self.seats[:seat], replace(newcomer, avatar=avatar), *self.seats[seat + 1 :])
        return replace(self, seats=seats)

    def _dressed(self, seat: int, avatar: int) -> Seating:
        """Whoever had the new monster's colour gets the one that this seat gives up."""
        old = self.seats[seat]
        assert old

        def dressed(who: Occupant | None) -> Occupant | None:
            if who is old:
                return replace(old, avatar=avatar)
            if who and colour_of(who.avatar) == colour_of(avatar):
                return replace(who, avatar=old.avatar)
            return who

        return replace(self, seats=tuple(map(dressed, self.seats)))


def fewest_variants(rules: type[Game], size: int) -> OptionValues:
    """The usual options, unless the game needs some variants to seat this many."""
    variants = (option for option in rules.info.options if not option.house_rule)
    switches = [option.name for option in variants if option.default is False]
    for count in range(len(switches) + 1):
        for names in combinations(switches, count):
            with suppress(Refusal):
                return rules.check_options(size, dict.fromkeys(names, True))
    return {}
