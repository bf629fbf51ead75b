"""Tana: two sides race four Monsters each to their dens, moving the ones that a card calls."""

from collections.abc import Iterator
from typing import NoReturn

from app.rules.engine import (
    Face,
    Info,
    Json,
    Option,
    Piece,
    Ratings,
    Step,
    TableOption,
    Text,
    ask,
    line,
    pause,
    say,
)
from app.rules.skattomostro.boards import DIAGONAL
from app.rules.skattomostro.deck import DECK, MOSTRODISPETTO, copies
from app.rules.skattomostro.shared import draw_rebuilding
from app.rules.skattomostro.tana import table
from app.rules.skattomostro.tana.position import (
    BLOCKER,
    CARD_OF,
    COLOURS,
    DEN,
    FIELD,
    MOST_TURNS,
    NUMBERS,
    SQUARE_OF,
    TanaPosition,
    side,
)


class Tana(TanaPosition):
    info = Info(
        id="tana",
        name="Tana",
        deck=DECK,
        players=(2, 4),
        age=7,
        minutes=(20, 20),
        categories=("relax", "board"),
        options=(TableOption("must_get_nearer", house_rule=True),),
        ratings=Ratings(complexity=1, concentration=1, strategy=1, luck=2),
        goal_art=("fig-red-2 fig-green-6", "green-2", "fig-mostrodispetto"),
    )

    def set_up(self) -> None:
        """The rulebook places the pieces by drawing cards, which comes to nine random squares."""
        pieces = [face.id for face in (*NUMBERS, *COLOURS, BLOCKER)]
        self.state.places = dict(zip(pieces, self.chance.shuffled(FIELD.squares), strict=False))
        self.fill(self.deck, [*SQUARE_OF, *copies({MOSTRODISPETTO: 2})])
        self.shuffle(self.deck)
        for seat in self.seats:
            self.log(f"plays_{side(seat)}", seat=seat)

    def step(self) -> Step:
        """One turn."""
        state = self.state
        seat = self.after(self.first, state.turns)
        card = self.turn_card()
        self.log("turned", seat=seat, card=card)
        state.called = [face for face in self.still_out(seat) if self.calls(card, face)]
        if not state.called:
            yield from self.move_blocker(seat)
        elif moves := self.moves_of(state.called):
            yield from self.move_pawn(seat, moves)
        else:
            yield from self.relocate(seat)
        state.card, state.called = None, []
        state.turns += 1
        yield pause(0.7)
        if not self.still_out(seat):
            self.end(f"{side(seat)}_win")
        if state.turns == MOST_TURNS:
            self.end(say("out_of_turns", n=MOST_TURNS))

    def turn_card(self) -> Face:
        [card] = draw_rebuilding(self, self.deck, self.drawn, self.drawn)
        self.state.card = card.face
        return card.face

    def move_pawn(self, seat: int, moves: list[tuple[Face, str]]) -> Step:
        movers = self.state.called = list(dict.fromkeys(face for face, _ in moves))
        if len(movers) == 1:
            prompt = say("move_this", card=movers[0])
            options = [Option((face, to), (to,)) for face, to in moves]
        else:
            prompt = say("choose_pawn")
            options = [Option((face, to), (face.id, to), then="choose_step") for face, to in moves]
        face, to = yield ask(seat, prompt, options)
        self.state.places[face.id] = to
        if to == DEN[face]:
            self.shout("went_home", seat=seat, card=face)
        else:
            self.log("moved", seat=seat, card=face, square=CARD_OF[to])

    def move_blocker(self, seat: int) -> Step:
        """The side with fewer pawns home may move it diagonally too."""
        self.state.called = [BLOCKER]
        square = self.state.places[BLOCKER.id]
        diagonals = FIELD.near(square, DIAGONAL) if self.is_behind(seat) else []
        steps = self.free([*FIELD.neighbours[square], *diagonals])
        if not steps:
            self.log("blocker_stuck")
            yield pause(2, "blocker_stuck")
            return
        to = yield ask(seat, "move_blocker", steps)
        self.state.places[BLOCKER.id] = to
        self.log("moved_blocker", seat=seat, card=BLOCKER, square=CARD_OF[to])

    def relocate(self, seat: int) -> Step:
        """Every called pawn is shut in: one of them jumps to the first free square drawn."""
        face = yield ask(seat, "choose_stuck", [Option(f, (f.id,)) for f in self.state.called])
        self.state.called = [face]
        while True:
            card = self.turn_card()
            if card is not MOSTRODISPETTO and self.free([SQUARE_OF[card]]):
                break
            why = "names_nothing" if card is MOSTRODISPETTO else "square_taken"
            yield pause(1.2, why)
        yield pause(1.2, "square_free")
        self.state.places[face.id] = SQUARE_OF[card]
        self.log("jumped", seat=seat, card=face, square=card)

    def end(self, reason: str | Text) -> NoReturn:
        home = [self.home(seat) for seat in self.seats]
        places = self.state.places
        to_go = [
            sum(self.to_go(face, places[face.id]) for face in self.still_out(seat))
            for seat in self.seats
        ]
        self.finish(
            reason,
            home,
            unit="at_home",
            standing=[(home[seat], -to_go[seat]) for seat in self.seats],
            sheet=[line("monsters_home", home), line("steps_to_go", to_go)],
        )

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)
