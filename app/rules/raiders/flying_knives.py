"""Flying Knives: collect Knives for points, or throw one to play ahead of the player on turn."""

from collections.abc import Iterator
from functools import partial

from app.rules.engine import (
    Button,
    Face,
    Line,
    Option,
    Piece,
    badge,
    counter,
    line,
    only,
    pause,
    say,
    window,
)
from app.rules.raiders import numbers
from app.rules.raiders.cards import copies_among
from app.rules.raiders.expansion import Action, Expansion, Interruption, Play, SeatVariable
from app.rules.raiders.position import RaidersPosition

KNIFE = Face("knife", "knife")
KNIVES = 10
#: By the number held. More add nothing.
POINTS = (*numbers.FEW_KNIVES_POINTS, 2, 4, 9)
NOBODY = -1
LAST_TO_DECLARE = "knife_last_to_declare"

THROW = Button("throw_knife", art="sym-knife")
LET_IT_GO = Button("let_it_go", style="quiet")


def points_for(knives: int) -> int:
    return POINTS[min(knives, len(POINTS) - 1)]


class FlyingKnives(Expansion):
    option = "flying_knives"

    #: A number, since a hand of cards would show everyone its size.
    knives = SeatVariable(1)
    pointed_at = SeatVariable(NOBODY)

    def __init__(self, game: RaidersPosition) -> None:
        super().__init__(game)
        self.taken = game.zone("knives_taken")

    def deck_cards(self) -> list[Face]:
        players = self.game.players
        return [KNIFE] * min(players + 2, KNIVES - players)

    # Collecting

    def main_actions(self, seat: int) -> Iterator[Option]:
        knives = copies_among(self.game.convoy, KNIFE)
        for card in knives:
            action = Action("knives", "main", partial(self.take_knives, seat), knives)
            yield Option(action, [card], say("take_knives", n=len(knives)), "sym-knife", "", True)

    def take_knives(self, seat: int) -> None:
        knives = copies_among(self.game.convoy, KNIFE)
        self.game.take_from_convoy(knives, self.taken)
        self.gain(seat, len(knives))

    def settle_revealed(self, seat: int) -> Play:
        if knives := copies_among(self.game.revealed, KNIFE):
            self.game.move_all(knives, self.taken)
            self.gain(seat, len(knives))
        return ()

    def gain(self, seat: int, count: int) -> None:
        self.knives[seat] += count
        self.game.shout("took_knives", seat=seat, n=count)

    # Throwing

    def interrupt(self, seat: int) -> Interruption:
        game = self.game
        if (victim := self.pointed_at[seat]) != NOBODY:
            self.pointed_at[seat] = NOBODY
            self.knives[victim] += 1
            game.log("skips_turn", seat=seat, victim=victim)
            yield pause(1.5)
            game.state.turn += 1
            return True
        throws = yield window(
            [other for other in game.others(seat) if self.could_throw(other)],
            say("throw_or_not", victim=seat),
            lambda other: [THROW] if self.knives[other] else [],
            seconds=numbers.KNIFE_WINDOW,
            runs_in_full=False,
            decline=LET_IT_GO,
            waiting="knives_may_fly",
            by_arrival=game.options[LAST_TO_DECLARE],
        )
        if not throws:
            return False
        # The last to declare goes. Unless by arrival, they count clockwise from the victim.
        *_, thrower = throws
        self.knives[thrower] -= 1
        self.pointed_at[thrower] = seat
        game.shout("threw_knife", seat=thrower, victim=seat)
        yield from game.play_turn(thrower)
        return True

    def could_throw(self, seat: int) -> bool:
        """As far as everyone can see: it must have a turn left to give up."""
        return self.pointed_at[seat] == NOBODY and self.game.turns_left(seat) != 0

    def before_scoring(self) -> Play:
        for seat, knives in enumerate(self.knives):
            self.game.log("showed_knives", seat=seat, n=knives)
        return ()

    def score(self) -> Iterator[Line]:
        yield line("knives", [points_for(knives) for knives in self.knives], "sym-knife")

    def pieces(self) -> Iterator[Piece]:
        for seat, knives in enumerate(self.knives):
            at, owner = f"purse{seat}", only(seat)
            yield counter(
                f"knives{seat}", at, knives, "knives", art="sym-knife", style="knives", to=owner
            )
            if (victim := self.pointed_at[seat]) != NOBODY:
                label = say("knife_pointed", victim=victim)
                yield badge(f"pointed{seat}", seat, art="sym-knife", label=label)
