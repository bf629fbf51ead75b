"""Turns, the bet and the showdown."""

from collections.abc import Iterator, Sequence
from typing import NoReturn

from msgspec import Struct

from app.rules.engine import (
    Button,
    Card,
    Chance,
    Game,
    Info,
    Json,
    Option,
    Piece,
    Setup,
    Sight,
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
from app.rules.skattomostro.spaccafamiglie.combinations import LADDER, Combination, best_combination

TOKENS = 10
HAND_SIZE = BANK_SIZE = 3
HIGHEST_BET = 3
PLAYERS_TO_RESHUFFLE = 4

WITHDRAW = Button("withdraw", style="quiet")


class State(Struct):
    lead: int
    turn: int
    tokens: list[int]
    pot: int = 0
    deal: int = 1
    out: list[int] = []
    may_reshuffle: bool = False
    #: What each player who is in the bet has paid of it, the closer first.
    stakes: dict[int, int] = {}
    withdrawn: list[int] = []
    showdown: bool = False
    #: Everyone's tokens after each deal.
    history: list[list[int]] = []


class Spaccafamiglie(Game):
    info = Info(
        id="spaccafamiglie",
        name="Spaccafamiglie",
        deck=DECK,
        players=(2, 3, 4, 5),
        age=8,
        minutes=(10, 50),
        categories=("favourites", "tactics", "relax"),
        options=(TableOption("deals", 3, tuple(range(1, 11))),),
    )
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(lead=self.first, turn=self.first, tokens=[TOKENS] * self.players)
        self.deck = self.zone("deck")
        self.aside = self.zone("aside")
        self.head = self.zone("head", Sight.OPEN)
        self.discards = self.zone("discards", Sight.TOP)
        #: This turn's discard, which lies beside the pile while the one before can be taken.
        self.thrown = self.zone("thrown", Sight.OPEN)
        self.hands = self.zones("hand", Sight.OWNER)
        self.banks = self.zones("bank", Sight.OWNER, backs=True)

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
        choice = yield ask(seat, "discard", self.ways_to_discard(seat))
        if isinstance(choice, int):
            yield from self.close(seat, bet=choice)
            return
        card, replacement = choice if isinstance(choice, tuple) else (choice, None)
        slot = card.at
        self.move(card, self.thrown)
        self.log("discarded", seat=seat, card=card)
        if replacement:
            self.move(replacement, self.banks[seat], slot)
        yield from self.get_card(seat)
        self.move(self.thrown.top, self.discards)
        state.turn = next_in(self, state.out, seat)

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
        self.shout("robbed", seat=victim, thief=thief)
        self.log("stolen_card", only(thief, victim), card=card)
        replacement: Card = yield ask(victim, "fill_gap", self.monsters_held(victim))
        self.move(replacement, bank, slot)
        self.draw(self.deck, self.hands[victim])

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
            self.log("has", seat=seat, combination=LADDER[self.combination(seat).rung])
        yield pause(3, "showdown")
        highest = max(map(self.combination, state.stakes))
        tied = [seat for seat in state.stakes if self.combination(seat) == highest]
        winners = [closer] if closer in tied else tied
        for seat, stake in state.stakes.items():
            if stake and seat not in winners:
                self.pay(seat, -1)
                self.log("consoled", seat=seat)
        share, odd_tokens = divmod(state.pot, len(winners))
        for order, seat in enumerate(winners):
            won = share + (order < odd_tokens)
            self.pay(seat, -won)
            self.shout("takes_pot", seat=seat, n=won)
        yield pause(4, say("best_bank", combination=LADDER[highest.rung]))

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

    def monsters_held(self, seat: int) -> list[Card]:
        return [card for card in self.hands[seat] if card.face is not BASE]

    def face_down(self, seat: int) -> list[Card]:
        return [card for card in self.banks[seat] if not card.face_up]

    def combination(self, seat: int) -> Combination:
        return best_combination(self.banks[seat].faces, self.head.top.face.family)

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)
