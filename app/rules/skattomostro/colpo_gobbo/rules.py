"""Colpo Gobbo: cover and flip the stacks of a 4x4 grid, to show three alike in a line."""

from collections import Counter
from collections.abc import Generator, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from app.rules.engine import (
    Button,
    Card,
    Chance,
    Face,
    Game,
    Info,
    Json,
    Option,
    Piece,
    Question,
    Setup,
    Sight,
    Step,
    ask,
    badge,
    best,
    board,
    box,
    confine,
    counter,
    fan,
    line,
    mark,
    pause,
    pile,
    row,
    say,
    spot,
    table,
)
from app.rules.skattomostro.boards import grid
from app.rules.skattomostro.deck import DECK, MONSTERS, alike, monsters
from app.rules.skattomostro.shared import all_alike, round_points, running_score

GRID = grid(4, 4)
LINES = GRID.lines(3)
LINES_THROUGH = {cell: [cells for cells in LINES if cell in cells] for cell in GRID.squares}
SIXES = monsters(values=[6])
SEEDS = 2
HAND_SIZE = 3
ROUNDS_TO_WIN = 2
END_TURN = Button("end_turn")

#: The face on show in each cell. A face-down cell is left out.
Showing = Mapping[str, Face]


class Round(Struct):
    won_by: str
    winners: list[int]


class State(Struct):
    #: Turns of this round, seeding included.
    turns: int = 0
    #: Who seeded each cell.
    seeders: dict[str, int] = {}
    #: The cells that have just won the round.
    winning: list[str] = []
    round: int = 1
    rounds: list[Round] = []


