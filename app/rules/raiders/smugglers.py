"""Smugglers and Strugglers: two secret cards each, to cash for doubloons or to swing a majority."""

from collections.abc import Iterator
from functools import partial

from app.rules.engine import (
    Button,
    Card,
    Face,
    Node,
    Option,
    Sight,
    Step,
    pause,
    row,
    say,
    together,
)
from app.rules.raiders import numbers
from app.rules.raiders.cards import GOODS
from app.rules.raiders.expansion import Action, Expansion, Holding, SeatVariable
from app.rules.raiders.position import RaidersPosition

#: Each pair of Goods in the order in which its card is named and drawn.
PAIRS = [tuple(sorted(pair, key=GOODS.index)) for pair in numbers.SMUGGLER_PAIRS]
#: The two Goods of each face.
SMUGGLERS = {Face("-".join(["smuggler", *pair]), "smuggler"): pair for pair in dict.fromkeys(PAIRS)}
SMUGGLER_CARDS = [face for face, pair in SMUGGLERS.items() for _ in range(PAIRS.count(pair))]
#: The doubloons for a player's first Smuggler, and for their second.
CASH = (1, 2)
NONE = -1
PLAY_NONE = Button("no_smuggler", style="quiet")


class Smugglers(Expansion):
    option = "smugglers_and_strugglers"

    #: The number of the Good that each seat played at the end.
    smuggled = SeatVariable(NONE)

    def __init__(self, game: RaidersPosition) -> None:
        super().__init__(game)
        self.unused = game.zone("unused_smugglers")
        self.hands = game.zones("smugglers", Sight.OWNER)

    def set_up(self) -> None:
        self.game.fill(self.unused, SMUGGLER_CARDS)
        self.game.shuffle(self.unused)
        self.game.deal(self.unused, self.hands, len(CASH))

    def free_actions(self, seat: int) -> Iterator[Option]:
        hand = self.hands[seat]
        for card in hand:
            gain = CASH[-len(hand)]
            action = Action("cash", "free", partial(self.cash, seat, card, gain), [card])
            label = say("cash_smuggler", n=self.game.doubloons_gained(seat, gain))
            yield Option(action, [card], label, "sym-doubloon", "secondary", confirm=True)

    def cash(self, seat: int, card: Card, gain: int) -> Step:
        self.game.move(card, self.unused)
        gained = self.game.doubloons_gained(seat, gain)
        self.game.log("cashed" if gained else "cashed_for_nothing", seat=seat, n=gained)
        yield from self.game.gain_doubloons(seat, gain)

    def before_scoring(self) -> Step:
        game = self.game
        prompts = {seat: say("play_smuggler") for seat in game.seats if self.hands[seat]}
        played = yield together({**prompts}, self.goods_on_offer, waiting="choosing_smugglers")
        for hand in self.hands:
            game.show(hand)
        for seat, good in played.items():
            if good is not PLAY_NONE:
                self.smuggled[seat] = GOODS.index(good)
                game.shout("smuggled", seat=seat, good=good)
        if played:
            yield pause(2.5)

    def goods_on_offer(self, seat: int) -> list[Option | Button]:
        held = {good for card in self.hands[seat] for good in SMUGGLERS[card.face]}
        goods = [good for good in GOODS if good in held]
        return [*(Option(g, label=g, art=f"sym-{g}", style="chip") for g in goods), PLAY_NONE]

    def add_to_majorities(self, seat: int, counts: dict[str, int]) -> None:
        if self.smuggled[seat] != NONE:
            counts[GOODS[self.smuggled[seat]]] += numbers.SMUGGLER_GOODS

    def kept(self, seat: int) -> Iterator[Node]:
        yield row(self.hands[seat], "smugglers", style="smugglers bare", back="doubloon")

    def holdings(self) -> Iterator[Holding]:
        yield Holding("smugglers", "sym-smuggler", [len(hand) for hand in self.hands])
