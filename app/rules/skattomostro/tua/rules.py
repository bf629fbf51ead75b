"""Tua!: take a card blind, lay down a pair of one colour, and don't be left with the odd one."""

from collections.abc import Iterator

from msgspec import Struct

from app.rules.engine import (
    Card,
    Game,
    Info,
    Json,
    Piece,
    Setup,
    Sight,
    Step,
    Zone,
    all_but,
    ask,
    badge,
    box,
    fan,
    line,
    mark,
    only,
    pause,
    pawn,
    pile,
    say,
    spot,
    table,
)
from app.rules.skattomostro.deck import DECK, FAMILIES, MOSTRODISPETTO, monsters
from app.rules.skattomostro.elimination import eliminate, next_in, out_signs, still_in

#: The highest Monster in a round, by the number of its players.
HIGHEST_VALUE = {2: 2, 3: 4, 4: 6, 5: 6, 6: 6}
MOST_TURNS_A_ROUND = 300

#: The backs that are held out. Whichever is tapped, the card is drawn by lot.
BACKS = [f"back{index}" for index in range(16)]
CULPRIT = f"fig-{MOSTRODISPETTO.id}"


class State(Struct):
    dealer: int
    turn: int
    out: list[int] = []
    turns_played: int = 0
    #: Whose cards are held out to the player on turn.
    offering: int | None = None
    just_taken: bool = False


class Tua(Game):
    info = Info(
        id="tua",
        name="Tua!",
        deck=DECK,
        players=(2, 3, 4, 5, 6),
        age=6,
        minutes=(10, 20),
        categories=("luck", "young"),
    )
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(dealer=self.first, turn=self.first)
        self.deck = self.zone("deck")
        self.unused = self.zone("unused")
        self.pairs = self.zone("pairs", Sight.OPEN)
        self.hands = self.zones("hand", Sight.OWNER)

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
            BACKS[: len(self.hands[rival])],
            waiting=say("is_taking", taker=seat, seat=rival),
        )
        card = self.blind_pick(self.hands[rival])
        self.move(card, self.hands[seat])
        self.log("you_took", only(seat), rival=rival, card=card)
        self.log("took_yours", only(rival), taker=seat, card=card)
        self.log("took", all_but(seat, rival), taker=seat, rival=rival)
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
        piles = box(
            spot("arrow"),
            pile(self.pairs, "pairs", style="bare", browse=True),
            pile(self.deck, "deck", style="bare optional"),
            style="piles",
        )
        return table(
            top=[spot("status")],
            centre=[piles, spot("offer")],
            seats=[[fan(hand)] for hand in self.hands],
        )

    def pieces(self) -> Iterator[Piece]:
        state = self.state
        rounds = self.players - 1
        this_round = len(state.out) + any(self.hands)
        yield badge(
            "round",
            "status",
            say("round_of", n=this_round, rounds=rounds),
            art=CULPRIT,
            style="light",
        )
        yield from out_signs(state.out)
        for seat in still_in(self, state.out, 0):
            if not self.hands[seat]:
                yield badge(f"safe{seat}", seat, "safe", style="light")
        if not any(self.hands):
            yield pawn("culprit", "offer", MOSTRODISPETTO.id, art=CULPRIT, style="culprit")
            yield pawn(
                "loser",
                "offer",
                say("that_player", seat=state.out[-1]),
                owner=state.out[-1],
                style="loser",
            )
        if state.offering is not None:
            yield from self.held_out(state.offering)

    def held_out(self, rival: int) -> Iterator[Piece]:
        seat = self.state.turn
        taking = say("is_taking", taker=seat, seat=rival)
        yield badge("giver", "arrow", label=taking, owner=rival, style="plain giver")
        yield badge("taker", "arrow", label=taking, owner=seat, style="plain taker")
        for back in BACKS[: len(self.hands[rival])]:
            yield pawn(back, "offer", "face_down_card", art="back", style="held")
        if self.state.just_taken:
            yield mark(self.hands[seat].top, "highlight", label="new_card", to=only(seat))


def first_pair(hand: Zone) -> list[Card]:
    """The two lowest Monsters of the first colour that has two."""
    families = [card.face.family for card in hand]
    for family in FAMILIES:
        if families.count(family) > 1:
            cards = [card for card in hand if card.face.family == family]
            return sorted(cards, key=lambda card: card.face.value)[:2]
    return []
