"""The Cursed Loot: a Wreck wins you all the Loot so far, and one of its tokens spoils the rest."""

from collections.abc import Iterator
from functools import partial

from app.rules.engine import (
    Button,
    Face,
    Line,
    Node,
    Option,
    Piece,
    Step,
    ask,
    counter,
    line,
    only,
    row,
)
from app.rules.raiders import numbers
from app.rules.raiders.cards import copies_among
from app.rules.raiders.expansion import Action, Expansion, Holding, Play, SeatVariable
from app.rules.raiders.position import RaidersPosition

WRECK = Face("wreck", "wreck")
WRECKS = 6
AMULET = Face("loot-amulet", "loot")
GEMS = {value: Face(f"loot-{value}", "loot", value=value) for value in set(numbers.GEM_VALUES)}

TAKE = Button("take_loot", art="sym-loot")
LEAVE = Button("leave_loot", style="quiet")


class CursedLoot(Expansion):
    option = "cursed_loot"

    #: One seat at most has any.
    loot_tokens = SeatVariable()

    def __init__(self, game: RaidersPosition) -> None:
        super().__init__(game)
        self.reserve = game.zone("loot_reserve")
        #: Whoever holds it. A token stays in sight of all who have held it.
        self.loot = game.zone("loot", backs=True)

    def deck_cards(self) -> list[Face]:
        return [WRECK] * WRECKS

    def set_up(self) -> None:
        self.game.fill(self.reserve, [*(GEMS[value] for value in numbers.GEM_VALUES), AMULET])
        self.game.shuffle(self.reserve)

    def main_actions(self, seat: int) -> Iterator[Option]:
        wrecks = copies_among(self.game.convoy, WRECK)
        for card in wrecks:
            action = Action("loot", "main", partial(self.plunder, seat), wrecks)
            yield Option(action, [card], TAKE.label, TAKE.art, confirm=True)

    def settle_revealed(self, seat: int) -> Step:
        for card in copies_among(self.game.revealed, WRECK):
            choice = yield ask(seat, "loot_or_not", [TAKE, LEAVE])
            self.game.move(card, self.game.discards)
            if choice is TAKE:
                self.plunder(seat)

    def plunder(self, seat: int) -> None:
        game = self.game
        game.take_from_convoy(copies_among(game.convoy, WRECK), game.discards)
        game.draw(self.reserve, self.loot)
        game.show(self.loot, only(seat))
        robbed = [other for other in game.others(seat) if self.loot_tokens[other]]
        self.loot_tokens[:] = [len(self.loot) if each == seat else 0 for each in game.seats]
        if robbed:
            game.shout("stole_loot", seat=seat, rival=robbed[0])
        else:
            game.shout("took_loot", seat=seat)

    @property
    def worth(self) -> int:
        return 0 if self.loot.find(AMULET) else sum(token.face.value for token in self.loot)

    def before_scoring(self) -> Play:
        self.game.show(self.loot)
        return ()

    def score(self) -> Iterator[Line]:
        points = [self.worth if held else 0 for held in self.loot_tokens]
        if self.loot.find(AMULET):
            yield line("loot_cursed", points, "sym-amulet")
        else:
            yield line("loot", points, "sym-loot")

    def shelf(self) -> Iterator[Node]:
        yield row(self.loot, "loot", style="bare", back="loot-back")

    def holdings(self) -> Iterator[Holding]:
        yield Holding("loot", "sym-loot", self.loot_tokens)

    def pieces(self) -> Iterator[Piece]:
        yield counter("loot_left", "shelf", len(self.reserve), "loot_left", art="sym-loot")
