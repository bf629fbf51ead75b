"""The Lost Treasure: Maps earn Skull Keys, which are worth more the fewer are claimed."""

from collections.abc import Iterator
from functools import partial

from app.rules.engine import Face, Line, Option, Piece, counter, line
from app.rules.raiders.cards import copies_among
from app.rules.raiders.expansion import Action, Expansion, Holding, Play, SeatVariable

MAP = Face("map", "map")
MAPS = KEYS = 6


class LostTreasure(Expansion):
    option = "lost_treasure"

    keys = SeatVariable()

    def deck_cards(self) -> list[Face]:
        return [MAP] * MAPS

    def main_actions(self, seat: int) -> Iterator[Option]:
        maps = copies_among(self.game.convoy, MAP)
        for card in maps:
            action = Action("key", "main", partial(self.follow_maps, seat), maps)
            yield Option(action, [card], "take_key", "sym-key", confirm=True)

    def follow_maps(self, seat: int) -> None:
        self.game.take_from_convoy(copies_among(self.game.convoy, MAP), self.game.discards)
        self.take_key(seat)

    def settle_revealed(self, seat: int) -> Play:
        for card in copies_among(self.game.revealed, MAP):
            self.game.move(card, self.game.discards)
            self.take_key(seat)
        return ()

    def take_key(self, seat: int) -> None:
        self.keys[seat] += 1
        self.game.shout("took_key", seat=seat)

    @property
    def unclaimed(self) -> int:
        return KEYS - sum(self.keys)

    def score(self) -> Iterator[Line]:
        yield line("keys", [keys * self.unclaimed for keys in self.keys], "sym-key")

    def holdings(self) -> Iterator[Holding]:
        yield Holding("keys", "sym-key", self.keys)

    def pieces(self) -> Iterator[Piece]:
        yield counter("keys_left", "shelf", self.unclaimed, "keys_left", art="sym-key")
