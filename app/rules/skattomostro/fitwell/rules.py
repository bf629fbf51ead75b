"""One player hides a code and the other lays rows; then they change roles."""

from collections.abc import Iterator, Sequence

from app.rules.engine import (
    Button,
    Card,
    Chance,
    Info,
    Json,
    Option,
    Piece,
    Ratings,
    Step,
    TableOption,
    ask,
    line,
    pause,
    say,
)
from app.rules.skattomostro.deck import (
    BASE,
    COPIES,
    DECK,
    DOPPIO,
    FLASH,
    SPECIAL,
    all_of,
    monster,
    monsters,
)
from app.rules.skattomostro.fitwell import table
from app.rules.skattomostro.fitwell.clues import (
    ALL_ROWS,
    BEST_ROW,
    LAST_ROW,
    LENGTH,
    ROWS,
    codes_that_fit,
    colours_of,
    is_cracked,
    is_over,
    judge,
    points,
    scored_rows,
)
from app.rules.skattomostro.fitwell.position import FitWellPosition

CODE_VALUE = 6
#: The card that says one, two or three colours are right.
COLOUR_MARKERS = (BASE, DOPPIO, FLASH)
WON_ON_POINTS = {LAST_ROW: "nobody_cracked", BEST_ROW: "best_row_won", ALL_ROWS: "all_rows_won"}
CONFIRM = Button("confirm")


class FitWell(FitWellPosition):
    info = Info(
        id="fitwell",
        name="FitWell",
        deck=DECK,
        players=(2,),
        age=7,
        minutes=(10, 15),
        categories=("classics",),
        options=(
            TableOption("scored_rows", LAST_ROW, (LAST_ROW, BEST_ROW, ALL_ROWS), house_rule=True),
        ),
        ratings=Ratings(complexity=1, concentration=2, strategy=2, luck=2),
        goal_art=("back back back", "skatto-doppio back", "red-1 blue-1 green-1"),
    )

    def set_up(self) -> None:
        specials = [face for face in COPIES if face.kind == SPECIAL]
        self.fill(self.stock, [*monsters(values=ROWS), *all_of(*COLOUR_MARKERS, *specials)])
        self.fill(self.sixes[self.first], monsters(values=[CODE_VALUE]))

    def step(self) -> Step:
        yield from self.try_row() if self.code else self.set_code()

    def set_code(self) -> Step:
        setter = self.state.setter
        waiting = say("setting", seat=setter)
        for slot in range(LENGTH):
            options = colour_options(self.sixes[setter])
            card = yield ask(setter, say("hide_colour", n=LENGTH - slot), options, waiting=waiting)
            self.move(card, self.code, at=slot)
        yield ask(setter, "confirm_code", [CONFIRM], waiting=waiting)
        self.log("code_set", seat=setter)

    def try_row(self) -> Step:
        """Row 1 is laid with the 1s, row 2 with the 2s, so that no colour runs out."""
        guesser, number = self.guesser, len(self.attempts) + 1
        waiting = say("guessing", seat=guesser)
        for slot in range(LENGTH):
            options = colour_options([card for card in self.stock if card.face.value == number])
            card = yield ask(guesser, say("try_colour", n=LENGTH - slot), options, waiting=waiting)
            self.move(card, self.rows, at=f"row{number}-{slot}", face_up=True)
        yield ask(guesser, "confirm_row", [CONFIRM], waiting=waiting)
        self.give_clue(number)
        if is_over(self.attempts):
            yield from self.end_half()

    def give_clue(self, number: int) -> None:
        self.disclose()
        attempt = judge(self.draft, colours_of(self.code))
        self.state.attempts[self.guesser] += (attempt,)
        if attempt.colours:
            marker = self.stock.find(COLOUR_MARKERS[attempt.colours - 1])
            assert marker
            self.move(marker, self.rows, at=f"colours{number}", face_up=True)
        specials = [card for card in self.stock if card.face.kind == SPECIAL]
        for index, special in enumerate(specials[: attempt.places]):
            self.move(special, self.rows, at=f"places{number}-{index}")
        self.log(
            "tried",
            seat=self.guesser,
            row=attempt.row,
            colours=attempt.colours,
            places=attempt.places,
        )

    def end_half(self) -> Step:
        setter, guesser = self.state.setter, self.guesser
        self.show(self.code)
        outcome = "cracked" if is_cracked(self.attempts) else "not_cracked"
        self.shout(outcome, seat=guesser, n=len(self.attempts))
        yield pause(4.5, say("code_was", code=colours_of(self.code)))
        if setter != self.first:
            self.end_match()
        self.move_all(self.rows, self.stock)
        self.move_all(self.code, self.sixes[setter])
        self.move_all(self.sixes[setter], self.sixes[guesser])
        self.state.setter = guesser
        self.log("roles_swap")

    def end_match(self) -> None:
        halves = self.state.attempts
        cracked = [is_cracked(attempts) for attempts in halves]
        if not any(cracked):
            self.finish_on_points()
        self.finish(
            "fewest_rows" if all(cracked) else "one_cracked",
            [len(attempts) for attempts in halves],
            unit="rows",
            standing=[(is_cracked(attempts), -len(attempts)) for attempts in halves],
            sheet=[line("code_found", ["✓" if found else "✗" for found in cracked])],
        )

    def finish_on_points(self) -> None:
        counting, halves = self.options["scored_rows"], self.state.attempts
        scored = [scored_rows(attempts, counting) for attempts in halves]
        sheet = [
            line("colour_points", [sum(row.colours for row in rows) for rows in scored], BASE.id),
            line("right_places", [sum(row.places for row in rows) for rows in scored], "back"),
        ]
        self.finish(
            WON_ON_POINTS[counting], [points(half, counting) for half in halves], sheet=sheet
        )

    def constrain(self, unseen: Sequence[Card], chance: Chance) -> None:
        """A code that is imagined must fit the clues given so far."""
        if not self.attempts:
            return
        sixes = [card for card in unseen if card.face.value == CODE_VALUE]
        loose = colours_of(sixes)
        allowed = [loose if card in sixes else (card.face.family,) for card in self.code]
        codes = [
            code
            for code in codes_that_fit(self.attempts)
            if all(colour in colours for colour, colours in zip(code, allowed, strict=True))
        ]
        for card, colour in zip(self.code, chance.choice(codes), strict=True):
            face = monster(colour, CODE_VALUE)
            if card.face is not face:
                donor = next(six for six in sixes if six.face is face)
                donor.face, card.face = card.face, face

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)


def colour_options(cards: Sequence[Card]) -> list[Option]:
    """These cards, each chosen by tapping its colour on the palette."""
    return [Option(card, (card.face.family,), card.face.family) for card in cards]
