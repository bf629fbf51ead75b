"""Neuro: improve a 3x3 grid, a card at a time, until each of its eight lines is a tris."""

from collections.abc import Iterator
from typing import NoReturn

from app.rules.engine import (
    Button,
    Card,
    Info,
    Json,
    Node,
    Option,
    Piece,
    Ratings,
    Step,
    TableOption,
    ask,
    best,
    line,
    pause,
)
from app.rules.skattomostro.deck import DECK
from app.rules.skattomostro.neuro import table
from app.rules.skattomostro.neuro.lines import (
    LINES,
    PAIRS,
    is_complete,
    line_points,
    points,
)
from app.rules.skattomostro.neuro.position import POINTS_TO_PLAY_ON, NeuroPosition

DONE, FINISH = Button("done"), Button("finish")


class Neuro(NeuroPosition):
    info = Info(
        id="neuro",
        name="Neuro",
        deck=DECK,
        players=(1, 2, 3, 4),
        age=7,
        minutes=(15, 30),
        categories=("favourites", "tactics", "solitaire"),
        options=(TableOption("one_take", house_rule=True),),
        version=2,
        ratings=Ratings(complexity=1, concentration=2, strategy=2, luck=1),
        goal_art=("orange-3 pink-3 black-3", "green-1 green-2 green-5", "red-1 red-4 red-6"),
    )

    def step(self) -> Step:
        """One turn, or the last swaps and the count."""
        state = self.state
        seat = self.after(self.first, state.turns)
        if not state.turns:
            for player in self.around(seat):
                self.check_complete(player)
        if not self.alone and len(self.discards) > len(self.deck):
            yield from self.last_swaps(seat)
            self.count()
        moves = self.moves(seat)
        prompt = "draw_card" if moves == [self.deck] else "draw_or_take"
        if FINISH in moves:
            prompt = "take_or_finish"
        elif self.skattos[seat]:
            prompt = "draw_take_or_swap" if len(moves) > 2 else "draw_or_swap"
        choice = yield ask(seat, prompt, moves, auto=moves == [FINISH])
        if choice is FINISH:
            self.end("deck_ran_out", [])
        elif choice is self.deck:
            yield from self.draw_card(seat)
        elif choice is self.skattos[seat]:
            self.swap_cells(seat, *(yield ask(seat, "choose_two", self.pairs(seat))))
        else:
            self.take_discard(seat, choice)
        state.turns += 1
        state.just_swapped = choice is self.skattos[seat]
        self.check_complete(seat)
        if self.alone and choice is self.deck:
            self.check_play_on()

    def moves(self, seat: int) -> list[object]:
        """Tap the deck, the discard and then a cell, or a sKatto!."""
        moves: list[object] = [self.deck if self.may_draw() else FINISH]
        if self.may_take(seat):
            moves += [
                Option(cell, (self.discards, at), then="choose_cell")
                for cell, at in enumerate(self.places[seat])
            ]
        return [*moves, self.skattos[seat]] if self.skattos[seat] else moves

    def draw_card(self, seat: int) -> Step:
        [card] = self.draw(self.deck, self.drawn)
        self.state.takes = [0] * self.players
        cells = [Option(cell, (at,)) for cell, at in enumerate(self.places[seat])]
        cell = yield ask(seat, "keep_or_discard", [*cells, self.discards])
        if cell is self.discards:
            self.move(card, self.discards)
            self.log("threw_drawn", seat=seat, card=card)
        else:
            self.log("kept_drawn", seat=seat, card=card, old=self.card_in(seat, cell))
            self.replace(seat, cell, card)

    def take_discard(self, seat: int, cell: int) -> None:
        self.state.takes[seat] += 1
        self.log("took_discard", seat=seat, card=self.discards.top, old=self.card_in(seat, cell))
        self.replace(seat, cell, self.discards.top)

    def replace(self, seat: int, cell: int, card: Card) -> None:
        # The old card goes first, so that a take does not uncover an older discard.
        old = self.card_in(seat, cell)
        self.move(old, self.discards)
        self.move(card, self.grids[seat], self.places[seat][cell])

    def pairs(self, seat: int) -> list[Option]:
        places = self.places[seat]
        return [
            Option((a, b), (places[a], places[b]), any_order=True, then="choose_other")
            for a, b in PAIRS
        ]

    def swap_cells(self, seat: int, a: int, b: int) -> None:
        one, other = self.card_in(seat, a), self.card_in(seat, b)
        self.move(self.skattos[seat].top, self.spent)
        self.move(one, self.grids[seat], self.places[seat][b])
        self.move(other, self.grids[seat], self.places[seat][a])
        self.log("swapped", seat=seat, card=one, other=other)

    def last_swaps(self, first: int) -> Step:
        self.shout("play_stops")
        yield pause(2, "play_stops")
        for seat in self.around(first):
            while self.skattos[seat]:
                choice = yield ask(seat, "last_swap", [*self.pairs(seat), DONE])
                if choice is DONE:
                    break
                self.swap_cells(seat, *choice)

    def check_complete(self, seat: int) -> None:
        if is_complete(self.faces(seat)):
            self.shout("completed", seat=seat)
            self.end("all_eight", [seat])

    def check_play_on(self) -> None:
        """Alone, the draw that makes the discards outgrow the deck must leave five points."""
        outgrown = len(self.discards) == len(self.deck) + 1
        if outgrown and points(self.faces(0)) < POINTS_TO_PLAY_ON:
            self.end("too_few_points", [])

    def count(self) -> NoReturn:
        standing = self.standing()
        if not any(has_colour for has_colour, _, _ in standing):
            self.end("no_colour_anywhere", [])
        self.end("most_with_colour", best(standing))

    def end(self, reason: str, winners: list[int]) -> NoReturn:
        standing = self.standing()
        lines = [line_points(self.faces(seat)) for seat in self.seats]
        sheet = [
            line("tris", [len(LINES) - each.count(0) for each in lines]),
            line("doubles", [each.count(2) for each in lines]),
            line("has_colour", ["✓" if has_colour else "✗" for has_colour, _, _ in standing]),
        ]
        if not self.alone:
            sheet.append(line("tie_break", [f"({total})" for _, _, total in standing]))
        scores = [sum(each) for each in lines]
        self.finish(reason, scores, standing=standing, winners=winners, sheet=sheet)

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)

    def seat_layout(self, seat: int) -> list[Node]:
        return table.seat_layout(self, seat)
