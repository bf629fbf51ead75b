"""AccalappiaMostri: play runs of matching cards to catch, steal and lock three 6s."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NoReturn

from msgspec import Struct

from app.rules.engine import (
    Card,
    Face,
    Game,
    Info,
    Json,
    Option,
    Piece,
    Setup,
    Sight,
    Step,
    Text,
    ask,
    badge,
    box,
    fan,
    line,
    mark,
    pause,
    pile,
    row,
    say,
    sole_best,
    spot,
    table,
)
from app.rules.skattomostro.deck import (
    CATTURAMOSTRI,
    DECK,
    FLASH,
    MONSTER,
    MONSTERS,
    MOSTRODISPETTO,
    PRENDITEMPO,
    alike,
    all_of,
)
from app.rules.skattomostro.shared import pick_rival, rebuild, take_at_random

CARDS = (*MONSTERS, *all_of(FLASH, PRENDITEMPO, MOSTRODISPETTO, CATTURAMOSTRI))
HAND_SIZE = 5
PREY = 6
SIXES_TO_WIN = 3
DECKS = {2: 1, 3: 2, 4: 2, 5: 3, 6: 3}
MOST_EXTRA_DECKS = 5

#: The lengths of run that earn a bonus.
TAKES, STEALS, LOCKS = 3, 4, 5
BONUSES = {TAKES: "bonus_take", STEALS: "bonus_steal", LOCKS: "bonus_lock"}

DONE = Option(None, label="done")


class State(Struct):
    turn: int
    #: What has been played so far in this turn.
    run: list[Face] = []
    locked: list[Face] = []
    decks_used: int = 0
    tie_break: bool = False


class AccalappiaMostri(Game):
    info = Info(
        id="accalappiamostri",
        name="AccalappiaMostri",
        deck=DECK,
        players=(2, 3, 4, 5, 6),
        age=8,
        minutes=(15, 30),
        categories=("favourites",),
    )
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(turn=self.first)
        self.deck = self.zone("deck")
        self.matched = self.zone("matched", Sight.TOP)
        self.waste = self.zone("waste", Sight.TOP)
        self.hands = self.zones("hand", Sight.OWNER)
        self.caught = self.zones("caught", Sight.OPEN)

    def set_up(self) -> None:
        self.fill(self.deck, CARDS)
        self.shuffle(self.deck)
        self.deal(self.deck, self.hands, HAND_SIZE)
        first = next(card for card in reversed(self.deck) if can_be_top(card.face))
        self.move(first, self.matched)
        self.shuffle(self.deck)
        self.log("first_monster", card=first)

    def step(self) -> Step:
        """One turn: a run or a dump, and then back up to five cards."""
        state, seat = self.state, self.state.turn
        decks_used = state.decks_used
        top = self.matched.top.face
        prompt = say("play_matching", family=top.family, n=top.value)
        choice = yield ask(seat, prompt, self.openings(self.hands[seat]))
        if isinstance(choice, Card):
            yield from self.play_run(seat, choice)
            yield from self.take_rewards(seat)
        else:
            for card in choice:
                self.move(card, self.waste)
                self.log("discarded", seat=seat, card=card)
        self.refill(seat)
        state.run = []
        if state.decks_used > decks_used:
            self.end_deck()
        state.turn = self.after(seat)

    def openings(self, hand: Sequence[Card]) -> list[Card | Option]:
        """A run's first card, or one or two Monsters that do not match. A 6 is the last resort."""
        starts = playable(hand, self.matched.top.face)
        misfits = [card for card in hand if card not in starts]
        spare = [card for card in misfits if card.face.value != PREY]
        if not spare and not starts:
            spare = misfits
        dumps = [
            Option(
                cards,
                cards,
                "dump",
                style="secondary",
                confirm=count == 1,
                any_order=True,
                then="dump_more",
            )
            for count in (1, 2)
            for cards in combinations(spare, count)
        ]
        return [*starts, *dumps]

    def play_run(self, seat: int, card: Card | None) -> Step:
        """Card after card. The player always says when to stop, or speed would show their hand."""
        hand = self.hands[seat]
        while card:
            yield from self.play(seat, card)
            if not hand:
                return
            top = self.matched.top.face
            if card.face is MOSTRODISPETTO and (changes := colour_changes(hand, top)):
                card = yield ask(seat, "change_colour", changes)
            else:
                more = playable(hand, top)
                card = yield ask(seat, "play_more" if more else "nothing_fits", [*more, DONE])

    def play(self, seat: int, card: Card) -> Step:
        face = card.face
        self.state.run.append(face)
        if face.value == PREY:
            self.shout("catches", seat=seat, card=face)
            yield from self.capture(seat, card)
        else:
            self.move(card, self.matched if face.kind == MONSTER else self.waste)
            self.log("played", seat=seat, card=face)

    def capture(self, seat: int, six: Card) -> Step:
        self.move(six, self.caught[seat])
        if len(self.caught[seat]) == SIXES_TO_WIN:
            reason = say("three_sixes", seat=seat)
            yield pause(1.5, reason)
            self.score(reason)

    def take_rewards(self, seat: int) -> Step:
        """The run's bonus and its action cards. Each is compulsory, or skipped if it cannot be."""
        run, hand = self.state.run, self.hands[seat]
        bonus = bonus_of(run)
        if bonus == STEALS and (sixes := self.unlocked(self.others(seat))):
            yield pause(0.7, BONUSES[bonus])
            six: Card = yield ask(seat, "choose_steal", sixes, auto=True)
            self.shout("steals", seat=seat, rival=six.zone.owner, card=six)
            yield from self.capture(seat, six)
        elif bonus == LOCKS and (sixes := self.unlocked([seat])):
            yield pause(0.7, BONUSES[bonus])
            six = yield ask(seat, "choose_lock", sixes, auto=True)
            self.state.locked.append(six.face)
            self.shout("locks", seat=seat, card=six)
        for _ in range(run.count(CATTURAMOSTRI)):
            if sixes := self.unlocked(self.others(seat)):
                six = yield ask(seat, "choose_six_for_hand", sixes, auto=True)
                self.shout("takes_six", seat=seat, rival=six.zone.owner, card=six)
                self.move(six, hand)
        for _ in range(run.count(PRENDITEMPO) + (bonus == TAKES)):
            rival: int = yield pick_rival(self, seat, "choose_hand")
            take_at_random(self, self.hands, seat, rival)
            yield pause(0.9, say("takes_card", seat=seat, rival=rival))
            self.refill(rival)

    def unlocked(self, seats: Sequence[int]) -> list[Card]:
        locked = self.state.locked
        return [card for seat in seats for card in self.caught[seat] if card.face not in locked]

    def refill(self, seat: int) -> None:
        """Draw up to five. The deck is rebuilt as soon as its last card is drawn."""
        hand = self.hands[seat]
        while len(hand) < HAND_SIZE:
            self.move(self.deck.top, hand)
            if not self.deck:
                self.state.decks_used += 1
                rebuild(self, self.deck, self.waste, self.matched[:-1])

    def end_deck(self) -> None:
        extra = self.state.decks_used - DECKS[self.players]
        if extra < 0:
            return
        if sole_best([len(sixes) for sixes in self.caught]) is not None:
            self.score("most_sixes")
        if extra == MOST_EXTRA_DECKS:
            self.score(say("still_level", n=MOST_EXTRA_DECKS))
        self.state.tie_break = True
        self.shout("level")

    def score(self, reason: str | Text) -> NoReturn:
        caught = [len(sixes) for sixes in self.caught]
        loose = [len(self.unlocked([seat])) for seat in self.seats]
        sheet = [
            line("sixes_loose", loose),
            line("sixes_locked", [caught[seat] - loose[seat] for seat in self.seats]),
        ]
        self.finish(reason, caught, unit="sixes", sheet=sheet)

    def layout(self) -> Json:
        piles = box(
            pile(self.waste, "discards", style="uncounted"),
            pile(self.matched, "matched", style="uncounted"),
            pile(self.deck, "deck"),
            style="piles",
        )
        return table(
            top=[spot("status")],
            centre=[piles, spot("meter")],
            seats=[
                [fan(hand), row(sixes, "caught", slots=SIXES_TO_WIN, style="nets")]
                for hand, sixes in zip(self.hands, self.caught, strict=True)
            ],
        )

    def pieces(self) -> Iterator[Piece]:
        state, decks = self.state, DECKS[self.players]
        if state.tie_break:
            yield badge("decks", "status", "extra_deck", style="alert")
        else:
            deck = min(state.decks_used + 1, decks)
            yield badge("decks", "status", say("deck_of", n=deck, total=decks))
        for length in range(1, HAND_SIZE + 1):
            notch = f"notch_{length}" if length in BONUSES else say("notch", n=length)
            style = "notch"
            if length <= len(state.run):
                style += " reached" if bonus_of(state.run) else " idle"
            yield badge(f"notch{length}", "meter", notch, label=BONUSES.get(length), style=style)
        for sixes in self.caught:
            for six in sixes:
                if six.face in state.locked:
                    yield mark(six, "locked", label="locked")


def can_be_top(face: Face) -> bool:
    return face.kind == MONSTER and face.value != PREY


def playable(hand: Sequence[Card], top: Face) -> list[Card]:
    return [card for card in hand if card.face.kind != MONSTER or alike(card.face, top)]


def colour_changes(hand: Sequence[Card], top: Face) -> list[Card]:
    """What must follow a mostrodispetto, if there is any."""
    return [card for card in hand if can_be_top(card.face) and card.face.family != top.family]


def bonus_of(run: Sequence[Face]) -> int:
    """The length that counts for a bonus: action cards alone earn none."""
    return len(run) if any(face.kind == MONSTER for face in run) else 0
