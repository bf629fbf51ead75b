"""Colpo Gobbo: cover and flip the stacks of a 4x4 grid, to show three alike in a line."""

from collections.abc import Generator, Iterator, Sequence
from typing import Any

from app.rules.engine import (
    Button,
    Card,
    Chance,
    Info,
    Json,
    Option,
    Piece,
    Question,
    Ratings,
    Step,
    TableOption,
    ask,
    best,
    confine,
    line,
    pause,
    say,
)
from app.rules.skattomostro.colpo_gobbo import table
from app.rules.skattomostro.colpo_gobbo.position import (
    GRID,
    ROUNDS_TO_WIN,
    ColpoGobboPosition,
    Round,
    State,
    cells_taking,
    tris_through,
)
from app.rules.skattomostro.deck import DECK, MONSTERS, alike, monsters
from app.rules.skattomostro.shared import round_points

SIXES = monsters(values=[6])
SEEDS = 2
HAND_SIZE = 3
END_TURN = Button("end_turn")


class ColpoGobbo(ColpoGobboPosition):
    info = Info(
        id="colpo-gobbo",
        name="Colpo Gobbo",
        deck=DECK,
        players=(2, 3, 4),
        age=8,
        minutes=(10, 20),
        categories=("favourites", "tactics", "board"),
        options=(TableOption("jollies_end_match", house_rule=True),),
        ratings=Ratings(complexity=2, concentration=3, strategy=3, luck=1),
        goal_art=("red-2 red-5 red-3", "blue-6", "sym-orange sym-orange"),
    )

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
        prompt = self.extras_prompt(seat, placed)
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

    def extras_prompt(self, seat: int, placed: str | None) -> str:
        hand, showing = self.hands[seat], self.showing()
        if not hand:
            return "flip_or_end"
        can_cover = any(alike(card.face, face) for card in hand for face in showing.values())
        if showing.keys() - {placed}:
            return "act_or_pass" if can_cover else "flip_or_pass"
        return "cover_or_pass_on" if can_cover else "only_pass"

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
        self.log("passed_to", seat=seat, rival=self.after(seat))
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
        sheet = [line("jolly_cells", counts)]
        if self.options["jollies_end_match"]:
            self.finish("jollies_decided", counts, unit="cards", sheet=sheet)
        self.report(sheet, "hands_empty")

    def end_round(self) -> Step:
        state = self.state
        self.show([jolly.top for jolly in self.jollies])
        winner, *level = state.rounds[-1].winners
        yield pause(4, "round_shared" if level else say("won_round", seat=winner))
        if max(scores := self.scores()) == ROUNDS_TO_WIN:
            sheet = [
                line(say(f"by_{each.won_by}", n=n), round_points(self, each.winners))
                for n, each in enumerate(state.rounds, 1)
            ]
            self.finish("two_rounds", scores, unit="rounds_won", sheet=sheet)
        self.state = State(round=state.round + 1, rounds=state.rounds)
        self.new_round()

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)
