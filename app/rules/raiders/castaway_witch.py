"""The Witch: two majorities are worth more, and one of the two is a secret."""

from collections.abc import Iterator, Sequence

from app.rules.engine import Card, Chance, Node, confine, only, row
from app.rules.raiders.cards import GOODS, GOODS_FACES, good_of
from app.rules.raiders.castaway import Castaway
from app.rules.raiders.expansion import Play
from app.rules.raiders.position import RaidersPosition

MAJORITY_POINTS = 10


class Witch(Castaway):
    option = "castaway_witch"

    def __init__(self, game: RaidersPosition) -> None:
        super().__init__(game)
        #: The open card, then the hidden one.
        self.cards = game.zone("witch", backs=True)

    def set_up(self) -> None:
        game = self.game
        for good in game.chance.shuffled(GOODS)[:2]:
            card = game.chance.choice([card for card in game.deck if good_of(card) == good])
            game.move(card, self.cards, face_up=not self.cards)

    def constrain(self, unseen: Sequence[Card], chance: Chance) -> None:
        shown, hidden = self.cards
        other_goods = [face for face in GOODS_FACES if face.family != good_of(shown)]
        confine([hidden], other_goods, unseen, chance)

    def spy(self, seat: int) -> None:
        self.game.show(self.cards, only(seat))

    def before_scoring(self) -> Play:
        self.game.show(self.cards)
        return ()

    def majority_points(self, good: str, points: int) -> int:
        return MAJORITY_POINTS if good in map(good_of, self.cards) else points

    def known_majority_points(self, good: str, points: int) -> int:
        is_shown = any(card.face_up and good_of(card) == good for card in self.cards)
        return MAJORITY_POINTS if is_shown else points

    def shelf(self) -> Iterator[Node]:
        yield row(self.cards, "witch_cards", style="witch bare")
