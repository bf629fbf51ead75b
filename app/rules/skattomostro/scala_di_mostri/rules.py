"""Scala di Mostri: lay down runs of one colour, add to them, and go out on a sKatto!."""

from collections.abc import Iterator
from typing import NoReturn

from msgspec import Struct

from app.rules.engine import (
    Asking,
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
    board,
    box,
    counter,
    fan,
    only,
    pause,
    pile,
    place,
    say,
    spot,
    table,
)
from app.rules.skattomostro.deck import (
    BASE,
    DECK,
    FAMILIES,
    MONSTER,
    MONSTERS,
    SKATTO,
    VALUES,
    all_of,
    monsters,
)
from app.rules.skattomostro.shared import draw_rebuilding, finish_by_cards_left

HAND_SIZE = 10
TRIOS_TO_TAKE = 1
TRIOS_TO_ADD = 2
MOST_ROUNDS = 50

#: Each Monster has its own rung on its family's ladder.
RUNGS = {face: f"rung-{face.id}" for face in MONSTERS}
NEIGHBOURS = {
    face: monsters([face.family], {face.value - 1, face.value + 1} & {*VALUES}) for face in MONSTERS
}
#: The trio that starts at each Monster from 1 to 4.
TRIOS = {
    face: monsters([face.family], range(face.value, face.value + 3))
    for face in monsters(values=VALUES[:-2])
}


class State(Struct):
    turn: int
    trios: list[int]
    turns_played: int = 0
    just_drawn: bool = False


class ScalaDiMostri(Game):
    info = Info(
        id="scala-di-mostri",
        name="Scala di Mostri",
        deck=DECK,
        players=(2, 3, 4),
        age=7,
        minutes=(20, 30),
        categories=("relax", "classics"),
    )
    state: State

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.state = State(turn=self.first, trios=[0] * self.players)
        self.deck = self.zone("deck")
        self.discards = self.zone("discards", Sight.TOP)
        self.runs = self.zone("runs", Sight.OPEN)
        self.hands = self.zones("hand", Sight.OWNER)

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
        if state.turns_played >= MOST_ROUNDS * self.players:
            self.score(say("out_of_turns", n=MOST_ROUNDS))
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
            prompt = "lay_or_discard" if trios else "add_or_discard" if additions else "discard"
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

    def can_spare(self, seat: int, count: int) -> bool:
        """A discard must be left, and only a sKatto! may be the last card."""
        left = len(self.hands[seat]) - count
        return left > 1 or (left == 1 and BASE in self.hands[seat].faces)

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
        rungs = [
            place(
                rung,
                FAMILIES.index(face.family),
                len(VALUES) - face.value,
                style=f"{face.family} rung-{face.value}",
                label=face.id,
                art=f"sym-{face.family}",
                caption=str(face.value),
            )
            for face, rung in RUNGS.items()
        ]
        piles = box(
            spot("status"),
            pile(self.deck, "deck"),
            pile(self.discards, "discards"),
            style="piles",
            down=True,
        )
        return table(
            centre=[box(board("ladders", rungs, cards=self.runs, cell=0.76), piles)],
            seats=[[fan(hand)] for hand in self.hands],
            seating="strip",
        )

    def pieces(self) -> Iterator[Piece]:
        state = self.state
        this_round = min(state.turns_played // self.players + 1, MOST_ROUNDS)
        yield counter("round", "status", f"{this_round}/{MOST_ROUNDS}", "round", style="stacked")
        if state.just_drawn:
            drawn = self.hands[state.turn].top
            yield badge("new", drawn, "new", label="new_card", style="light", to=only(state.turn))
        for seat, trios in enumerate(state.trios):
            yield counter(f"trios{seat}", seat, trios, say("trios", n=trios))
            if trios >= TRIOS_TO_TAKE:
                art = f"fig-{BASE.id}"
                yield badge(f"takes{seat}", seat, art=art, label="may_take", style="light right")
            if trios >= TRIOS_TO_ADD:
                yield badge(f"adds{seat}", seat, "plus_one", label="may_add", style="light right")


def numbers_from(lowest: Face) -> str:
    return "-".join([str(face.value) for face in TRIOS[lowest]])
