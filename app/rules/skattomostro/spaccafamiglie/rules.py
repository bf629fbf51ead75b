"""Turns, the bet and the showdown."""

from collections.abc import Iterator, Sequence
from typing import NoReturn

from app.rules.engine import (
    Button,
    Card,
    Chance,
    Info,
    Json,
    Option,
    Piece,
    Ratings,
    Step,
    TableOption,
    Zone,
    ask,
    confine,
    line,
    only,
    pause,
    say,
)
from app.rules.skattomostro.deck import BASE, DECK, MONSTERS
from app.rules.skattomostro.elimination import eliminate, next_in, still_in
from app.rules.skattomostro.shared import rebuild
from app.rules.skattomostro.spaccafamiglie import table
from app.rules.skattomostro.spaccafamiglie.position import TOKENS, SpaccafamigliePosition
from app.rules.skattomostro.spaccafamiglie.pot import share_out

HAND_SIZE = BANK_SIZE = 3
HIGHEST_BET = 3
PLAYERS_TO_RESHUFFLE = 4

WITHDRAW = Button("withdraw", style="quiet")


class Spaccafamiglie(SpaccafamigliePosition):
    info = Info(
        id="spaccafamiglie",
        name="Spaccafamiglie",
        deck=DECK,
        players=(2, 3, 4, 5),
        age=8,
        minutes=(10, 50),
        categories=("favourites", "tactics", "relax"),
        options=(
            TableOption("deals", 3, tuple(range(1, 11))),
            TableOption("any_of_a_colour", house_rule=True),
            TableOption("closer_unconsoled", house_rule=True),
        ),
        version=2,
        ratings=Ratings(complexity=1, concentration=1, strategy=2, luck=2),
        goal_art=("blue-3 blue-4 blue-5", "skatto-base", "back back back"),
    )

    def set_up(self) -> None:
        self.fill(self.deck, MONSTERS)
        self.fill(self.aside, [BASE, BASE])
        self.new_deal()

    def new_deal(self) -> None:
        state = self.state
        seats = still_in(self, state.out, state.lead)
        self.shuffle(self.aside, *self.all_zones)
        # The sKatto! cards stay aside until the cards are dealt.
        monsters = [card for card in self.aside if card.face is not BASE]
        self.shuffle(self.deck, sorted(monsters, key=lambda card: card.face.id))
        for seat in seats:
            self.pay(seat, 1)
            for slot in range(BANK_SIZE):
                self.move(self.deck.top, self.banks[seat], slot)
            self.draw(self.deck, self.hands[seat], HAND_SIZE)
        self.draw(self.deck, self.head)
        self.shuffle(self.deck, self.aside)
        state.turn, state.may_reshuffle = state.lead, len(seats) >= PLAYERS_TO_RESHUFFLE
        state.stakes, state.withdrawn, state.showdown = {}, [], False
        self.log("deal_starts", n=state.deal, card=self.head.top)

    def constrain(self, unseen: Sequence[Card], chance: Chance) -> None:
        monsters_only = [card for zone in (*self.banks, self.discards) for card in zone]
        confine(monsters_only, MONSTERS, unseen, chance)

    def step(self) -> Step:
        """One turn: discard, and then get a card; or close the deal."""
        state, seat = self.state, self.state.turn
        if not self.deck and state.may_reshuffle:
            state.may_reshuffle = False
            rebuild(self, self.deck, self.discards)
        if not self.deck:
            yield from self.force_close(seat)
            return
        choice = yield ask(seat, self.discard_prompt(seat), self.ways_to_discard(seat))
        if isinstance(choice, int):
            yield from self.close(seat, bet=choice)
            return
        card, replacement = choice if isinstance(choice, tuple) else (choice, None)
        slot = card.at
        self.move(card, self.thrown)
        self.log("discarded_from_bank" if replacement else "discarded", seat=seat, card=card)
        if replacement:
            self.move(replacement, self.banks[seat], slot)
        yield from self.get_card(seat)
        self.move(self.thrown.top, self.discards)
        state.turn = next_in(self, state.out, seat)

    def discard_prompt(self, seat: int) -> str:
        if self.hands[seat].find(BASE):
            return "discard_or_close"
        return "discard" if self.face_down(seat) else "discard_from_hand"

    def ways_to_discard(self, seat: int) -> list[Card | Option]:
        """A Monster from the hand; one from the bank with its replacement; a sKatto! with a bet."""
        held = self.monsters_held(seat)
        swaps = [
            Option((old, new), [old, new], then="choose_replacement")
            for old in self.face_down(seat)
            for new in held
        ]
        closings = [
            Option(bet, [card], say("bet", n=bet), confirm=True, then="choose_bet")
            for card in self.hands[seat]
            if card.face is BASE
            for bet in self.bets(seat)
        ]
        return [*held, *swaps, *closings]

    def get_card(self, seat: int) -> Step:
        options: list[Zone | Card | Option] = [self.deck]
        if self.discards:
            options += [
                Option((price,), [self.discards, price], then="choose_to_turn")
                for price in self.face_down(seat)
            ]
        prompt = "draw_or_take" if len(options) > 1 else "draw"
        if self.thrown.top.face.family == self.head.top.face.family:
            options += [card for rival in self.others(seat) for card in self.banks[rival]]
            prompt = "steal_or_draw"
        choice = yield ask(seat, prompt, options)
        if choice is self.deck:
            self.draw(self.deck, self.hands[seat])
        elif isinstance(choice, Card):
            yield from self.steal(seat, choice)
        else:
            self.log("took_discard", seat=seat, card=self.discards.top, price=choice[0])
            self.move(self.discards.top, self.hands[seat])
            self.show(choice)

    def steal(self, thief: int, card: Card) -> Step:
        bank, slot = card.zone, card.at
        victim = self.banks.index(bank)
        self.move(card, self.hands[thief])
        self.shout("stole_from", seat=thief, rival=victim)
        self.log("stolen_card", only(thief, victim), card=card)
        replacement: Card = yield ask(victim, "fill_gap", self.monsters_held(victim))
        self.move(replacement, bank, slot)
        self.draw(self.deck, self.hands[victim])
        self.log("refilled", seat=victim)

    def force_close(self, seat: int) -> Step:
        """With no deck left both sKatto! cards are in hands, and the first holder must close."""
        self.disclose()
        closer = next(other for other in self.around(seat) if self.hands[other].find(BASE))
        self.shout("must_close", seat=closer)
        bets = [Option(bet, label=say("bet", n=bet)) for bet in self.bets(closer)]
        yield from self.close(closer, (yield ask(closer, "choose_bet", bets)))

    def close(self, closer: int, bet: int) -> Step:
        state, hand = self.state, self.hands[closer]
        self.move(hand[hand.faces.index(BASE)], self.thrown)
        state.stakes = {closer: self.pay(closer, bet)}
        self.shout("closed", seat=closer, n=bet)
        for seat in still_in(self, state.out, closer)[1:]:
            accept = Option(True, label=say("accept", n=min(bet, state.tokens[seat])))
            prompt = say("answer_bet", closer=closer, n=bet)
            if bet and (yield ask(seat, prompt, [accept, WITHDRAW])) is WITHDRAW:
                state.withdrawn.append(seat)
                self.log("withdrew", seat=seat)
            else:
                state.stakes[seat] = self.pay(seat, bet)
                self.log("accepted", seat=seat)
        yield from self.show_banks(closer)
        yield from self.end_deal()

    def show_banks(self, closer: int) -> Step:
        state = self.state
        state.showdown = True
        for seat in still_in(self, state.out, closer):
            self.show(self.banks[seat])
            self.log("has", seat=seat, combination=self.combination_name(seat))
        yield pause(3, "showdown")
        yield from self.pay_out()

    def pay_out(self) -> Step:
        state = self.state
        banks = {seat: self.combination(seat) for seat in state.stakes}
        shares = share_out(state.pot, state.stakes, banks, not self.options["closer_unconsoled"])
        for seat in shares.consoled:
            self.pay(seat, -1)
            self.log("consoled", seat=seat)
        for seat, won in shares.won.items():
            self.pay(seat, -won)
            if seat in shares.winners:
                self.shout("takes_pot", seat=seat, n=won)
            else:
                self.log("takes_unmatched", seat=seat, n=won)
        yield pause(4, say("best_bank", combination=self.combination_name(shares.winners[0])))

    def end_deal(self) -> Step:
        state = self.state
        state.history.append(list(state.tokens))
        if state.deal == self.options["deals"]:
            self.score("most_tokens")
        for seat in still_in(self, state.out, 0):
            if not state.tokens[seat]:
                eliminate(self, state.out, seat)
                yield pause(1.5)
        if len(state.out) == self.players - 1:
            self.score("all_tokens")
        state.deal += 1
        state.lead = next_in(self, state.out, state.lead)
        self.new_deal()

    def score(self, reason: str) -> NoReturn:
        before = [TOKENS] * self.players
        sheet = [line("starting_tokens", before)]
        for deal, after in enumerate(self.state.history, 1):
            sheet.append(
                line(say("deal", n=deal), [after[seat] - before[seat] for seat in self.seats])
            )
            before = after
        self.finish(reason, self.state.tokens, unit="tokens", sheet=sheet)

    def pay(self, seat: int, tokens: int) -> int:
        """Put tokens in the pot, as far as they last, or take them out if negative."""
        paid = min(tokens, self.state.tokens[seat])
        self.state.tokens[seat] -= paid
        self.state.pot += paid
        return paid

    def bets(self, seat: int) -> Sequence[int]:
        return range(1, min(HIGHEST_BET, self.state.tokens[seat]) + 1) or [0]

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)
