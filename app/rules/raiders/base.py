"""The base game, as we reconstruct it: raid the Convoy, pay Rascals, and outlast three Threats."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import ClassVar

from msgspec import Struct

from app.rules.engine import (
    Card,
    Chance,
    Game,
    Json,
    Option,
    Piece,
    Setup,
    Sight,
    Step,
    Zone,
    ask,
    only,
    say,
)
from app.rules.raiders import numbers, rascals, scoring, table, threats
from app.rules.raiders.cards import GOODS_CARD, GOODS_FACES, THREAT, good_of, place_of
from app.rules.raiders.expansion import Action, Expansion

END_TURN = Option(Action("end_turn", "free", lambda: None), label="end_turn", style="end")


class State(Struct):
    doubloons: list[int]
    cannonballs: list[int]
    #: The expansions' variables, by name.
    tallies: dict[str, list[int]] = {}
    #: How far play has gone round the table, in seats.
    turn: int = 0
    #: How many turns have been played, in or out of order.
    turns_played: int = 0
    last_round: int | None = None
    #: How many cards of the deck lie below the piles that hold the Threats.
    under_piles: int = 0


class BaseGame(Game):
    #: Those that a table may choose, in the order in which they have their say.
    catalogue: ClassVar[Sequence[type[Expansion]]] = ()
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State([numbers.START_DOUBLOONS] * self.players, [0] * self.players)
        self.deck = self.zone("deck")
        self.convoy = self.zone("convoy", Sight.OPEN)
        self.revealed = self.zone("revealed", Sight.OPEN)
        self.discards = self.zone("discards", Sight.OPEN)
        self.out_of_play = self.zone("out_of_play", backs=True)
        self.looming = self.zone("looming", Sight.OPEN)
        self.struck = self.zone("struck", Sight.OPEN)
        self.hauls = self.zones("haul", Sight.OPEN)
        self.ships = self.zones("ships", Sight.OWNER)
        self.convoy_size = 5
        #: By the number of cards.
        self.raid_costs = {1: 0, 2: 0, 3: 1}
        self.rascal_surcharge = 0
        self.expansions = [each(self) for each in self.catalogue if self.options[each.option]]

    def set_up(self) -> None:
        added = [face for each in self.expansions for face in each.deck_cards()]
        self.fill(self.deck, [*GOODS_FACES * numbers.COPIES[self.players], *added])
        self.shuffle(self.deck)
        for expansion in self.expansions:
            expansion.set_up()
        self.refill()
        threats.prepare_deck(self)

    def constrain(self, unseen: Sequence[Card], chance: Chance) -> None:
        threats.put_in_their_places(self, unseen, chance)
        for expansion in self.expansions:
            expansion.constrain(unseen, chance)

    # Going round

    @property
    def on_turn(self) -> int:
        return self.after(self.first, self.state.turn)

    @property
    def round(self) -> int:
        return self.state.turn // self.players

    def turns_left(self, seat: int) -> int | None:
        """How often play will still reach a seat, counting now. None until the end is in sight."""
        if self.state.last_round is None:
            return None
        upcoming = self.state.turn + (seat - self.on_turn) % self.players
        return self.state.last_round - upcoming // self.players + 1

    def step(self) -> Step:
        seat = self.on_turn
        if self.turns_left(seat) == 0:
            yield from scoring.end_match(self)
        for expansion in self.expansions:
            if (yield from expansion.interrupt(seat)):
                return
        yield from self.play_turn(seat)
        self.state.turn += 1

    def play_turn(self, seat: int) -> Step:
        """One Main action, with any others before or after it. Then the Convoy is restored."""
        taken: list[str] = []
        while True:
            main = [] if "main" in taken else self.main_actions(seat)
            others = [option for each in self.expansions for option in each.free_actions(seat)]
            if taken.count("rascal") < numbers.RASCALS_PER_TURN:
                others += rascals.on_offer(self, seat)
            if main:
                action: Action = yield ask(seat, "raid", main + others)
            else:
                reminders = filter(None, (each.reminder(seat) for each in self.expansions))
                action = yield ask(seat, next(reminders, "go_on"), [*others, END_TURN], auto=True)
            if action is END_TURN.value:
                break
            taken.append(action.sort)
            self.state.doubloons[seat] -= action.cost
            yield from action.do() or ()
        self.state.turns_played += 1
        self.refill()
        yield from threats.strike(self)

    # Raiding

    def main_actions(self, seat: int) -> list[Option]:
        raids = [self.raid_option(seat, cards) for cards in self.raids(seat)]
        return raids + [option for each in self.expansions for option in each.main_actions(seat)]

    def raids(self, seat: int) -> Iterator[list[Card]]:
        """Every run of adjacent Goods that match, and that the seat can pay for."""
        for start in range(len(self.convoy)):
            for size, cost in self.raid_costs.items():
                cards = self.convoy[start : start + size]
                if len(cards) < size or cards[-1].face.kind != GOODS_CARD:
                    break
                if cost > self.state.doubloons[seat] or not self.match(seat, cards):
                    break
                yield cards

    def match(self, seat: int, cards: Sequence[Card]) -> bool:
        return (
            len(set(map(good_of, cards))) == 1
            or len(set(map(place_of, cards))) == 1
            or any(each.allows_raid(seat, cards) for each in self.expansions)
        )

    def raid_option(self, seat: int, cards: list[Card]) -> Option:
        cost = self.raid_costs[len(cards)]
        action = Action("raid", "main", partial(self.raid, seat, cards), cards, cost)
        if len(cards) == 1:
            label, art = say("raid_one"), table.PRIZE_ART[place_of(cards[0])]
        elif cost:
            label, art = say("raid_paid", n=len(cards), cost=cost), "sym-doubloon"
        else:
            label, art = say("raid_free", n=len(cards)), ""
        return Option(action, cards, label, art, confirm=True, any_order=True, then="raid_more")

    def raid(self, seat: int, cards: list[Card]) -> Step:
        self.take_from_convoy(cards, self.hauls[seat])
        self.log("raided", seat=seat, card=cards[0], goods=[good_of(card) for card in cards])
        if len(cards) == 1:
            prize = numbers.PRIZES[place_of(cards[0])]
            if prize.cannonballs:
                self.state.cannonballs[seat] += prize.cannonballs
                self.log("won_cannonballs", seat=seat, n=prize.cannonballs)
            if prize.spyglass:
                self.spy(seat)
            if prize.doubloons:
                self.log("won_doubloons", seat=seat, n=prize.doubloons)
                yield from self.gain_doubloons(seat, prize.doubloons)

    def spy(self, seat: int) -> None:
        self.show(self.out_of_play, only(seat))
        self.log("spied", seat=seat)
        for expansion in self.expansions:
            expansion.spy(seat)

    def gain_doubloons(self, seat: int, count: int) -> Step:
        for _ in range(count):
            for expansion in self.expansions:
                yield from expansion.before_doubloon(seat)
            self.state.doubloons[seat] += 1

    # The Convoy and the deck

    def take_from_convoy(self, cards: Sequence[Card], to: Zone) -> None:
        """The cards behind them slide left."""
        if cards:
            behind = self.convoy[self.convoy.index(cards[0]) :]
            self.move_all(cards, to)
            self.move_all([card for card in behind if card not in cards], self.convoy)

    def refill(self) -> None:
        self.draw_past_threats(self.convoy, self.convoy_size - len(self.convoy))

    def draw_past_threats(self, to: Zone, count: int) -> None:
        """A Threat that comes up is shown and waits, and another card is drawn in its stead."""
        while count > 0 and self.deck:
            card = self.deck.top
            if card.face.kind == THREAT:
                self.move(card, self.looming)
                self.log("threat_looms", card=card)
            else:
                self.move(card, to)
                count -= 1

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterable[Piece]:
        return table.pieces(self)
