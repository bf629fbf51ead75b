"""Scala di Mostri: lay down runs of one colour, add to them, and go out on a sKatto!."""

from collections.abc import Iterator
from types import MappingProxyType
from typing import NoReturn

from app.rules.engine import (
    Asking,
    Card,
    Face,
    Info,
    Json,
    Option,
    Piece,
    Ratings,
    Step,
    TableOption,
    Text,
    ask,
    pause,
    say,
)
from app.rules.skattomostro.deck import (
    BASE,
    DECK,
    MONSTER,
    MONSTERS,
    SKATTO,
    all_of,
)
from app.rules.skattomostro.scala_di_mostri import table
from app.rules.skattomostro.scala_di_mostri.position import (
    MOST_ROUNDS,
    MOST_ROUNDS_IF_LONG,
    NEIGHBOURS,
    RUNGS,
    TRIOS,
    TRIOS_TO_ADD,
    TRIOS_TO_TAKE,
    ScalaDiMostriPosition,
)
from app.rules.skattomostro.shared import draw_rebuilding, finish_by_cards_left

HAND_SIZE = 10
#: By whether the player can lay a trio, and whether they can add to a run.
PROMPTS = {
    (True, True): "lay_add_or_discard",
    (True, False): "lay_or_discard",
    (False, True): "add_or_discard",
    (False, False): "discard",
}


class ScalaDiMostri(ScalaDiMostriPosition):
    info = Info(
        id="scala-di-mostri",
        name="Scala di Mostri",
        deck=DECK,
        players=(2, 3, 4),
        age=7,
        minutes=(20, 30),
        categories=("relax", "classics"),
        options=(TableOption("long_limit", house_rule=True),),
        ratings=Ratings(complexity=1, concentration=2, strategy=2, luck=2),
        goal_art=("back back back", "green-2 green-3 green-4", "skatto-base"),
    )
    printed = MappingProxyType(
        {"most_rounds": MOST_ROUNDS, "most_rounds_if_long": MOST_ROUNDS_IF_LONG}
    )

    def set_up(self) -> None:
        self.fill(self.deck, [*MONSTERS, *all_of(BASE)])
        self.shuffle(self.deck)
        self.deal(self.deck, self.hands, HAND_SIZE)

    def step(self) -> Step:
        """One turn."""
        state, seat = self.state, self.state.turn
        hand = self.hands[seat]
        if (yield from self.wants_the_discard(seat)):
            self.log("took_discard", seat=seat, card=self.discards.top)
            self.move(self.discards.top, hand)
            card = hand[hand.faces.index(BASE)]
        else:
            draw_rebuilding(self, self.deck, hand, self.discards, keep_top=True)
            card = yield from self.lay_and_choose_discard(seat)
        self.move(card, self.discards)
        self.log("discarded", seat=seat, card=card)
        if not hand:
            yield pause(1.5, say("went_out", seat=seat))
            self.score(say("won", seat=seat))
        state.turns_played += 1
        if state.turns_played >= self.most_rounds * self.players:
            self.score(say("out_of_turns", n=self.most_rounds))
        state.turn = self.after(seat)

    def wants_the_discard(self, seat: int) -> Asking[bool]:
        """Asked with or without a sKatto! to pay, or the question would tell who has one."""
        discards = self.discards
        if self.state.trios[seat] < TRIOS_TO_TAKE or not discards or discards.top.face is BASE:
            return False
        if self.hands[seat].find(BASE):
            source = yield ask(seat, "draw_or_take", [self.deck, discards])
        else:
            source = yield ask(seat, "draw", [self.deck])
        return source is discards

    def lay_and_choose_discard(self, seat: int) -> Asking[Card]:
        """At most one trio and one addition, in either order."""
        state, hand = self.state, self.hands[seat]
        laid = added = False
        state.just_drawn = True
        while len(hand) > 1:
            trios = [] if laid else self.trios_to_lay(seat)
            additions = [] if added else self.cards_to_add(seat)
            discards = [Option(card, [card, self.discards], then="tap_discards") for card in hand]
            prompt = PROMPTS[bool(trios), bool(additions)]
            choice: Card | list[Card] = yield ask(seat, prompt, [*trios, *additions, *discards])
            state.just_drawn = False
            if isinstance(choice, Card):
                return choice
            for card in choice:
                self.move(card, self.runs, RUNGS[card.face])
            if len(choice) == 1:
                added = True
                self.log("added", seat=seat, card=choice[0])
            else:
                laid = True
                self.count_trio(seat, choice[0].face)
        yield pause(0.8)
        return hand.top

    def trios_to_lay(self, seat: int) -> list[Option]:
        held = {card.face: card for card in self.hands[seat]}
        options = []
        for lowest in held:
            trio = TRIOS.get(lowest)
            if trio and trio[1] in held and trio[2] in held and self.can_spare(seat, 3):
                label = say("lay", family=lowest.family, numbers=numbers_from(lowest))
                art = " ".join([face.id for face in trio])
                cards = [held[face] for face in trio]
                options.append(Option(cards, label=label, art=art, style="trio"))
        return options

    def cards_to_add(self, seat: int) -> list[Option]:
        """There is one of each Monster, so a card next to a laid one is at the end of a run."""
        if self.state.trios[seat] < TRIOS_TO_ADD or not self.can_spare(seat, 1):
            return []
        laid = set(self.runs.faces)
        return [
            Option([card], [card, RUNGS[card.face]], any_order=True, then="finish_adding")
            for card in self.hands[seat]
            if not laid.isdisjoint(NEIGHBOURS.get(card.face, ()))
        ]

    def count_trio(self, seat: int, lowest: Face) -> None:
        self.state.trios[seat] += 1
        self.shout("laid", seat=seat, family=lowest.family, numbers=numbers_from(lowest))
        if self.state.trios[seat] == TRIOS_TO_TAKE:
            self.log("may_now_take", seat=seat)
        elif self.state.trios[seat] == TRIOS_TO_ADD:
            self.log("may_now_add", seat=seat)

    def score(self, reason: Text) -> NoReturn:
        kinds = {"monsters_left": [MONSTER], "skattos_left": [SKATTO]}
        finish_by_cards_left(self, self.hands, reason, kinds)

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)


def numbers_from(lowest: Face) -> str:
    return "-".join([str(face.value) for face in TRIOS[lowest]])
