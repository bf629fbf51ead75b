"""ProteggiMostro: capture by number on the table, steal piles by colour, and guard your own."""

from collections.abc import Iterator, Sequence

from app.rules.engine import (
    Card,
    Info,
    Json,
    Option,
    Piece,
    Ratings,
    Step,
    TableOption,
    Zone,
    ask,
    line,
    pause,
    say,
    slot_id,
)
from app.rules.skattomostro.deck import (
    DECK,
    MONSTER,
    MONSTERS,
    copies,
)
from app.rules.skattomostro.proteggimostro import table
from app.rules.skattomostro.proteggimostro.position import (
    LATER_DEALS,
    SHIELD,
    SPLIT,
    SWAP,
    SWEEP,
    ProteggiMostroPosition,
    Target,
)

#: By the number of players, so that the deals use up the deck exactly.
SPECIALS = {
    2: {SHIELD: 4, SWAP: 2, SPLIT: 2, SWEEP: 2},
    3: {SHIELD: 3, SWAP: 2, SPLIT: 2, SWEEP: 2},
    4: {SHIELD: 4, SWAP: 3, SPLIT: 3, SWEEP: 2},
    5: {SHIELD: 4, SWAP: 3, SPLIT: 3, SWEEP: 2},
}
FIRST_DEAL = {2: 2, 3: 4, 4: 3, 5: 3}


class ProteggiMostro(ProteggiMostroPosition):
    info = Info(
        id="proteggimostro",
        name="ProteggiMostro",
        deck=DECK,
        players=(2, 3, 4, 5),
        age=6,
        minutes=(20, 30),
        categories=("luck", "young", "relax", "classics"),
        options=(
            TableOption("split_own_pile", house_rule=True),
            TableOption("swap_past_shield", house_rule=True),
        ),
        ratings=Ratings(complexity=2, concentration=1, strategy=2, luck=3),
        goal_art=("back back back", "red-3 blue-3", "green-5 green-2"),
    )

    def set_up(self) -> None:
        self.fill(self.deck, [*MONSTERS, *copies(SPECIALS[self.players])])
        self.shuffle(self.deck)
        self.deal(self.deck, self.hands, FIRST_DEAL[self.players])

    def step(self) -> Step:
        """One card, and a new deal when all hands are empty."""
        seat = self.state.turn
        options = [option for card in self.hands[seat] for option in self.ways(seat, card)]
        card, target = yield ask(seat, what_to_play(options), options)
        if card.face.kind == MONSTER:
            yield from self.play_monster(seat, card, target)
        elif card.face is SHIELD:
            self.move_all(self.shields[seat], self.spent)
            self.move(card, self.shields[seat])
            self.shout("shields", seat=seat)
        else:
            yield from self.play_special(seat, card, target)
        self.state.turn = self.after(seat)
        if not any(self.hands):
            yield pause(1.2, "new_deal" if self.deck else "all_played")
            if not self.deck:
                sizes = [len(cards) for cards in self.piles]
                self.finish("largest_pile", sizes, unit="cards", sheet=[line("in_pile", sizes)])
            self.deal(self.deck, self.hands, LATER_DEALS)
            self.log("new_deal" if self.deck else "last_deal")

    def ways(self, seat: int, card: Card) -> list[Option]:
        """One tap if a card can do only one thing. A swap can hurt, so it always takes two."""
        targets = self.targets(seat, card.face)
        if len(targets) == 1 and (card.face is not SWAP or targets[0] is None):
            return [Option((card, targets[0]), [card])]
        if card.face.kind == MONSTER:
            then = "steal_or_lay" if targets[0] is None else "steal_or_capture"
        else:
            then = "choose_swap" if card.face is SWAP else "choose_split"
        free = slot_id(self.table, len(self.table))
        return [
            Option((card, target), [card, free if target is None else target], then=then)
            for target in targets
        ]

    def play_monster(self, seat: int, card: Card, target: Target) -> Step:
        if target is None:
            self.move(card, self.table)
            self.log("laid", seat=seat, card=card)
        elif isinstance(target, Card):
            self.move(card, self.table, at=self.table.index(target))
            self.log("captures", seat=seat, card=card, other=target)
            yield pause(0.8, say("captures", seat=seat, card=card, other=target))
            self.win(seat, [target, card])
        else:
            self.log("played", seat=seat, card=card)
            self.shout("steals", seat=seat, rival=target.owner)
            self.move(card, target)
            yield pause(1.1, say("steals", seat=seat, rival=target.owner))
            self.win(seat, target)

    def play_special(self, seat: int, card: Card, target: Target) -> Step:
        """Its effect is compulsory, and with no target there is none."""
        self.move(card, self.spent)
        self.log("played", seat=seat, card=card)
        yield pause(1, say("played", seat=seat, card=card))
        if card.face is SWEEP and self.table:
            self.shout("sweeps", seat=seat)
            self.win(seat, self.table)
        elif not isinstance(target, Zone):
            self.shout("no_effect", seat=seat)
        elif card.face is SWAP:
            self.shout("swaps", seat=seat, rival=target.owner)
            self.drop_shield(seat)
            self.drop_shield(self.piles.index(target))
            self.swap(self.piles[seat], target)
        elif target is self.piles[seat]:
            self.shout("splits_own", seat=seat)
            self.shuffle(target)
        else:
            self.shout("splits", seat=seat, rival=target.owner)
            self.shuffle(target)
            self.win(seat, target[: (len(target) + 1) // 2])

    def win(self, seat: int, cards: Sequence[Card]) -> None:
        self.drop_shield(seat)
        self.move_all(cards, self.piles[seat])

    def drop_shield(self, seat: int) -> None:
        if self.shields[seat]:
            self.move_all(self.shields[seat], self.spent)
            self.log("shield_gone", seat=seat)

    def layout(self) -> Json:
        return table.layout(self)

    def pieces(self) -> Iterator[Piece]:
        return table.pieces(self)


def what_to_play(options: Sequence[Option]) -> str:
    """The prompt names the best that a Monster in hand can do."""
    plays = (option.value for option in options)
    prizes = {type(target) for card, target in plays if card.face.kind == MONSTER}
    if Zone in prizes:
        return "can_steal"
    if Card in prizes:
        return "can_capture"
    if not prizes:
        return "play_special"
    has_special = any(option.value[0].face.kind != MONSTER for option in options)
    return "lay_or_special" if has_special else "lay_monster"