class ColpoGobbo(Game):
    info = Info(
        id="colpo-gobbo",
        name="Colpo Gobbo",
        deck=DECK,
        players=(2, 3, 4),
        age=8,
        minutes=(10, 20),
        categories=("favourites", "tactics", "board"),
    )
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State()
        self.deck = self.zone("deck")
        self.grid = self.zone("grid", backs=True)
        self.passed = self.zone("passed", Sight.OPEN)
        self.discards = self.zone("discards", Sight.OPEN)
        self.hands = self.zones("hand", Sight.OWNER)
        self.jollies = self.zones("jolly", Sight.OWNER)

    def set_up(self) -> None:
        self.fill(self.deck, MONSTERS)
        self.new_round()

    def new_round(self) -> None:
        self.shuffle(self.deck, *self.all_zones)
        self.rearrange(self.deck, sorted(self.deck, key=lambda card: card.face.id))
        sixes = self.chance.shuffled([card for card in self.deck if card.face in SIXES])
        for jolly, six in zip(self.jollies, sixes, strict=False):
            self.move(six, jolly)
        self.shuffle(self.deck)
        self.deal(self.deck, self.hands, SEEDS)
        for cell in GRID.squares:
            self.move(self.deck.top, self.grid, cell, face_up=True)

    def constrain(self, unseen: Sequence[Card], chance: Chance) -> None:
        confine([jolly.top for jolly in self.jollies], SIXES, unseen, chance)

    def step(self) -> Step:
        """One turn."""
        state = self.state
        seat, seeding_turns = self.to_play, SEEDS * self.players
        if state.turns < seeding_turns:
            yield from self.seed(seat)
        elif state.turns == seeding_turns:
            yield from self.pass_on(seat)
        else:
            yield from self.take_turn(seat)
        state.turns += 1
        if state.turns == seeding_turns:
            yield from self.close_grid()
        elif len(state.rounds) == state.round:
            yield from self.end_round()
        elif not self.passed and not any(self.hands):
            yield from self.count_jollies()
            yield from self.end_round()

    @property
    def to_play(self) -> int:
        return self.after(self.first, self.state.round - 1 + self.state.turns)

    def stack(self, cell: str) -> list[Card]:
        """From the bottom up."""
        return [card for card in self.grid if card.at == cell]

    def showing(self) -> dict[str, Face]:
        return {str(card.at): card.face for card in self.grid if card.shown}

    def seed(self, seat: int) -> Step:
        cells = self.showing()
        options = [
            Option((card, cell), (card, cell), then="choose_hiding_place")
            for card in self.hands[seat]
            for cell in cells
        ]
        card, cell = yield ask(seat, "hide_card", options)
        self.move_all(self.stack(cell), self.discards)
        self.move(card, self.grid, cell)
        self.state.seeders[cell] = seat
        self.log("hid_card", seat=seat)

    def close_grid(self) -> Step:
        yield pause(1, "grid_closes")
        for cell in self.showing():
            self.move_all(self.stack(cell), self.discards)
            self.move(self.deck.top, self.grid, cell)
        yield pause(1.5, "grid_closes")
        self.deal(self.deck, self.hands, HAND_SIZE)
        self.shuffle(self.deck, self.discards)

    def take_turn(self, seat: int) -> Step:
        """Place the card received, perhaps cover or flip, and pass a card on."""
        placed = None
        if self.passed:
            placed = yield from self.place_received(seat)
            if placed and self.makes_tris(seat, placed):
                return
        hand = self.hands[seat]
        prompt = "act_or_pass" if hand else "flip_or_end"
        choice = yield ask(seat, prompt, self.extras(seat, placed), auto=not hand)
        if choice is END_TURN:
            return
        card, cell = choice
        if cell is None:
            self.hand_over(seat, card)
            return
        if card is None:
            self.flip(cell)
            self.log("flipped", seat=seat)
        else:
            self.lay(card, cell)
            self.log("covered", seat=seat)
        if self.makes_tris(seat, cell):
            return
        if card:
            self.draw(self.deck, hand)
        if hand:
            yield from self.pass_on(seat)

    def place_received(self, seat: int) -> Generator[Question, Any, str | None]:
        card = self.passed.top
        if not (cells := cells_taking(card.face, self.showing())):
            yield pause(2, say("fits_nowhere", card=card))
            self.log("fits_nowhere", card=card)
            self.move(card, self.discards)
            return None
        cell: str = yield ask(seat, say("place_received", card=card), cells)
        self.lay(card, cell)
        self.log("placed", seat=seat)
        return cell

    def extras(self, seat: int, placed: str | None) -> list[Option | Button]:
        """A card and a cell is a cover, a cell alone a flip, and a card alone is passed on."""
        hand, showing = self.hands[seat], self.showing()
        pass_to = say("pass_to", seat=self.after(seat))
        options: list[Option | Button] = [] if hand else [END_TURN]
        for card in hand:
            covers = [cell for cell, face in showing.items() if alike(card.face, face)]
            options += [Option((card, cell), (card, cell), then="cover_or_pass") for cell in covers]
            options.append(Option((card, None), (card,), pass_to, confirm=True))
        return options + [
            Option((None, cell), (cell,), "flip", style="secondary", confirm=True)
            for cell in showing
            if cell != placed
        ]

    def lay(self, card: Card, cell: str) -> None:
        self.hide(self.stack(cell)[-1])
        self.move(card, self.grid, cell, face_up=True)

    def flip(self, cell: str) -> None:
        """Turn a whole stack upside down."""
        stack = self.stack(cell)
        for card in reversed(stack):
            self.move(card, self.grid, cell, face_up=card is stack[0])

    def pass_on(self, seat: int) -> Step:
        card = yield ask(seat, say("pass_card", seat=self.after(seat)), self.hands[seat])
        self.hand_over(seat, card)

    def hand_over(self, seat: int, card: Card) -> None:
        self.move(card, self.passed)
        self.log("passed_card", seat=seat)
        self.draw(self.deck, self.hands[seat])

    def makes_tris(self, seat: int, cell: str) -> bool:
        """Give the round to a seat if the cell that it has just changed is part of a tris."""
        if cells := tris_through(cell, self.showing()):
            self.state.winning = list(cells)
            self.state.rounds.append(Round("tris", [seat]))
            self.shout("made_tris", seat=seat)
        return bool(cells)

    def count_jollies(self) -> Step:
        yield pause(1.5, "hands_empty")
        self.show([jolly.top for jolly in self.jollies])
        showing = self.showing()
        families = [jolly.top.face.family for jolly in self.jollies]
        cells = [[at for at, face in showing.items() if face.family == one] for one in families]
        counts = [len(own) for own in cells]
        winners = best(counts)
        self.state.winning = [cell for seat in winners for cell in cells[seat]]
        self.state.rounds.append(Round("jolly", winners))
        for seat in self.seats:
            self.log("jolly_shows", seat=seat, family=families[seat], n=counts[seat])
        yield pause(3, "hands_empty")
        self.report([line("jolly_cells", counts)], "hands_empty")

    def end_round(self) -> Step:
        state = self.state
        self.show([jolly.top for jolly in self.jollies])
        yield pause(4, say("round_won", seats=state.rounds[-1].winners))
        if max(scores := self.scores()) == ROUNDS_TO_WIN:
            sheet = [
                line(say(f"by_{each.won_by}", n=n), round_points(self, each.winners))
                for n, each in enumerate(state.rounds, 1)
            ]
            self.finish("two_rounds", scores, sheet=sheet)
        self.state = State(round=state.round + 1, rounds=state.rounds)
        self.new_round()

    def scores(self) -> list[int]:
        return running_score(self, [round_points(self, won.winners) for won in self.state.rounds])

    def layout(self) -> Json:
        side = box(
            spot("status"),
            pile(self.deck, "deck"),
            pile(self.passed, "to_place", style="uncounted"),
            pile(self.discards, "discards", style="uncounted", browse=True),
            down=True,
            style="loot",
        )
        vault = board("vault", GRID.places(), cards=self.grid, cell=0.76)
        return table(
            centre=[box(vault, side)],
            seats=[
                [fan(hand), row(jolly, "jolly", style="jolly")]
                for hand, jolly in zip(self.hands, self.jollies, strict=True)
            ],
            seating="strip",
        )

    def pieces(self) -> Iterator[Piece]:
        state = self.state
        yield badge("round", "status", say("round_number", n=state.round))
        for seat, score in enumerate(self.scores()):
            won = f"{score}/{ROUNDS_TO_WIN}"
            yield counter(f"won{seat}", seat, won, "rounds_won", art="sym-orange")
        for cell, height in Counter(str(card.at) for card in self.grid).items():
            if height > 1:
                yield counter(f"height-{cell}", cell, f"×{height}", "cards", style="height")
        for cell, seat in state.seeders.items():
            label = say("hid_card", seat=seat)
            yield badge(f"seeder-{cell}", cell, label=label, owner=seat, style="seeder plain")
        for cell in state.winning:
            yield mark(cell, "winning")


def cells_taking(face: Face, showing: Showing) -> list[str]:
    """Where a received card can go: on a face-down cell, or on its colour or number."""
    return [cell for cell in GRID.squares if cell not in showing or alike(face, showing[cell])]


def tris_through(cell: str, showing: Showing) -> tuple[str, ...]:
    for cells in LINES_THROUGH[cell]:
        a, b, c = map(showing.get, cells)
        if a and b and c and all_alike(a, b, c):
            return cells
    return ()
