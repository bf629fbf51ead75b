"""Tua!: take a card blind, lay down a pair of one colour, and don't be left with the odd one."""

from collections.abc import Iterator

from app.rules.engine import (
    Card,
    Info,
    Json,
    Piece,
    Ratings,
    Step,
    Zone,
    all_but,
    ask,
    line,
    only,
    pause,
    say,
)
from app.rules.skattomostro.deck import DECK, FAMILIES, MOSTRODISPETTO, monsters
from app.rules.skattomostro.elimination import eliminate, next_in, still_in
from app.rules.skattomostro.tua import table
from app.rules.skattomostro.tua.position import TuaPosition

#: The highest Monster in a round, by the number of its players.
HIGHEST_VALUE = {2: 2, 3: 4, 4: 6, 5: 6, 6: 6}
MOST_TURNS_A_ROUND = 300


class Tua(TuaPosition):
    info = Info(
        id="tua",
        name="Tua!",
        deck=DECK,
        players=(2, 3, 4, 5, 6),
        age=6,
        minutes=(10, 20),
        categories=("luck", "young"),
        ratings=Ratings(complexity=1, concentration=1, strategy=1, luck=3),
        goal_art=("red-1 red-4", "mostrodispetto"),
    )

    def set_up(self) -> None:
        values = range(1, HIGHEST_VALUE[self.players] + 1)
        self.fill(self.deck, [*monsters(values=values), MOSTRODISPETTO])
        self.new_round()

    def new_round(self) -> None:
        """A deal that starts with the dealer gives the rulebook's uneven hands."""
        state = self.state
        seats = still_in(self, state.out, state.dealer)
        highest = HIGHEST_VALUE[len(seats)]
        self.move_all([card for card in self.pairs if card.face.value > highest], self.unused)
        self.shuffle(self.deck, self.pairs, *self.hands)
        self.deal(self.deck, [self.hands[seat] for seat in seats], len(self.deck))
        state.turn, state.turns_played = state.dealer, 0
        self.log("round_starts", n=len(state.out) + 1, seat=state.dealer)

    def step(self) -> Step:
        """One turn."""
        state, seat = self.state, self.state.turn
        yield from self.take_from_the_right(seat)
        # Which pair goes down, or that none does, tells everyone something about the hand.
        self.disclose()
        if self.lay_pair(seat):
            self.cheer_if_safe(seat)
            yield pause(0.7)
        else:
            self.log("no_pair", seat=seat)
        state.turns_played += 1
        holding = [other for other in self.around(self.after(seat)) if self.hands[other]]
        state.turn = holding[0]
        if len(holding) == 1 or state.turns_played >= MOST_TURNS_A_ROUND:
            yield from self.end_round(holding)

    def take_from_the_right(self, seat: int) -> Step:
        state = self.state
        rival = state.offering = next(other for other in self.others(seat, -1) if self.hands[other])
        yield ask(
            seat,
            say("take_a_card", rival=rival),
            table.BACKS[: len(self.hands[rival])],
            waiting=say("is_taking", taker=seat, seat=rival),
        )
        card = self.blind_pick(self.hands[rival])
        self.move(card, self.hands[seat])
        self.log("took_this", only(seat, rival), seat=seat, rival=rival, card=card)
        self.log("takes_card", all_but(seat, rival), seat=seat, rival=rival)
        self.cheer_if_safe(rival)
        state.just_taken = True
        yield pause(1)
        state.offering, state.just_taken = None, False

    def lay_pair(self, seat: int) -> bool:
        pair = first_pair(self.hands[seat])
        if pair:
            self.move_all(pair, self.pairs)
            self.log("laid_pair", seat=seat, family=pair[0].face.family, card=pair[0])
        return bool(pair)

    def cheer_if_safe(self, seat: int) -> None:
        if not self.hands[seat]:
            self.shout("is_safe", seat=seat)

    def end_round(self, holding: list[int]) -> Step:
        state = self.state
        if len(holding) > 1:
            self.log("out_of_turns", n=MOST_TURNS_A_ROUND)
        loser = next(seat for seat in holding if self.hands[seat].find(MOSTRODISPETTO))
        for seat in holding:
            self.show(self.hands[seat])
            self.move_all([card for card in self.hands[seat] if card.face.family], self.pairs)
        self.move_all(self.hands[loser], self.pairs)
        eliminate(self, state.out, loser)
        yield pause(3, say("left_with_it", seat=loser))
        state.dealer = next_in(self, state.out, state.dealer)
        if len(state.out) == self.players - 1:
            self.score(winner=state.dealer)
        self.new_round()

    def score(self, winner: int) -> None:
        out = self.state.out
        survived = [[*out, winner].index(seat) for seat in self.seats]
        sheet = [
            line(
                say("safe_in_round", n=played + 1),
                [None if rounds < played else int(rounds > played) for rounds in survived],
            )
            for played in range(len(out))
        ]
        self.finish(say("last_one_in", seat=winner), survived, unit="rounds_safe", sheet=sheet)

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)

    def held_out(self, rival: int) -> Iterator[Piece]:
        return table.held_out(self, rival)


def first_pair(hand: Zone) -> list[Card]:
    """The two lowest Monsters of the first colour that has two."""
    families = [card.face.family for card in hand]
    for family in FAMILIES:
        if families.count(family) > 1:
            cards = [card for card in hand if card.face.family == family]
            return sorted(cards, key=lambda card: card.face.value)[:2]
    return []
