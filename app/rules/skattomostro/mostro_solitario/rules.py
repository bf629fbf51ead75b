"""Move cards between the piles, draw one and place it, until the centre is built."""

from collections import Counter
from collections.abc import Iterator
from typing import NoReturn

from app.rules.engine import (
    Button,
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
from app.rules.skattomostro.deck import DECK, MONSTERS
from app.rules.skattomostro.mostro_solitario import piles, table
from app.rules.skattomostro.mostro_solitario.piles import CENTRE, POSITIONS, Move
from app.rules.skattomostro.mostro_solitario.position import MOST_MOVES, MostroSolitarioPosition

FINISH = Button("finish", style="quiet")


class MostroSolitario(MostroSolitarioPosition):
    info = Info(
        id="mostro-solitario",
        name="Mostro Solitario",
        deck=DECK,
        players=(1,),
        age=8,
        minutes=(10, 15),
        categories=("solitaire",),
        options=(TableOption("mixed_piles_only", house_rule=True),),
        ratings=Ratings(complexity=2, concentration=2, strategy=2, luck=2),
        goal_art=("green-1 green-2 green-3", "red-3 blue-4 pink-5", "yellow-1 yellow-2"),
    )

    def set_up(self) -> None:
        self.fill(self.deck, MONSTERS)
        self.shuffle(self.deck)

    def step(self) -> Step:
        """One move between piles, or one card drawn and placed."""
        moves = self.move_options() if self.state.moves_since_draw < MOST_MOVES else []
        if self.deck:
            choice = yield ask(0, "draw_or_move" if moves else "draw", [self.deck, *moves])
        elif moves:
            choice = yield ask(0, "move_or_finish", [FINISH, *moves])
        else:
            choice = FINISH
        if choice is FINISH:
            self.end("deck_ran_out")
        if choice is self.deck:
            yield from self.draw_and_place()
        else:
            self.shift(choice)
        if piles.is_won(self.tableau):
            self.end("both_built" if piles.owes_family_row(self.tableau) else "centre_built")

    def move_options(self) -> list[Option]:
        """Tap one pile and then another. If several blocks would fit, a button picks one."""
        moves = self.moves()
        ways = Counter((source, target) for source, _, target in moves)
        return [
            Option(
                (source, size, target),
                (table.PLACES[source], table.PLACES[target]),
                {"key": "block", "n": size, "card": (face := self.piles[source][-size].face.id)},
                art=face,
                style="secondary",
                confirm=ways[source, target] > 1,
                then="tap_where_and_count" if ways[source, target] > 1 else "tap_where",
            )
            for source, size, target in moves
        ]

    def shift(self, move: Move) -> None:
        source, size, target = move
        self.state.moves_since_draw += 1
        self.log("moved", card=self.piles[source][-size], n=size, to_pile=POSITIONS[target])
        self.move_all(self.piles[source][-size:], self.piles[target])
        self.cheer(target)

    def draw_and_place(self) -> Step:
        state = self.state
        state.moves_since_draw = 0
        [card] = self.draw(self.deck, self.drawn)
        targets = [i for i, faces in enumerate(piles.takes(self.tableau)) if card.face in faces]
        # The centre does not count here, so that its family stays the player's choice.
        needs_diagonal = targets in ([], [CENTRE]) and state.open_positions < len(POSITIONS)
        if needs_diagonal:
            targets.append(state.open_positions)
        if not targets:
            yield pause(2.5, say("fits_nowhere", card=card))
            self.end("no_room")
        options = [Option(index, (table.PLACES[index],), POSITIONS[index]) for index in targets]
        prompt = "open_corner" if needs_diagonal and len(targets) == 1 else "place_drawn"
        target = yield ask(0, say(prompt, card=card), options)
        self.move(card, self.piles[target])
        self.log("placed", card=card, to_pile=POSITIONS[target])
        if target == state.open_positions:
            if not piles.owes_family_row(self.tableau):
                self.shout("row_owed")
            state.open_positions += 1
        self.cheer(target)

    def cheer(self, target: int) -> None:
        pile = tuple(self.piles[target].faces)
        if piles.is_family_row(pile) and len(pile) == piles.FAMILY_SIZE:
            self.shout("family_complete", family=pile[0].family)

    def end(self, reason: str) -> NoReturn:
        """The score counts the cards that lie where the goal wants them."""
        tableau = self.tableau
        built = {"in_centre": len(tableau[CENTRE])}
        if piles.owes_family_row(tableau):
            built["in_family_row"] = piles.longest_family_row(tableau)
        self.finish(
            reason,
            [sum(built.values())],
            unit="cards",
            winners=[0] if piles.is_won(tableau) else [],
            sheet=[line(label, [count]) for label, count in built.items()],
        )

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)
