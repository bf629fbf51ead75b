"""Neuro: improve a 3x3 grid, a card at a time, until each of its eight lines is a tris."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NoReturn

from msgspec import Struct

from app.rules.engine import (
    Button,
    Card,
    Face,
    Game,
    Info,
    Json,
    Node,
    Option,
    Piece,
    Setup,
    Sight,
    Step,
    Text,
    ask,
    badge,
    best,
    board,
    box,
    counter,
    line,
    pause,
    pile,
    place,
    row,
    say,
    spot,
    table,
)
from app.rules.skattomostro.boards import grid
from app.rules.skattomostro.deck import BASE, DECK, MONSTERS
from app.rules.skattomostro.shared import all_alike

GRID = grid(3, 3)
#: Cells are numbered row by row, from 0.
CELLS = range(len(GRID.squares))
LINES = [tuple(map(GRID.squares.index, cells)) for cells in GRID.lines(3, diagonals=True)]
PAIRS = list(combinations(CELLS, 2))
MAGIC_SUM = 8
SWAPS = 2
#: How often a player may take the discard before anyone draws again.
MOST_TAKES, MOST_TAKES_ALONE = 5, 20
POINTS_TO_PLAY_ON = 5
DONE, FINISH = Button("done"), Button("finish")


class State(Struct):
    #: Each seat's takes since the last draw.
    takes: list[int]
    turns: int = 0


class Neuro(Game):
    info = Info(
        id="neuro",
        name="Neuro",
        deck=DECK,
        players=(1, 2, 3, 4),
        age=7,
        minutes=(15, 30),
        categories=("favourites", "tactics", "solitaire"),
    )
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(takes=[0] * self.players)
        self.deck = self.zone("deck")
        self.drawn = self.zone("drawn", Sight.OPEN)
        self.discards = self.zone("discards", Sight.TOP)
        self.spent = self.zone("spent", Sight.OPEN)
        self.grids = self.zones("grid", Sight.OPEN)
        self.skattos = self.zones("skatto", Sight.OPEN)
        self.alone = self.players == 1
        #: The places of each seat's cells: `a1-0` is the first cell of seat 0.
        self.places = [[f"{square}-{seat}" for square in GRID.squares] for seat in self.seats]

    def set_up(self) -> None:
        self.fill(self.deck, MONSTERS)
        self.shuffle(self.deck)
        for seat in self.seats:
            for at in self.places[seat]:
                self.move(self.deck.top, self.grids[seat], at)
            self.fill(self.skattos[seat], [] if self.alone else [BASE] * SWAPS)

    def faces(self, seat: int) -> list[Face]:
        """A seat's grid, cell by cell."""
        faces = {card.at: card.face for card in self.grids[seat]}
        return [faces[at] for at in self.places[seat]]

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
            self.end("too_few_points" if self.deck else "deck_ran_out", [])
        elif choice is self.deck:
            yield from self.draw_card(seat)
        elif choice is self.skattos[seat]:
            self.swap_cells(seat, *(yield ask(seat, "choose_two", self.pairs(seat))))
        else:
            self.take_discard(seat, choice)
        state.turns += 1
        self.check_complete(seat)

    def moves(self, seat: int) -> list[object]:
        """Tap the deck, the discard and then a cell, or a sKatto!."""
        moves: list[object] = [self.deck if self.may_draw() else FINISH]
        most_takes = MOST_TAKES_ALONE if self.alone else MOST_TAKES
        if self.discards and self.state.takes[seat] < most_takes:
            moves += [
                Option(cell, (self.discards, at), then="choose_cell")
                for cell, at in enumerate(self.places[seat])
            ]
        return [*moves, self.skattos[seat]] if self.skattos[seat] else moves

    def may_draw(self) -> bool:
        """Alone, it takes five points to play on once the discards have outgrown the deck."""
        if len(self.discards) == len(self.deck) + 1:
            return points(self.faces(0)) >= POINTS_TO_PLAY_ON
        return bool(self.deck)

    def draw_card(self, seat: int) -> Step:
        [card] = self.draw(self.deck, self.drawn)
        self.state.takes = [0] * self.players
        cells = [Option(cell, (at,)) for cell, at in enumerate(self.places[seat])]
        cell = yield ask(seat, "keep_or_discard", [*cells, self.discards])
        if cell is self.discards:
            self.move(card, self.discards)
            self.log("discarded", seat=seat, card=card)
        else:
            self.replace(seat, cell, card)

    def take_discard(self, seat: int, cell: int) -> None:
        self.state.takes[seat] += 1
        self.replace(seat, cell, self.discards.top)

    def card_in(self, seat: int, cell: int) -> Card:
        at = self.places[seat][cell]
        return next(card for card in self.grids[seat] if card.at == at)

    def replace(self, seat: int, cell: int, card: Card) -> None:
        # The old card goes first, so that a take does not uncover an older discard.
        old = self.card_in(seat, cell)
        self.move(old, self.discards)
        self.move(card, self.grids[seat], self.places[seat][cell])
        self.log("replaced", seat=seat, card=card, old=old)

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

    def standing(self) -> list[tuple[bool, int, int]]:
        return [
            (has_colour_tris(faces), points(faces), sum(face.value for face in faces))
            for faces in map(self.faces, self.seats)
        ]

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
        piles = box(
            pile(self.deck, "deck"),
            pile(self.drawn, "drawn", style="bare optional"),
            pile(self.discards, "discards"),
            spot("status"),
            style="bench",
        )
        return table(centre=[piles], seats=map(self.seat_layout, self.seats), seating="strip")

    def seat_layout(self, seat: int) -> list[Node]:
        places = [
            place(at, *GRID.points[square], label=say("cell", name=square))
            for at, square in zip(self.places[seat], GRID.squares, strict=True)
        ]
        brain = board(f"brain{seat}", places, cards=self.grids[seat], style="tiles")
        return [brain] if self.alone else [brain, row(self.skattos[seat], "swaps", style="bare")]

    def pieces(self) -> Iterator[Piece]:
        yield badge("draws", "status", self.countdown(), style="light")
        for seat in self.seats:
            faces = self.faces(seat)
            yield counter(f"points{seat}", seat, points(faces), "points", art="sym-orange")
            if not has_colour_tris(faces):
                yield badge(f"warning{seat}", seat, "no_colour", style="alert")
            for (a, _, c), worth in zip(LINES, line_points(faces), strict=True):
                if worth:
                    ends = GRID.squares[a], GRID.squares[c]
                    name, label = "-".join(ends), say("tris_between", one=ends[0], other=ends[1])
                    yield counter(f"{name}-{seat}", f"brain{seat}", worth, label, style=name)

    def countdown(self) -> Text:
        """The draws until the discards outgrow the deck, and then, alone, until it ends."""
        draws = (len(self.deck) - len(self.discards) - len(self.drawn)) // 2 + 1
        if self.alone and draws <= 0:
            if self.deck and not self.may_draw():
                return say("points_needed", n=POINTS_TO_PLAY_ON)
            draws = len(self.deck)
        return say("draws_left", n=draws) if draws else say("no_draws_left")


def tris_points(a: Face, b: Face, c: Face) -> int:
    """One for a colour, a number or a sum of eight. Only a colour can be a sum of eight too."""
    return all_alike(a, b, c) + (a.value + b.value + c.value == MAGIC_SUM)


def line_points(faces: Sequence[Face]) -> list[int]:
    return [tris_points(faces[a], faces[b], faces[c]) for a, b, c in LINES]


def points(faces: Sequence[Face]) -> int:
    return sum(line_points(faces))


def has_colour_tris(faces: Sequence[Face]) -> bool:
    return any(faces[a].family == faces[b].family == faces[c].family for a, b, c in LINES)


def is_complete(faces: Sequence[Face]) -> bool:
    return has_colour_tris(faces) and all(line_points(faces))
