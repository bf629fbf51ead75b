"""Welcome to Shella: once a match, choose two Characters, for a power now and a bonus later."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from app.rules.engine import (
    Asking,
    Button,
    Card,
    Line,
    Node,
    Option,
    Piece,
    Step,
    Text,
    ask,
    badge,
    box,
    line,
    mark,
    pawn,
    say,
    spot,
)
from app.rules.raiders import numbers
from app.rules.raiders.cards import good_of, place_of
from app.rules.raiders.expansion import Action, Expansion, SeatVariable
from app.rules.raiders.rascals import DONE

CHARACTERS = tuple(numbers.NIGHT_SIDES)
PAIRS = 3
UNPLACED = -1

TREASURER_DOUBLOONS = 2
ONE_MORE_CARD = {"rifleman": "parrot", "digger": "chest", "governor": "letter"}
AS_ONE_GOOD = {
    "captain": {"pistols", "rum"},
    "merchant": {"silver", "cloth"},
    "runner": {"sabres", "jewels"},
}

GUNNER_ASKS = "gunner_asks"
FIRE = Button("fire_gunner", art="sym-shield")
HOLD_FIRE = Button("hold_fire", style="quiet")


class WelcomeToShella(Expansion):
    option = "welcome_to_shella"

    #: Not by seat: the day sides and then the night sides, by their numbers in `CHARACTERS`.
    characters = SeatVariable()
    #: The pair on which each token lies, and the turn in which it was put there.
    tokens = SeatVariable(UNPLACED)
    placed_in = SeatVariable(UNPLACED)
    gunners = SeatVariable()

    def set_up(self) -> None:
        self.characters[:] = self.game.chance.shuffled(range(len(CHARACTERS)))[: 2 * PAIRS]

    def day(self, pair: int) -> str:
        return CHARACTERS[self.characters[pair]]

    def night(self, pair: int) -> str:
        return CHARACTERS[self.characters[PAIRS + pair]]

    def offer(self, pair: int, seat: int | None = None) -> Text:
        """What a pair gives, or what it would really give that seat now."""
        day = f"by_day_{self.day(pair)}"
        if seat is not None and self.day(pair) == "treasurer":
            gained = self.game.doubloons_gained(seat, TREASURER_DOUBLOONS)
            day = day if gained == TREASURER_DOUBLOONS else f"{day}_gives_{gained}"
        return say("pair_offer", day=day, night=f"by_night_{self.night(pair)}")

    # The token

    def free_actions(self, seat: int) -> Iterator[Option]:
        if self.tokens[seat] == UNPLACED:
            for pair in range(PAIRS):
                action = Action("token", "free", partial(self.place, seat, pair), number=pair)
                offer = self.offer(pair, seat)
                yield Option(
                    action, [f"pair{pair}"], "place_token", "", "secondary", True, then=offer
                )

    def reminder(self, seat: int) -> str | None:
        is_last_chance = self.tokens[seat] == UNPLACED and self.game.turns_left(seat) == 1
        return "last_chance_for_token" if is_last_chance else None

    def place(self, seat: int, pair: int) -> Step:
        game, character = self.game, self.day(pair)
        self.tokens[seat], self.placed_in[seat] = pair, game.state.turns_played
        game.log(
            "chose_pair", seat=seat, card=f"{character}-day", night=f"{self.night(pair)}-night"
        )
        if character == "treasurer":
            if gained := game.doubloons_gained(seat, TREASURER_DOUBLOONS):
                game.log("won_doubloons", seat=seat, n=gained)
            yield from game.gain_doubloons(seat, TREASURER_DOUBLOONS)
        elif character == "gunner":
            self.gunners[seat] = 1
        elif character == "customs":
            yield from self.reorder_convoy(seat)

    # Day sides

    def helper(self, seat: int) -> str:
        """The Character whose power a seat has in this turn, if any."""
        is_today = self.placed_in[seat] == self.game.state.turns_played
        return self.day(self.tokens[seat]) if is_today else ""

    def allows_raid(self, seat: int, cards: Sequence[Card]) -> bool:
        helper = self.helper(seat)
        if helper == "innkeeper":
            return len(cards) == 2
        return helper in AS_ONE_GOOD and set(map(good_of, cards)) <= AS_ONE_GOOD[helper]

    def extra_cards(self, seat: int, rascal: str) -> int:
        return int(ONE_MORE_CARD.get(self.helper(seat)) == rascal)

    def reorder_convoy(self, seat: int) -> Step:
        """The cards are chosen from left to right, until the rest may stay as they are."""
        convoy = self.game.convoy
        for settled in range(len(convoy) - 1):
            rest = convoy[settled:]
            card = yield ask(seat, say("reorder", n=settled + 1), [*rest, DONE])
            if card is DONE:
                return
            rest.remove(card)
            self.game.move_all([card, *rest], convoy)

    def defend(self, seat: int, exposed: Sequence[Card]) -> Asking[bool]:
        if self.gunners[seat] and self.game.options[GUNNER_ASKS]:
            prompt = say("gunner_or_not", n=len(exposed))
            if (yield ask(seat, prompt, [FIRE, HOLD_FIRE], final=True)) is HOLD_FIRE:
                return False
        return self.rescues(seat)

    def rescues(self, seat: int) -> bool:
        if not self.gunners[seat]:
            return False
        self.gunners[seat] = 0
        self.game.shout("gunner_fired", seat=seat)
        return True

    # Night sides

    def night_bonus(self, seat: int, pair: int) -> int:
        game = self.game
        held = Counter(icon(card) for card in game.hauls[seat] for icon in (good_of, place_of))
        held["ship"] = len(game.ships[seat])
        held["doubloon"] = game.state.doubloons[seat]
        held["cannonball"] = game.state.cannonballs[seat]
        icons, multiplier = numbers.NIGHT_SIDES[self.night(pair)]
        return multiplier * sum(held[icon] for icon in icons)

    def score(self) -> Iterator[Line]:
        bonuses = [
            0 if pair == UNPLACED else self.night_bonus(seat, pair)
            for seat, pair in enumerate(self.tokens)
        ]
        yield line("night_bonus", bonuses, "sym-night")

    # The table

    def harbour(self) -> Iterator[Node]:
        yield box(*(spot(f"pair{pair}", style="pair") for pair in range(PAIRS)), style="crew")

    def pieces(self) -> Iterator[Piece]:
        for pair in range(PAIRS):
            yield mark(f"pair{pair}", "offer", label=self.offer(pair))
            for side, who in ("day", self.day(pair)), ("night", self.night(pair)):
                face = f"{who}-{side}"
                label = say(f"{side}_side", who=face, power=f"by_{side}_{who}")
                art = f"fig-{face} power-{face}"
                yield badge(f"{side}{pair}", f"pair{pair}", art=art, label=label, style=side)
        for seat, pair in enumerate(self.tokens):
            if pair != UNPLACED:
                yield pawn(f"token{seat}", f"pair{pair}", say("token_of", seat=seat), owner=seat)
            if self.gunners[seat]:
                yield badge(f"gunner{seat}", seat, art="sym-shield", label="gunner_waits")
