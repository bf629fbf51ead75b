"""Hero: a race over a crumbling bridge, for the most guesses at where the Mostrodispetto hides."""

from collections.abc import Iterator
from typing import NoReturn

from app.rules.engine import Card, Info, Json, Piece, Ratings, Step, ask, line, pause, say
from app.rules.skattomostro.deck import (
    BASE,
    DECK,
    DOPPIO,
    FAMILIES,
    FLASH,
    MOSTRODISPETTO,
    PRENDITEMPO,
    ZOOM,
    all_of,
    monsters,
)
from app.rules.skattomostro.families import seat_families
from app.rules.skattomostro.hero import table
from app.rules.skattomostro.hero.position import (
    DECOYS,
    FAR_BANK,
    SELFIES,
    SQUARES,
    HeroPosition,
    Racer,
    plank,
)
from app.rules.skattomostro.shared import rebuild

CLAIMS_FOR_FALLING, CLAIMS_FOR_FINISHING = 1, 2


class Hero(HeroPosition):
    info = Info(
        id="hero",
        name="Hero",
        deck=DECK,
        players=(2, 3, 4),
        age=7,
        minutes=(10, 15),
        categories=("favourites", "luck", "young", "sport", "board"),
        ratings=Ratings(complexity=1, concentration=1, strategy=1, luck=3),
        goal_art=("fig-pink-6 pink-3", "back back", "mostrodispetto"),
        version=2,
        picks_colour=True,
    )

    def set_up(self) -> None:
        """The cards of the bridge are never turned and do nothing, so it is only squares."""
        families = seat_families(self, self.chance.shuffled(FAMILIES))
        self.state.racers = [Racer(family) for family in families[: self.players]]
        self.fill(self.die, [*monsters(values=(1, 2, 3)), *all_of(PRENDITEMPO)])
        self.fill(self.collapse, all_of(BASE, DOPPIO, ZOOM))
        self.fill(self.spare_flashes, all_of(FLASH))
        self.fill(self.targets, [MOSTRODISPETTO, *monsters(FAMILIES[: DECOYS[self.players]], [4])])
        for slot, card in enumerate(list(self.targets)):
            self.move(card, self.targets, at=slot)
        for zone in (self.die, self.collapse, self.targets):
            self.shuffle(zone)
        self.state.claims = [None] * len(self.targets)
        for seat, racer in enumerate(self.state.racers):
            self.log("runs_with", seat=seat, card=f"{racer.family}-6", family=racer.family)

    def step(self) -> Step:
        """One turn: a die card, and then a collapse card once the bridge has begun to go."""
        state = self.state
        seat, racers = state.to_play, state.racers
        racer = racers[seat]
        if racer.halted:
            self.log("loses_turn", seat=seat)
            yield pause(1.6, say("loses_turn", seat=seat))
            racer.halted, racer.crosses_free = False, True
        else:
            yield from self.roll(seat)
        if self.is_collapsing():
            yield from self.crumble()
        state.to_play = next(s for s in self.around(self.after(seat)) if not racers[s].done)

    def roll(self, seat: int) -> Step:
        if not self.die:
            rebuild(self, self.die, self.rolled)
        yield ask(seat, "turn_die", [self.die])
        [card] = self.draw(self.die, self.rolled)
        if card.face is PRENDITEMPO:
            got = self.draw(self.spare_flashes, self.flashes[seat])
            told = "gets_flash" if got else "no_flash_left"
            self.log(told, seat=seat, card=card)
            yield pause(1.4, say(told, seat=seat))
            return
        doubled = card.face.family == self.state.racers[seat].family
        steps = card.face.value * (2 if doubled else 1)
        if doubled:
            self.shout("doubled", seat=seat, card=card, n=steps)
        else:
            self.log("advances", seat=seat, card=card, n=steps)
        yield pause(0.7, say("steps", n=steps))
        yield from self.advance(seat, steps)

    def advance(self, seat: int, steps: int) -> Step:
        """Neither a hole nor a square with a pawn on it counts as a step."""
        state = self.state
        racer = state.racers[seat]
        taken = [other.square for other in state.racers if other.square != FAR_BANK]
        route = []
        for square in range(racer.square + 1, FAR_BANK + 1):
            if square in state.gone:
                if not self.pay_for_hole(seat):
                    break
            elif square not in taken:
                route.append(plank(square))
                racer.square = square
                if len(route) == steps:
                    break
        if route:
            self.walk(f"pawn{seat}", route)
        yield pause(0.6 + 0.25 * len(route), say("steps", n=steps))
        if racer.square == FAR_BANK:
            self.shout("finished", seat=seat)
            if state.hero is None:
                state.hero = seat
            yield from self.leave_bridge(seat, CLAIMS_FOR_FINISHING)

    def pay_for_hole(self, seat: int) -> bool:
        racer = self.state.racers[seat]
        if racer.crosses_free:
            racer.crosses_free = False
            self.log("crossed_free", seat=seat)
        elif self.draw(self.flashes[seat], self.spare_flashes):
            self.shout("crossed_with_flash", seat=seat, card=FLASH)
        else:
            racer.halted = True
            self.shout("halted", seat=seat)
        return not racer.halted

    def crumble(self) -> Step:
        state = self.state
        if not self.collapsed:
            self.shout("bridge_going")
        [card] = self.draw(self.collapse, self.collapsed)
        left = [s for s in (SELFIES if card.face is ZOOM else SQUARES) if s not in state.gone]
        doomed = left[: 2 if card.face is DOPPIO else 1]
        told = "squares_fall" if doomed else "nothing_falls"
        self.log(told, card=card, n=len(doomed), squares=doomed)
        for square in doomed:
            yield pause(0.7, say("squares_shake", n=len(doomed), squares=doomed))
            state.gone.append(square)
            for seat, racer in enumerate(state.racers):
                if racer.square == square:
                    self.shout("fell", seat=seat)
                    yield pause(1.4, say("fell", seat=seat))
                    yield from self.leave_bridge(seat, CLAIMS_FOR_FALLING)

    def leave_bridge(self, seat: int, claims: int) -> Step:
        state = self.state
        is_last = sum(not racer.done for racer in state.racers) == 1
        if is_last and state.hero is None:
            state.hero = seat
        for still_to_claim in range(0 if is_last and state.hero == seat else claims, 0, -1):
            free = [self.targets[slot] for slot, who in enumerate(state.claims) if who is None]
            target: Card = yield ask(seat, say("claim", n=still_to_claim), free)
            state.claims[self.targets.index(target)] = seat
            self.log("claimed", seat=seat)
        state.racers[seat].done = True
        if is_last:
            yield from self.turn_targets()

    def turn_targets(self) -> Step:
        state = self.state
        self.shout("is_hero", seat=state.hero)
        state.claims = [state.hero if seat is None else seat for seat in state.claims]
        yield pause(2.5, say("is_hero", seat=state.hero))
        for target in self.targets:
            self.show(target)
            yield pause(2.5 if target.face is MOSTRODISPETTO else 0.7, "searching")
        self.end(state.claims[self.targets.faces.index(MOSTRODISPETTO)])

    def end(self, winner: int | None) -> NoReturn:
        state = self.state
        found = [int(seat == winner) for seat in self.seats]
        sheet = [
            line("squares_crossed", [min(racer.square, SQUARES[-1]) for racer in state.racers]),
            line("targets_claimed", [state.claims.count(seat) for seat in self.seats]),
            line("caught", found, "fig-mostrodispetto"),
        ]
        self.finish(say("found_it", seat=winner), found, unit="found", sheet=sheet)

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)
