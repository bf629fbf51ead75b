"""Tana: two sides race four Monsters each to their dens, moving the ones that a card calls."""

from collections.abc import Iterable, Iterator
from typing import NoReturn

from msgspec import Struct

from app.rules.engine import (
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
    board,
    box,
    counter,
    line,
    mark,
    only,
    pause,
    pawn,
    pile,
    place,
    say,
    spot,
    table,
)
from app.rules.skattomostro.boards import DIAGONAL, grid
from app.rules.skattomostro.deck import DECK, MOSTRODISPETTO, alike, copies, monster, monsters
from app.rules.skattomostro.shared import alternate_teams, draw_rebuilding

ROWS = ("blue", "green", "yellow", "purple")
COLUMNS = (1, 2, 3, 4)
MOST_TURNS = 300
WARN_TURNS_LEFT = 30

#: Rows go by their colour's initial: the green 2 names `G2`.
FIELD = grid(4, 4, lambda x, y: f"{ROWS[y][0].upper()}{COLUMNS[x]}")
CARD_OF = dict(zip(FIELD.squares, monsters(ROWS, COLUMNS), strict=True))
SQUARE_OF = {face: square for square, face in CARD_OF.items()}

#: Even seats play the Numbers, and odd seats the Colours.
SIDES = ("numbers", "colours")
NUMBERS = tuple(monster("red", value) for value in COLUMNS)
COLOURS = tuple(monster(family, 6) for family in ROWS)
PAWNS = (NUMBERS, COLOURS)
BLOCKER = MOSTRODISPETTO

DEN = {face: f"den-{face.value}" for face in NUMBERS}
DEN |= {face: f"den-{face.family}" for face in COLOURS}
#: The square beside each den, which is the only way in.
DOOR = {face: SQUARE_OF[monster(ROWS[0], face.value)] for face in NUMBERS}
DOOR |= {face: SQUARE_OF[monster(face.family, COLUMNS[0])] for face in COLOURS}


class State(Struct):
    #: The square or den of each pawn and of the blocker, by face id.
    places: dict[str, str] = {}
    turns: int = 0
    #: Until the turn's move is made: the last card drawn, and the pieces that are called.
    card: Face | None = None
    called: list[Face] = []


class Tana(Game):
    info = Info(
        id="tana",
        name="Tana",
        deck=DECK,
        players=(2, 4),
        age=7,
        minutes=(20, 20),
        categories=("relax", "board"),
    )
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State()
        self.deck = self.zone("deck")
        self.drawn = self.zone("drawn", Sight.OPEN)
        if self.players > len(SIDES):
            self.teams = alternate_teams(self.players)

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
        elif moves := [(face, to) for face in state.called for to in self.steps_of(face)]:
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

    def still_out(self, seat: int) -> list[Face]:
        """The pawns of a seat's side that are not home yet."""
        places = self.state.places
        return [face for face in PAWNS[seat % 2] if places[face.id] != DEN[face]]

    def calls(self, card: Face, face: Face) -> bool:
        """A card calls the pawns in its row, in its column, and of its own colour or number."""
        square = CARD_OF[self.state.places[face.id]]
        return alike(card, square) or alike(card, face)

    def free(self, squares: Iterable[str]) -> list[str]:
        taken = self.state.places.values()
        return [square for square in squares if square not in taken]

    def steps_of(self, face: Face) -> list[str]:
        square = self.state.places[face.id]
        den = [DEN[face]] if square == DOOR[face] else []
        return den + self.free(FIELD.neighbours[square])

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
        behind = len(self.still_out(seat)) > len(self.still_out(self.after(seat)))
        diagonals = FIELD.near(square, DIAGONAL) if behind else []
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
            sum(FIELD.distance(places[face.id], DOOR[face]) + 1 for face in self.still_out(seat))
            for seat in self.seats
        ]
        self.finish(
            reason,
            home,
            unit="at_home",
            standing=[(home[seat], -to_go[seat]) for seat in self.seats],
            sheet=[line("monsters_home", home), line("steps_to_go", to_go)],
        )

    def home(self, seat: int) -> int:
        return len(NUMBERS) - len(self.still_out(seat))

    def layout(self) -> Json:
        places = [*FIELD.places(path, left=1, top=1), *dens()]
        drawn = pile(self.drawn, "drawn", style="uncounted", browse=True)
        cards = box(pile(self.deck, "deck"), drawn, spot("status"), style="stump")
        return table(
            centre=[board("wood", places), cards],
            seats=[[] for _ in self.seats],
            seating="strip",
        )

    def pieces(self) -> Iterator[Piece]:
        state = self.state
        for face in (*NUMBERS, *COLOURS, BLOCKER):
            at = state.places[face.id]
            style = "called" if face in state.called else ""
            number = face.value if face in NUMBERS else None
            yield pawn(face.id, at, face.id, art=f"fig-{face.id}", number=number, style=style)
        if state.card:
            for square, name in CARD_OF.items():
                if alike(state.card, name):
                    yield mark(square, "crossing" if name is state.card else "in-line")
        for seat in self.seats:
            figures = [f"fig-{face.id}" for face in PAWNS[seat % 2]]
            score = f"{self.home(seat)}/{len(figures)}"
            yield counter(f"home{seat}", seat, score, f"{side(seat)}_home", art=figures[0])
            yield badge(f"side{seat}", seat, "yours", art=" ".join(figures), to=only(seat))
        if 0 < (turns_left := MOST_TURNS - state.turns) <= WARN_TURNS_LEFT:
            yield badge("turns_left", "status", say("turns_left", n=turns_left), style="alert")


def side(seat: int) -> str:
    return SIDES[seat % 2]


def path(square: str, x: float, y: float) -> Node:
    name = CARD_OF[square]
    style, art, label = f"path {name.family}", f"sym-{name.family}", say("square", card=name)
    return place(square, x, y, style=style, label=label, art=art, caption=str(name.value))


def dens() -> Iterator[Node]:
    """The Numbers' dens along the top, and the Colours' down the left."""
    for x, face in enumerate(NUMBERS, 1):
        label = say("number_den", n=face.value)
        yield place(DEN[face], x, 0, style="den red", label=label, caption=str(face.value))
    for y, face in enumerate(COLOURS, 1):
        family, label = face.family, say("colour_den", family=face.family)
        yield place(DEN[face], 0, y, style=f"den {family}", label=label, art=f"sym-{family}")
