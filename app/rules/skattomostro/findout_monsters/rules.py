"""FindOut Monsters: search a maze for five black Monsters, to name the sixth in the prison."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from app.rules.engine import (
    Button,
    Card,
    Chance,
    Face,
    Info,
    Json,
    Option,
    Piece,
    Ratings,
    Step,
    ask,
    confine,
    line,
    only,
    pause,
    say,
    together,
)
from app.rules.skattomostro.deck import BASE, DECK, DOPPIO, FAMILIES, FLASH, monsters
from app.rules.skattomostro.dice import Dice, PawnMove, stroll
from app.rules.skattomostro.families import seat_families
from app.rules.skattomostro.findout_monsters import table
from app.rules.skattomostro.findout_monsters.position import (
    DENS,
    ENTRANCES,
    FREE_FAMILIES,
    GUARDIANS,
    JAILER,
    MAZE,
    MOST_ROUNDS,
    OUTSIDE,
    PRISON,
    SUSPECTS,
    FindOutMonstersPosition,
    Power,
)

CLOSE = Button("close_game")
END_TURN = Button("end_turn")


@cache
def moves_from(square: str, die: Face) -> tuple[Option, ...]:
    """From outside, the entrance is the first step."""
    if square == OUTSIDE:
        routes = [(way, *on) for way in ENTRANCES for on in MAZE.walks(way, die.value - 1)]
    else:
        routes = list(MAZE.reach(square, die.value).values())
    style = f"by-{die.value}"
    return tuple(Option(PawnMove(die, route), route[-1:], die.id, style=style) for route in routes)


class FindOutMonsters(FindOutMonstersPosition):
    info = Info(
        id="findout-monsters",
        name="FindOut Monsters",
        deck=DECK,
        players=(2, 3, 4),
        age=8,
        minutes=(15, 30),
        categories=("favourites", "classics", "board"),
        ratings=Ratings(complexity=2, concentration=2, strategy=3, luck=2),
        goal_art=("black-1 back black-3", "yellow-2 yellow-6", "sym-black"),
        version=2,
        picks_colour=True,
        reserved_colours=(FAMILIES.index("yellow"), FAMILIES.index("black")),
    )

    def set_up(self) -> None:
        families = seat_families(self, FREE_FAMILIES)
        self.state.places = [OUTSIDE] * self.players
        self.state.dice = [Dice.of(families[seat], range(1, 6)) for seat in self.seats]
        for powers in self.powers:
            self.fill(powers, [BASE, DOPPIO, FLASH])
        self.fill(self.deck, SUSPECTS)
        self.shuffle(self.deck)
        self.move(self.deck.top, self.maze, PRISON)
        self.fill(self.deck, [JAILER])
        self.move(self.deck.top, self.maze, PRISON, face_up=True)
        self.fill(self.deck, [*GUARDIANS, *monsters(families[-2:])])
        self.shuffle(self.deck)
        for den in DENS:
            self.move(self.deck.top, self.maze, den)

    def constrain(self, unseen: Sequence[Card], chance: Chance) -> None:
        black = (PRISON, *self.state.stayed_down)
        confine([card for card in self.maze if card.at in black], SUSPECTS, unseen, chance)

    def step(self) -> Step:
        """One turn: a move, with perhaps one power before or after it."""
        state = self.state
        seat = self.after(self.first, state.turns)
        moved = used_power = False
        while True:
            options: list[Any] = [] if moved else self.moves(seat)
            options += [] if used_power else self.usable_powers(seat)
            options += [CLOSE] if self.can_close(seat) else []
            options += [END_TURN] if moved or state.extra else []
            prompt = self.prompt(seat, moved)
            choice = yield ask(seat, prompt, options, auto=moved and not state.looking)
            self.stop_looking()
            if choice is END_TURN:
                break
            if choice is CLOSE:
                yield from self.guess(closer=seat)
            elif isinstance(choice, Power):
                used_power = True
                self.use(seat, choice)
            else:
                moved = True
                guardians = len(self.guardians_found())
                yield from self.go(seat, choice)
                if len(self.guardians_found()) > guardians and not state.extra:
                    self.shout("extra_turn", seat=seat)
                    state.extra = True
                    return
        state.extra = False
        state.turns += 1
        if state.turns == MOST_ROUNDS * self.players:
            yield from self.guess(closer=None)

    def prompt(self, seat: int, moved: bool) -> str:
        if self.state.looking:
            return "remember" if moved else "remember_and_move"
        if self.can_close(seat):
            return "close_or_not"
        if moved:
            return "power_or_end"
        return "choose_entrance" if self.state.places[seat] == OUTSIDE else "choose_den"

    def moves(self, seat: int) -> list[Option]:
        """No square can be reached with two different dice, so a tap on it picks the die."""
        here = self.state.places[seat]
        return [move for die in self.state.dice[seat].open for move in moves_from(here, die)]

    def go(self, seat: int, move: PawnMove) -> Step:
        state = self.state
        state.dice[seat].cover(move.die)
        state.dice[seat].renew()
        square = state.places[seat] = move.route[-1]
        self.log("walked", seat=seat, n=move.die.value, card=move.die)
        arrival = stroll(self, f"pawn{seat}", move.route)
        if self.card_on(square).face_up:
            return
        yield arrival
        card = self.card_on(square)
        if card.face in SUSPECTS:
            # A den that stays down tells everyone that it is black.
            self.disclose()
            if square not in state.stayed_down:
                state.stayed_down.append(square)
            self.look(seat, square)
            # No shout, which could cover the card that is to be remembered.
            self.log("found_black", seat=seat)
        else:
            self.show(card)
            self.log("found_guardian" if card.face in GUARDIANS else "found", seat=seat, card=card)

    def usable_powers(self, seat: int) -> list[Option]:
        options = []
        for card in self.powers[seat]:
            if card.face is BASE:
                options += [Option(Power(card), (card,))] if self.state.dice[seat].covered else []
                continue
            if card.face is DOPPIO:
                then, dens = "choose_guardian", self.guardians_found()
            else:
                then, dens = "choose_peek", self.closed_dens()
            options += [Option(Power(card, den), (card, den), then=then) for den in dens]
        return options

    def use(self, seat: int, power: Power) -> None:
        face = power.card.face
        self.move(power.card, self.spent)
        if face is BASE:
            self.state.dice[seat].reopen(*self.state.dice[seat].faces)
            self.shout("used_base", seat=seat, card=face)
        elif face is DOPPIO:
            self.hide(self.card_on(power.den))
            self.shout("used_doppio", seat=seat, card=face)
        else:
            self.look(seat, power.den)
            self.log("used_flash", seat=seat, card=face)

    def look(self, seat: int, den: str) -> None:
        self.state.looking = den
        self.show(self.card_on(den), only(seat))

    def stop_looking(self) -> None:
        if self.state.looking:
            self.hide(self.card_on(self.state.looking))
            self.state.looking = None

    def guess(self, closer: int | None) -> Step:
        """Everyone names the prisoner in secret. The closer wins a tie."""
        if closer is None:
            self.shout("out_of_rounds")
        else:
            self.shout("closed", seat=closer)
        self.state.guesses = []
        options = [Option(face, (face.id,), "confirm", confirm=True) for face in SUSPECTS]
        picks = yield together(dict.fromkeys(self.seats, "guess"), lambda _: options)
        guesses = self.state.guesses = [picks[seat] for seat in self.seats]
        self.move(self.card_on(PRISON), self.spent)
        yield pause(2.5, "opening")
        prisoner = self.card_on(PRISON)
        self.show(prisoner)
        self.shout("prisoner_is", card=prisoner)
        yield pause(2)
        right = [seat for seat in self.seats if guesses[seat] is prisoner.face]
        winners, reason = right, "guessed_right" if right else "nobody_right"
        if closer is not None and closer in right and len(right) > 1:
            winners, reason = [closer], "closer_wins"
        sheet = [line("guessed", [face.value for face in guesses], "sym-black")]
        if closer is not None:
            sheet.append(
                line("closed_the_game", ["✓" if s == closer else None for s in self.seats])
            )
        self.finish(
            say(reason, card=prisoner),
            [int(seat in right) for seat in self.seats],
            unit="right_guesses",
            winners=winners,
            sheet=sheet,
        )

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)
