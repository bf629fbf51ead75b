"""The base game, as we reconstruct it: raid the Convoy, pay Rascals, and outlast three Threats."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from app.rules.engine import (
    Card,
    Chance,
    Json,
    Option,
    Piece,
    Step,
    ask,
    only,
    say,
)
from app.rules.raiders import numbers, rascals, scoring, table, threats
from app.rules.raiders.cards import GOODS_CARD, GOODS_FACES, good_of, goods_of, place_of
from app.rules.raiders.expansion import Action, ExpandedGame

END_TURN = Option(Action("end_turn", "free", lambda: None), label="end_turn", style="end")


class BaseGame(ExpandedGame):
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
                prompt = self.prompt_after_raid(seat, others)
                action = yield ask(seat, prompt, [*others, END_TURN], auto=True)
            if action is END_TURN.value:
                break
            taken.append(action.sort)
            self.state.doubloons[seat] -= action.cost
            yield from action.do() or ()
        self.state.turns_played += 1
        self.refill()
        yield from threats.strike(self)

    def prompt_after_raid(self, seat: int, options: Sequence[Option]) -> str:
        for expansion in self.expansions:
            if reminder := expansion.reminder(seat):
                return reminder
        return "buy_or_end" if any(each.value.sort == "rascal" for each in options) else "go_on"

    # Raiding

    def main_actions(self, seat: int) -> list[Option]:
        raids = [self.raid_option(seat, cards) for cards in self.raids(seat)]
        joined = {card for raid in raids if len(raid.taps) > 1 for card in raid.taps}
        for raid in raids:
            raid.then = "raid_more" if raid.taps[0] in joined else "raid_alone"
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
        if len(cards) == 1 and any(prize := self.prize(seat, cards[0])):
            label, art = say("raid_one"), table.prize_art(prize)
        elif cost:
            label, art = say("raid_paid", n=len(cards), cost=cost), "sym-doubloon"
        else:
            label, art = say("raid_free", n=len(cards)), ""
        return Option(action, cards, label, art, confirm=True, any_order=True)

    def raid(self, seat: int, cards: list[Card]) -> Step:
        self.take_from_convoy(cards, self.hauls[seat])
        cost = self.raid_costs[len(cards)]
        key = "paid_and_raided" if cost else "raided_cards"
        self.log(key, seat=seat, card=cards[0], n=len(cards), goods=goods_of(cards), cost=cost)
        if len(cards) == 1:
            prize = numbers.PRIZES[place_of(cards[0])]
            if prize.cannonballs:
                self.state.cannonballs[seat] += prize.cannonballs
                self.log("won_cannonballs", seat=seat, n=prize.cannonballs)
            if prize.spyglass:
                self.spy(seat)
            if gained := self.doubloons_gained(seat, prize.doubloons):
                self.log("won_doubloons", seat=seat, n=gained)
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

    # The table

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterable[Piece]:
        return table.pieces(self)
