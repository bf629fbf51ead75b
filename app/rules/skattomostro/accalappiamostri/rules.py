"""AccalappiaMostri: play runs of matching cards to catch, steal and lock three 6s."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NoReturn

from app.rules.engine import (
    Card,
    Info,
    Json,
    Option,
    Piece,
    Ratings,
    Step,
    TableOption,
    Text,
    ask,
    line,
    pause,
    say,
    sole_best,
)
from app.rules.skattomostro.accalappiamostri import table
from app.rules.skattomostro.accalappiamostri.position import (
    BONUSES,
    DECKS,
    HAND_SIZE,
    LOCKS,
    PREY,
    SIXES_TO_WIN,
    STEALS,
    TAKES,
    AccalappiaMostriPosition,
    bonus_of,
    can_be_top,
    colour_changes,
    playable,
)
from app.rules.skattomostro.deck import (
    CATTURAMOSTRI,
    DECK,
    FLASH,
    MONSTER,
    MONSTERS,
    MOSTRODISPETTO,
    PRENDITEMPO,
    all_of,
)
from app.rules.skattomostro.shared import pick_rival, rebuild, take_at_random

CARDS = (*MONSTERS, *all_of(FLASH, PRENDITEMPO, MOSTRODISPETTO, CATTURAMOSTRI))
MOST_EXTRA_DECKS = 5


DONE = Option(None, label="done")


class AccalappiaMostri(AccalappiaMostriPosition):
    info = Info(
        id="accalappiamostri",
        name="AccalappiaMostri",
        deck=DECK,
        players=(2, 3, 4, 5, 6),
        age=8,
        minutes=(15, 30),
        categories=("favourites",),
        options=(TableOption("take_or_lock", house_rule=True),),
        ratings=Ratings(complexity=2, concentration=2, strategy=2, luck=2),
        goal_art=("red-6 blue-6 green-6", "red-3 red-6", "red-2 blue-2 blue-4 blue-5"),
    )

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
        openings = self.openings(self.hands[seat])
        choice = yield ask(seat, self.how_to_open(openings), openings)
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

    def how_to_open(self, openings: Sequence[Card | Option]) -> Text:
        """The prompt names only the kinds of opening that there are."""
        kinds = [each.face.kind for each in openings if type(each) is Card]
        can_dump = len(kinds) < len(openings)
        if MONSTER in kinds:
            top = self.matched.top.face
            key = "play_matching" if can_dump else "play_monster"
            return say(key, family=top.family, n=top.value)
        if kinds:
            return say("action_or_dump" if can_dump else "play_action")
        return say("must_dump")

    def how_to_go_on(self, seat: int, more: Sequence[Card]) -> str:
        if bonus_of(self.state.run) == STEALS and self.unlocked(self.others(seat)):
            return "stop_to_steal"
        return "play_more" if more else "nothing_fits"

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
                card = yield ask(seat, self.how_to_go_on(seat, more), [*more, DONE])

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
        elif bonus == LOCKS and self.forfeits_lock(seat, run):
            self.log("no_lock", seat=seat)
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
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)
