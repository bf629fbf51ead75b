"""A turn of Sentiero Pazzo: a die, the card that it lands on, and then any upgrades."""

from collections.abc import Iterator
from typing import Any, NoReturn

from app.rules.engine import (
    Button,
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
from app.rules.skattomostro.deck import (
    ALBUMDEIRICORDI,
    BASE,
    CATTURAMOSTRI,
    DECK,
    DOPPIO,
    FAMILIES,
    FLASH,
    LADRODIRULLINI,
    MONSTER,
    MOSTRODISPETTO,
    PRENDITEMPO,
    SCATTOMOSSO,
    SELFIE,
    all_of,
    copies,
    monster,
    monsters,
)
from app.rules.skattomostro.dice import Dice, stroll
from app.rules.skattomostro.families import seat_families
from app.rules.skattomostro.sentiero_pazzo import table
from app.rules.skattomostro.sentiero_pazzo.path import MOST_ROUNDS, TOP, name
from app.rules.skattomostro.sentiero_pazzo.position import SentieroPazzoPosition, Walker

SURPRISES = [
    *all_of(BASE, PRENDITEMPO, MOSTRODISPETTO, LADRODIRULLINI, CATTURAMOSTRI, SCATTOMOSSO),
    *copies({DOPPIO: 3, FLASH: 2, SELFIE: 1}),
]
FAMILIES_ON_TRACK = 4
#: The log's line for each way that meeting a Monster can go.
PUSH_LINES = {"pushed_on": "met_smaller", "pushed_back": "met_bigger", "stays": "met_equal"}

UPGRADE = Button("upgrade", art=FLASH.id)
KEEP = Button("keep", style="quiet")
SKIP = Button("pass", style="quiet")
END_TURN = Button("end_turn", style="quiet")


class SentieroPazzo(SentieroPazzoPosition):
    info = Info(
        id="sentiero-pazzo",
        name="Sentiero Pazzo",
        deck=DECK,
        players=(2, 3, 4),
        age=7,
        minutes=(20, 30),
        categories=("favourites", "tactics", "young", "sport", "board"),
        options=(TableOption("short_track"),),
        ratings=Ratings(complexity=3, concentration=3, strategy=3, luck=1),
        goal_art=("pink-2 pink-3 pink-4", "fig-pink-1 fig-pink-6", "fig-pink-6 skatto-flash"),
        version=2,
        picks_colour=True,
    )

    def set_up(self) -> None:
        families = seat_families(self, self.chance.shuffled(FAMILIES))
        self.state.walkers = [Walker(Dice.of(families[seat], range(2, 7))) for seat in self.seats]
        unplayed = [] if self.options["short_track"] else families[-FAMILIES_ON_TRACK:]
        for face, end in ((ALBUMDEIRICORDI, 0), (FLASH, self.last)):
            self.fill(self.deck, [face])
            self.move(self.deck.top, self.track, name(end), face_up=True)
        self.fill(self.deck, [*monsters(unplayed), *SURPRISES])
        self.shuffle(self.deck)
        for square in self.path.squares[1:-1]:
            self.move(self.deck.top, self.track, square)

    def step(self) -> Step:
        """One turn."""
        state = self.state
        seat = self.after(self.first, state.turns)
        walker = state.walkers[seat]
        extra, state.extra = state.extra, False
        if walker.caged:
            self.log("misses_turn", seat=seat, card=CATTURAMOSTRI)
            yield pause(1.2, say("misses_turn", seat=seat))
            walker.caged = False
        else:
            yield from self.play(seat, extra)
        if not state.extra:
            state.turns += 1
            if state.turns == MOST_ROUNDS * self.players:
                self.end(say("out_of_rounds", n=MOST_ROUNDS))

    def play(self, seat: int, extra: bool) -> Step:
        dice = self.state.walkers[seat].dice
        options: list[Any] = [Option(die, (die.id,), die.id) for die in dice.open]
        self.state.choosing = seat
        prompt = "play_again_or_stop" if extra else self.prompt(seat)
        die = yield ask(seat, prompt, options + [END_TURN] * extra)
        self.state.choosing = None
        if die is END_TURN:
            return
        self.log("walked", seat=seat, n=die.value, card=die)
        self.cover(seat, die)
        yield from self.advance(seat, die.value, lands=True)
        yield from self.settle_upgrades(seat)

    def prompt(self, seat: int) -> str:
        """Near the finish, say what it takes to win."""
        walker = self.state.walkers[seat]
        if self.to_go(walker.square) > TOP:
            return "choose_die"
        return "aim_for_finish" if walker.value == TOP else "finish_too_small"

    def cover(self, seat: int, die: Face) -> None:
        walker = self.state.walkers[seat]
        walker.dice.cover(die)
        if walker.dice.renew():
            walker.owed += 1
            self.log("dice_reopened", seat=seat)

    def advance(self, seat: int, steps: int, *, lands: bool) -> Step:
        """Only a die's move `lands`: the push of a Monster turns no card, and obeys none."""
        walker = self.state.walkers[seat]
        route = self.route(seat, walker.square, steps)
        walker.square = route[-1]
        yield stroll(self, f"pawn{seat}", [name(square) for square in route])
        if walker.square != self.goal:
            if lands:
                yield from self.land(seat)
        elif len(route) < steps:
            yield from self.overshoot(seat)
        elif walker.value == TOP:
            self.end(say("won_the_race", seat=seat), winner=seat)
        else:
            self.shout("too_small", seat=seat)
            walker.must_upgrade = walker.value == TOP - 1
            yield from self.restart(seat)

    def overshoot(self, seat: int) -> Step:
        self.shout("overshot", seat=seat)
        yield from self.leap(seat) if self.free_thieves() else self.restart(seat)

    def restart(self, seat: int) -> Step:
        walker = self.state.walkers[seat]
        yield pause(1)
        walker.square = self.start
        walker.owed += 1
        self.log("restarted", seat=seat, card=ALBUMDEIRICORDI)
        yield pause(0.7)

    def leap(self, seat: int) -> Step:
        options = [Option(square, (name(square),)) for square in self.free_thieves()]
        self.state.walkers[seat].square = yield ask(seat, "choose_thief", options, auto=True)
        self.log("leapt", seat=seat, card=LADRODIRULLINI)
        yield pause(0.8)

    def land(self, seat: int) -> Step:
        walker = self.state.walkers[seat]
        card = self.card_on(walker.square)
        self.show(card)
        face = card.face
        if face.kind == MONSTER:
            yield from self.meet(seat, face)
            return
        self.log("landed", seat=seat, card=face)
        yield pause(0.9, face.id)
        if face is PRENDITEMPO and walker.dice.covered:
            covered = [die for die in walker.dice.faces if die in walker.dice.covered]
            options = [Option(die, (die.id,), die.id) for die in covered]
            die = yield ask(seat, "choose_reopen", options, auto=True)
            walker.dice.reopen(die)
            self.log("reopened", seat=seat, card=die)
        elif face is CATTURAMOSTRI:
            walker.caged = True
            self.shout("caged", seat=seat)
        elif face is MOSTRODISPETTO:
            yield from self.tease(seat)
        elif face is SCATTOMOSSO or face is FLASH:
            self.grow(seat, 1 if face is FLASH else -1)
        elif face is LADRODIRULLINI and self.free_thieves():
            yield from self.leap(seat)
        elif face is DOPPIO:
            self.state.extra = True
            self.log("won_extra_turn", seat=seat)
        elif face is SELFIE:
            self.reverse()
            yield pause(1.5)

    def meet(self, seat: int, face: Face) -> Step:
        """A Monster pushes the pawn on, or back, by the difference between their numbers."""
        mine = self.state.walkers[seat].value
        push = mine - face.value
        key = "pushed_on" if push > 0 else "pushed_back" if push else "stays"
        arguments = {"mine": mine, "theirs": face.value, "n": abs(push)}
        self.log(PUSH_LINES[key], seat=seat, card=face, **arguments)
        yield pause(1.4, say(key, **arguments))
        if push:
            yield from self.advance(seat, push, lands=False)

    def tease(self, seat: int) -> Step:
        """Cover or reopen one die of a rival, or let them be."""
        rivals = self.others(seat)
        alone = len(rivals) == 1
        rival = rivals[0] if alone else (yield ask(seat, "choose_victim", [*rivals, SKIP]))
        if rival is SKIP:
            return
        dice = self.state.walkers[rival].dice
        options: list[Any] = [
            Option(die, label=say("reopen_die", n=die.value), art="back")
            if die in dice.covered
            else Option(die, label=say("cover_die", n=die.value), art=die.id)
            for die in dice.faces
        ]
        die = yield ask(seat, say("tease", rival=rival), [*options, SKIP])
        if die in dice.covered:
            dice.reopen(die)
            self.shout("reopened_theirs", seat=seat, rival=rival, card=die)
        elif die is not SKIP:
            self.shout("covered_theirs", seat=seat, rival=rival, card=die)
            self.cover(rival, die)

    def reverse(self) -> None:
        """The ends change places, and whoever is on the start travels with it."""
        start, goal = self.start, self.goal
        for card, end in ((self.card_on(start), goal), (self.card_on(goal), start)):
            self.move(card, self.track, name(end), face_up=True)
        for walker in self.state.walkers:
            if walker.square == start:
                walker.square = goal
        self.state.direction *= -1
        self.shout("turned_round", card=SELFIE)

    def grow(self, seat: int, by: int) -> None:
        """Exchange the pawn with the die one higher or lower, if there is one."""
        walker = self.state.walkers[seat]
        if 1 <= walker.value + by <= TOP:
            family = walker.dice.family
            new = monster(family, walker.value + by)
            walker.dice.exchange(new, monster(family, walker.value))
            walker.value = new.value
            self.shout("grew" if by > 0 else "shrank", seat=seat, n=new.value, card=new)

    def settle_upgrades(self, seat: int) -> Step:
        walker = self.state.walkers[seat]
        while walker.owed and walker.value < TOP:
            prompt = say("offer_upgrade", n=walker.value + 1)
            if walker.must_upgrade or (yield ask(seat, prompt, [UPGRADE, KEEP])) is UPGRADE:
                self.grow(seat, 1)
            walker.owed -= 1
        walker.owed, walker.must_upgrade = 0, False

    def end(self, reason: Text, winner: int | None = None) -> NoReturn:
        values = [walker.value for walker in self.state.walkers]
        to_go = [self.to_go(walker.square) for walker in self.state.walkers]
        self.finish(
            reason,
            values,
            unit="pawn_number",
            standing=[(values[seat], -to_go[seat]) for seat in self.seats],
            winners=None if winner is None else [winner],
            sheet=[line("pawn_reached", values), line("squares_to_go", to_go)],
        )

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)
