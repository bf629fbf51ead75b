"""Caccia al Ladro: shed your hand in sets of Monsters, or bring the two thieves together."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple, NoReturn

from app.rules.engine import (
    Card,
    Chance,
    Info,
    Json,
    Option,
    Piece,
    Ratings,
    Step,
    Text,
    ask,
    confine,
    only,
    pause,
    say,
)
from app.rules.skattomostro.caccia_al_ladro import table
from app.rules.skattomostro.caccia_al_ladro.position import (
    THIEF,
    TRIPLE,
    CacciaAlLadroPosition,
    thieves,
)
from app.rules.skattomostro.deck import (
    BASE,
    DECK,
    MONSTER,
    MONSTERS,
    SKATTO,
    SPECIAL,
    all_of,
)
from app.rules.skattomostro.shared import (
    draw_rebuilding,
    finish_by_cards_left,
    one_colour,
    take_at_random,
)

CARDS = (*MONSTERS, *all_of(BASE), THIEF, THIEF)
INNOCENT = frozenset(CARDS) - {THIEF}
HAND_SIZE = 6
MOST_TURNS = 600

#: A set as it is laid, and last its closing card.
Lay = tuple[Card, ...]


class Look(NamedTuple):
    skatto: Card
    at: int


class CacciaAlLadro(CacciaAlLadroPosition):
    info = Info(
        id="caccia-al-ladro",
        name="Caccia al Ladro",
        deck=DECK,
        players=(2, 3, 4, 5, 6),
        age=6,
        minutes=(10, 20),
        categories=("luck", "young"),
        ratings=Ratings(complexity=1, concentration=1, strategy=1, luck=2),
        goal_art=("red-1 red-3 red-5", "ladrodirullini ladrodirullini", "skatto-base"),
    )

    def set_up(self) -> None:
        self.fill(self.deck, CARDS)
        self.shuffle(self.deck)
        while self.would_deal_both_thieves():
            self.shuffle(self.deck)
        self.deal(self.deck, self.hands, HAND_SIZE)

    def would_deal_both_thieves(self) -> bool:
        dealt = self.deck[-HAND_SIZE * self.players :]
        return any(len(thieves(dealt[seat :: self.players])) == 2 for seat in self.seats)

    def step(self) -> Step:
        """One turn."""
        state, seat = self.state, self.state.turn
        hand = self.hands[seat]
        draw_rebuilding(self, self.deck, hand, self.discards)
        if len(pair := thieves(hand)) == 2:
            declare = Option(tuple(pair), label="declare", art=THIEF.id)
            yield from self.declare(seat, (yield ask(seat, "show_thieves", [declare])))
        monsters = [card for card in hand if card.face.kind == MONSTER]
        sets, looks = set_buttons(monsters, len(hand)), self.looks(seat)
        choice = yield ask(seat, turn_prompt(monsters, looks, sets), [*monsters, *looks, *sets])
        if isinstance(choice, Card):
            self.move(choice, self.discards)
            self.log("discarded", seat=seat, card=choice)
        elif isinstance(choice, Look):
            yield from self.exchange(seat, choice)
        else:
            yield from self.lay_set(seat, choice)
        state.turn = self.after(seat)
        state.turns_played += 1
        if state.turns_played == MOST_TURNS:
            self.score(say("out_of_turns", n=MOST_TURNS))

    def looks(self, seat: int) -> list[Option]:
        """Each sKatto!, and then the rival to look at, unless there is only one."""
        return [
            Option(
                Look(card, rival),
                [card, rival] if self.players > 2 else [card],
                then="choose_to_look",
            )
            for card in self.hands[seat]
            if card.face is BASE
            for rival in self.others(seat)
        ]

    def lay_set(self, seat: int, ways: list[Lay]) -> Step:
        hand, cards = self.hands[seat], ways[0]
        if len(cards) < len(hand):
            if all(way[:TRIPLE] == cards[:TRIPLE] for way in ways) and not one_colour(cards):
                cards = yield ask(seat, "choose_closing", [Option(w, w[TRIPLE:]) for w in ways])
            else:
                prompt = say("choose_four", family=cards[0].face.family)
                cards = yield ask(seat, prompt, [Option(w, w, any_order=True) for w in ways])
        self.move_all(cards, self.on_show)
        self.log("laid", seat=seat, cards=cards[:-1], card=cards[-1])
        self.shout("triple" if hand else "goes_out", seat=seat)
        yield pause(2, say("triple" if hand else "goes_out", seat=seat))
        if not hand:
            self.score(say("won_by_going_out", seat=seat))
        self.move_all(self.on_show, self.discards)

    def exchange(self, seat: int, look: Look) -> Step:
        """Look at one hand, then rob any rival at random, who robs you back."""
        self.move(look.skatto, self.discards)
        self.log("looks", seat=seat, rival=look.at)
        self.state.looked_at = look.at
        self.show(self.hands[look.at], only(seat))
        looking = say("looking", seat=seat, rival=look.at)
        rival: int = yield ask(seat, "choose_to_rob", self.others(seat), waiting=looking)
        self.hide(self.hands[look.at])
        self.state.looked_at = None
        for taker, giver in (seat, rival), (rival, seat):
            take_at_random(self, self.hands, taker, giver)
            yield pause(1.3, say("takes_card", seat=taker, rival=giver))
        for trader in seat, rival:
            if len(pair := thieves(self.hands[trader])) == 2:
                self.disclose()
                yield from self.declare(trader, pair)

    def declare(self, seat: int, pair: Sequence[Card]) -> Step:
        self.move_all(pair, self.on_show)
        self.shout("both_thieves", seat=seat)
        yield pause(2, say("both_thieves", seat=seat))
        self.move_all(pair, self.hands[seat])
        self.score(say("won_by_thieves", seat=seat), [seat])

    def score(self, reason: Text, winners: list[int] | None = None) -> NoReturn:
        kinds = {"monsters": [MONSTER], "skattos": [SKATTO], "thieves": [SPECIAL]}
        finish_by_cards_left(self, self.hands, reason, kinds, winners)

    def constrain(self, unseen: Sequence[Card], chance: Chance) -> None:
        """Both thieves in one hand would have ended the match."""
        for hand in self.hands:
            if len(pair := thieves(hand)) == 2:
                stays = min(pair, key=lambda card: card in unseen)
                confine([card for card in hand if card is not stays], INNOCENT, unseen, chance)

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)


def turn_prompt(monsters: list[Card], looks: list[Option], sets: list[Option]) -> str:
    if sets:
        return "lay_and_win" if sets[0].label == "go_out" else "lay_or_discard"
    if not monsters:
        return "play_skatto"
    return "discard_or_look" if looks else "discard"


def set_buttons(monsters: list[Card], held: int) -> list[Option]:
    """A button for going out and for each colour's triple. Its answer is the ways to lay it."""
    monsters = sorted(monsters, key=lambda card: card.face.id)
    colours: dict[str, list[Card]] = {}
    for card in monsters:
        colours.setdefault(card.face.family, []).append(card)
    buttons = []
    if len(monsters) == held and (lay := going_out(monsters)):
        buttons.append(Option([lay], label="go_out"))
    if held > TRIPLE + 1:
        for family, cards in colours.items():
            if len(cards) >= TRIPLE and (ways := triples_closed(cards, monsters)):
                label = say("lay_triple", family=family)
                buttons.append(Option(ways, label=label, art=f"sym-{family}"))
    return buttons


def triples_closed(of_a_colour: list[Card], monsters: list[Card]) -> list[Lay]:
    """Every four cards that are three of this colour and any Monster."""
    others = [card for card in monsters if card not in of_a_colour]
    mixed = [(*triple, last) for triple in combinations(of_a_colour, TRIPLE) for last in others]
    return [*mixed, *combinations(of_a_colour, TRIPLE + 1)]


def going_out(monsters: list[Card]) -> Lay | None:
    """A sorted hand as a set and a closing card, if it is one. Six of a colour is two triples."""
    for last in monsters:
        rest = [card for card in monsters if card is not last]
        six_of_a_number = len(rest) == HAND_SIZE and len({card.face.value for card in rest}) == 1
        if six_of_a_number or (one_colour(rest[:TRIPLE]) and one_colour(rest[TRIPLE:])):
            return (*rest, last)
    return None
