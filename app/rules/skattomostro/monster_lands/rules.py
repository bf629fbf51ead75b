"""Monster Lands: lay tiles on a map with no edge, to join up your two families, one a secret."""

from collections.abc import Iterator
from typing import NoReturn

from app.rules.engine import (
    Button,
    Card,
    Info,
    Json,
    Option,
    Piece,
    Ratings,
    Step,
    ask,
    pause,
    say,
    sole_best,
)
from app.rules.skattomostro.boards import DIAGONAL, STRAIGHT
from app.rules.skattomostro.deck import BASE, DECK, PRENDITEMPO
from app.rules.skattomostro.monster_lands import table
from app.rules.skattomostro.monster_lands.position import LandsPosition
from app.rules.skattomostro.monster_lands.tiles import beside, cells_for, is_whole

DONE = Button("done")


class MonsterLands(LandsPosition):
    info = Info(
        id="monster-lands",
        name="Monster Lands",
        deck=DECK,
        players=(2, 3, 4),
        age=7,
        minutes=(15, 20),
        categories=("tactics", "relax"),
        ratings=Ratings(complexity=1, concentration=2, strategy=2, luck=2),
        goal_art=("red-6 back", "red-3 red-4 red-5", "skatto-base"),
    )

    def step(self) -> Step:
        state = self.state
        if self.deck:
            yield from self.take_turn(self.after(self.first, state.turns))
            state.turns += 1
        elif state.movers is None:
            yield from self.first_count()
        elif state.movers:
            yield from self.relocate(state.movers[0])
            del state.movers[0]
        else:
            self.end("most_points")

    def take_turn(self, seat: int) -> Step:
        """Draw a card, then place it and any held cards, for as long as one fits."""
        [card] = self.draw(self.deck, self.drawn)
        if card.face is BASE:
            yield pause(1.2, say("found_skatto", seat=seat))
            self.move(card, self.skattos[seat])
            self.log("found_skatto", seat=seat, card=card)
        while fitting := self.fitting([*self.drawn, *self.held[seat]]):
            if len(fitting) == 1:
                [(card, cells)] = fitting.items()
                prompt = say("place_this", card=card)
                options = [Option((card, cell), (cell,)) for cell in cells]
            else:
                prompt = say("choose_card")
                options = [
                    Option((card, cell), (card, cell), then="choose_cell")
                    for card, cells in fitting.items()
                    for cell in cells
                ]
            card, cell = yield ask(seat, prompt, options)
            self.log("placed", seat=seat, card=card)
            self.lay(card, cell)
        if self.drawn:
            card = self.drawn.top
            yield pause(1.6, say("holds", seat=seat, card=card))
            self.log("holds", seat=seat, card=card)
            self.move(card, self.held[seat])

    def lay(self, card: Card, cell: str) -> None:
        """Put a card on the map. Whoever then has two whole Lands wins, whoever put it there."""
        self.move(card, self.map, cell)
        tiles, family = self.tiles(), card.face.family
        if not family or not is_whole(family, tiles):
            return
        self.shout("land_complete", family=family)
        for seat in self.seats:
            banner, secret = self.families(seat)
            if is_whole(banner, tiles):
                self.disclose()  # Winning now, or not, tells of the secret family.
                if is_whole(secret, tiles):
                    self.end("two_whole_lands", [seat])

    def first_count(self) -> Step:
        """Show the secret families, and give out the bonuses."""
        self.show([secret.top for secret in self.secrets])
        yield pause(5, "secrets_shown")
        scores, tiles = self.scores(), self.tiles()
        for seat, score in enumerate(scores):
            self.log("first_count", seat=seat, family=self.families(seat)[1], n=score)
        yield from self.give_bonus(sole_best([-score for score in scores]), "fewest")
        for cell in [cell for cell, face in tiles.items() if face is PRENDITEMPO]:
            self.state.judging = cell
            near = [tiles[at].family for at in beside(cell, STRAIGHT + DIAGONAL) if at in tiles]
            counts = [sum(map(near.count, self.families(seat))) for seat in self.seats]
            yield from self.give_bonus(sole_best(counts), "nearest")
        self.state.judging = None
        self.state.movers = sorted(self.around(self.first), key=scores.__getitem__)

    def give_bonus(self, seat: int | None, why: str) -> Step:
        if seat is None:
            yield pause(2, f"{why}_tied")
        else:
            self.move(self.bonuses.top, self.skattos[seat])
            self.log(f"{why}_bonus", seat=seat)
            yield pause(2.5, say(f"{why}_bonus", seat=seat))

    def relocate(self, seat: int) -> Step:
        """Move a seat's own Monsters, each for as many sKatto! cards as its number."""
        purse = self.skattos[seat]
        while options := self.relocations(seat):
            choice = yield ask(seat, say("relocate", n=len(purse)), [*options, DONE])
            if choice is DONE:
                return
            card, cell = choice
            self.draw(purse, self.bonuses, card.face.value)
            self.log("relocated", seat=seat, card=card)
            self.lay(card, cell)

    def relocations(self, seat: int) -> list[Option]:
        families, budget = self.families(seat), len(self.skattos[seat])
        options = []
        for card in self.map:
            if card.face.family in families and card.face.value <= budget:
                rest, here = self.tiles(), str(card.at)
                del rest[here]
                cells = [cell for cell in cells_for(card.face, rest) if cell != here]
                options += [Option((card, to), (here, to), then="choose_cell") for to in cells]
        return options

    def end(self, reason: str, winners: list[int] | None = None) -> NoReturn:
        self.show([secret.top for secret in self.secrets])
        self.finish(reason, self.scores(), winners=winners, sheet=self.score_sheet())

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)
