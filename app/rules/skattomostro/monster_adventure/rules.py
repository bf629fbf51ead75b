"""A turn of Monster Adventure: a pawn moves, its square acts, and then the thieves move."""

from collections.abc import Iterator
from typing import Any, NoReturn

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
from app.rules.skattomostro.deck import (
    BASE,
    DECK,
    DOPPIO,
    FAMILIES,
    LADRODIRULLINI,
    PRENDITEMPO,
    SELFIE,
)
from app.rules.skattomostro.dice import PawnMove, stroll
from app.rules.skattomostro.monster_adventure import table
from app.rules.skattomostro.monster_adventure.forest import (
    ALBUM,
    BOMB,
    CLOCK,
    FOREST,
    HOMING_VALUE,
    START,
    TRAP,
    YELLOWS,
    thief_routes,
)
from app.rules.skattomostro.monster_adventure.position import Expedition

SKIP = Button("pass", style="quiet")
STAY = Button("stay", style="quiet")
EXPLODE = Button("explode", art=f"fig-{BOMB.id}")


class MonsterAdventure(Expedition):
    info = Info(
        id="monster-adventure",
        name="Monster Adventure",
        deck=DECK,
        players=(2, 3, 4),
        age=8,
        minutes=(60, 60),
        categories=("favourites", "tactics", "cooperative", "board"),
        options=(TableOption("den_without_exact_count", house_rule=True),),
        version=2,
        ratings=Ratings(complexity=3, concentration=3, strategy=3, luck=1),
        goal_art=("yellow-3 skatto-doppio", "scattomosso", "ladrodirullini mostrodispetto"),
        picks_colour=True,
        reserved_colours=(FAMILIES.index("yellow"),),
    )

    def step(self) -> Step:
        """One turn. Caught and trapped players are skipped, and no thief moves for them."""
        state = self.state
        seat = state.player
        explorer = state.explorers[seat]
        if explorer.free:
            state.prowling = list(range(len(state.thieves)))
            if explorer.dice.open == [PRENDITEMPO]:
                self.take_time(seat)
            while (move := (yield ask(seat, "choose_die", self.moves(seat)))) is PRENDITEMPO:
                self.take_time(seat)
            explorer.dice.cover(move.die)
            explorer.square = move.route[-1]
            jumped = len(move.route) < move.die.value
            self.log("went_home" if jumped else "took_steps", seat=seat, n=len(move.route))
            # The wait comes after the square's questions, so that they can take the move back.
            arrival = stroll(self, f"pawn{seat}", move.route)
            yield from self.land(seat, explorer.square)
            yield arrival
            self.check_team()
            if explorer.dice.renew():
                self.log("dice_used_up", seat=seat)
                yield from self.tick()
            while state.prowling:
                yield from self.move_thief(seat, state.prowling.pop(0), move.die.value)
        state.player = self.after(seat)

    # The pawn

    def moves(self, seat: int) -> list[Option]:
        explorer = self.state.explorers[seat]
        dice, here = explorer.dice, str(explorer.square)
        options = []
        for die in dice.open:
            if die is PRENDITEMPO:
                options += [Option(die, (dice.id_of(die),), die.id)] if dice.covered else []
                continue
            routes = FOREST.reach(here, die.value)
            if die.value == HOMING_VALUE and here != explorer.house:
                routes.setdefault(explorer.house, (explorer.house,))
            options += [
                Option(PawnMove(die, route), (die.id, end), die.id, then="choose_square")
                for end, route in routes.items()
            ]
        return options

    def take_time(self, seat: int) -> None:
        dice = self.state.explorers[seat].dice
        dice.reopen(*dice.faces)
        dice.cover(PRENDITEMPO)
        self.log("took_time", seat=seat, card=PRENDITEMPO)

    def land(self, seat: int, square: str) -> Step:
        state, carried = self.state, self.carried[seat]
        for thief, at in enumerate(state.thieves):
            if at == square and self.loot[thief]:
                self.move_all(self.loot[thief], carried)
                self.shout("took_back", seat=seat)
        card = self.card_on(square)
        if self.is_covered(card) or card.face in YELLOWS:
            yield from self.photograph(seat, square)
        elif card.face is SELFIE:
            yield from self.peek(seat)
        elif card.face is TRAP:
            state.explorers[seat].trapped = True
            self.shout("trapped", seat=seat, card=TRAP)
        elif card.face is START and carried:
            self.shout("brought_in", seat=seat, n=len(carried))
            self.move_all(carried, self.delivered)
        elif card.face is ALBUM and carried:
            thieves = [Option(thief, (f"thief{thief}",)) for thief in range(len(state.thieves))]
            thief = yield ask(seat, "choose_thief", thieves, auto=True)
            self.move_all(carried, self.loot[thief])
            self.shout("handed_over", seat=seat, card=ALBUM)
        elif card.face is BOMB and self.delivered:
            yield from self.explode(seat, square)
        for owner, explorer in enumerate(state.explorers):
            if explorer.house == square:
                yield from self.reload(seat) if owner == seat else self.rescue(owner)

    def photograph(self, seat: int, square: str) -> Step:
        """A Doppio turns a card up and captures it. A base does one or the other."""
        film, card = self.film[seat], self.card_on(square)
        covered = self.is_covered(card)
        options: list[Any] = [
            Option(roll, label=kind.id, art=f"fig-{kind.id}")
            for kind in (BASE, DOPPIO)
            if (roll := film.find(kind))
        ]
        prompt = "offer_photo" if covered else "offer_capture"
        roll = yield ask(seat, prompt, [*options, SKIP], auto=True)
        if roll is SKIP:
            return
        self.turn_up(card)
        if card.face in YELLOWS and (roll.face is DOPPIO or not covered):
            if covered:
                yield pause(1)
            self.move(card, self.carried[seat])
            self.move(roll, self.forest, square, face_up=True)
            self.shout("captured", seat=seat, card=card)
            return
        self.move(roll, self.supply)
        if card.face in YELLOWS:
            self.shout("spotted", seat=seat, card=card)
        else:
            self.log("photographed", seat=seat, card=card)

    def peek(self, seat: int) -> Step:
        if unseen := [str(card.at) for card in self.forest if not card.face_up]:
            square = yield ask(seat, "choose_peek", unseen)
            self.show(self.card_on(square))
            self.state.peeked.append(square)
            self.log("peeked", card=self.card_on(square))

    def reload(self, seat: int) -> Step:
        for kind in (DOPPIO, BASE):
            counts = range(self.supply.faces.count(kind) + 1)
            options = [Option(n, label=say("number", n=n), style="chip") for n in counts]
            count = yield ask(seat, say("take_film", card=kind), options, auto=True)
            if count:
                self.take_film(seat, kind, count)
                self.log("took_film", seat=seat, n=count, card=kind)

    def rescue(self, seat: int) -> Step:
        explorer = self.state.explorers[seat]
        if explorer.free:
            return
        self.shout("rescued", seat=seat)
        explorer.trapped = False
        if explorer.square is None:
            explorer.square = explorer.house
            if not self.mission_done():
                squares = [explorer.house, self.state.start]
                explorer.square = yield ask(seat, "choose_return", squares)

    def explode(self, seat: int, square: str) -> Step:
        """The bomb costs a delivered yellow. It wins back a tick, and sends the thieves away."""
        if (yield ask(seat, "offer_bomb", [EXPLODE, SKIP])) is SKIP:
            return
        state = self.state
        self.move(self.card_on(square), self.spent)
        self.move(self.delivered.top, self.forest, square, face_up=True)
        state.ticks = max(0, state.ticks - 1)
        self.shout("exploded", seat=seat, card=BOMB)
        for thief in range(len(state.thieves)):
            state.active = thief
            refuges, here = self.refuges(thief), state.thieves[thief]
            free = [square for square in refuges if square not in state.thieves]
            to = yield ask(seat, "banish_thief", [*free, STAY])
            if to is not STAY:
                state.thieves[thief] = to
            if to is not STAY or (here in refuges and here not in state.thieves[:thief]):
                state.prowling.remove(thief)
                self.log("thief_rests")
        state.active = None

    # The thieves and their clock

    def move_thief(self, seat: int, thief: int, die: int) -> Step:
        state = self.state
        pawns = [explorer.square for explorer in state.explorers if explorer.square]
        steps = self.pace_of(thief, die)
        here, laden = state.thieves[thief], bool(self.loot[thief])
        routes = self.routes_home(here, steps) if laden else thief_routes(here, steps, pawns)
        state.active = thief
        moving = say("thief_flees" if laden else "thief_hunts", n=steps)
        if len(routes) == 1:
            yield pause(0.9, moving)
        end = yield ask(seat, say("steer_thief", n=steps), list(routes), auto=True)
        state.thieves[thief] = end
        self.log("thief_fled" if laden else "thief_hunted", n=len(routes[end]))
        yield stroll(self, f"thief{thief}", routes[end], moving)
        state.active = None
        yield from self.thief_lands(thief, end)

    def thief_lands(self, thief: int, square: str) -> Step:
        state, card = self.state, self.card_on(square)
        if self.is_covered(card):
            self.turn_up(card)
            self.log("thief_turned", card=card)
        if card.face is DOPPIO:
            self.shout("time_stolen", card=PRENDITEMPO)
            for explorer in state.explorers:
                if PRENDITEMPO not in explorer.dice.covered:
                    explorer.dice.cover(PRENDITEMPO)
                    if explorer.dice.renew():
                        yield from self.tick()
        for seat, explorer in enumerate(state.explorers):
            if explorer.square == square != explorer.house:
                explorer.square, explorer.trapped = None, False
                robbed = "robbed" if self.carried[seat] else "caught"
                self.shout(robbed, seat=seat, card=LADRODIRULLINI)
                self.move_all(self.carried[seat], self.loot[thief])
                yield pause(1.2)
                yield from self.tick()
        if square == state.den and self.loot[thief]:
            self.end("thief_got_home")
        self.check_team()

    def tick(self) -> Step:
        state = self.state
        state.ticks += 1
        self.log("ticked")
        yield pause(1, "ticked")
        if state.ticks < state.clock:
            return
        if state.clock == 1:
            self.end("out_of_time")
        leaving = CLOCK[-state.clock]
        state.clock, state.ticks = state.clock - 1, 0
        if leaving is LADRODIRULLINI:
            state.thieves.append(state.den)
        self.shout("new_thief" if leaving is LADRODIRULLINI else "last_card", card=leaving)
        yield pause(1.2)

    # The end

    def check_team(self) -> None:
        if self.mission_done():
            self.end("all_safe")
        if not any(explorer.free for explorer in self.state.explorers):
            self.end("nobody_free")

    def end(self, reason: str) -> NoReturn:
        self.finish(
            reason,
            [len(self.delivered)] * self.players,
            unit="safe",
            winners=self.seats if self.mission_done() else [],
            sheet=[
                line("still_free", ["✓" if each.free else "✗" for each in self.state.explorers]),
                line("still_carried", [len(carried) for carried in self.carried], "sym-yellow"),
            ],
        )

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)
