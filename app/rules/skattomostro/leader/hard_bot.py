"""Leader, played well: count the cards, keep the lead, and spend a trump only on a rich trick.

The weights were fitted to matches against the normal bot, at tables of two and of four.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from app.rules.engine import Card, Face, Turn
from app.rules.skattomostro.deck import MONSTERS
from app.rules.skattomostro.leader import bot
from app.rules.skattomostro.leader.bot import FAMILY
from app.rules.skattomostro.leader.position import winning_card
from app.rules.skattomostro.leader.rules import Leader

SEARCHES = True

#: How near a whole family is, by the cards of it in one pile, while no other pile has any.
NEARNESS = (0, 0.03, 0.08, 0.17, 0.33, 0.6, 1)
#: For a trick that we take: our families come nearer, and others' are spoilt. Then if we lose it.
BUILD, SPOIL, THEY_BUILD, THEY_SPOIL = 15, 11, -21, -38
#: For the trick itself, the lead that it gives with a full deck, a 1, a 6 and a card of the run.
TRICK, LEAD, ONE, SIX, RUN = 24, 19, 5, 3.3, 12
#: For the trick after which someone else draws the trump that lies face up.
LAST_DRAW = -51
#: For spending a trump: any, with a full deck, each of its points, our last, and to lead.
TRUMP, EARLY_TRUMP, TRUMP_POINT, LAST_TRUMP, LED_TRUMP = -7, -29, -1.1, -11, -11
#: For spending another card: each unseen one that it beats, each that beats it, the same when
#: it is led, and each of its colour that we keep.
BEATS, BEATEN, LED_AND_BEATEN, MATE = -4.2, 1.2, -1, 3.7
#: The chance that a rival's unseen trump is held and played, and if they let the last trick go.
TRUMPING, TRUMPING_AFTER_A_PASS = 0.9, 0.4


def choose(turn: Turn[Leader]) -> Any:
    return bot.choose(turn) if turn.game.teams else turn.best(Count(turn).worth)


class Count:
    """Where the cards are, as far as one seat knows."""

    def __init__(self, turn: Turn[Leader]) -> None:
        game = self.game = turn.game
        self.seat, self.trumps = turn.seat, game.state.trumps
        self.hand = game.hands[turn.seat].faces
        self.taker = {card.face: seat for seat, won in enumerate(game.won) for card in won}
        self.seen = {*self.taker, *self.hand, *game.trick.faces, *game.leader_card.faces}
        self.unseen_trumps = sum(face not in self.seen for face in FAMILY[self.trumps])
        self.to_come = len(game.deck) / len(MONSTERS)

    def worth(self, card: Card) -> float:
        game, face = self.game, card.face
        trick = [*game.trick, card]
        unseen = [each.value for each in FAMILY[face.family] if each not in self.seen]
        higher = sum(value > face.value for value in unseen)
        winner = winning_card(trick, self.trumps)
        faces = [each.face for each in trick]
        if winner is card:
            chance, rival = self.chance_to_hold(face, higher), game.after(self.seat)
        else:
            chance, rival = 0, game.around(game.state.to_lead)[trick.index(winner)]
        worth = self.spending(face, higher, len(unseen) - higher)
        if chance > 0:
            worth += chance * self.taking(faces, rival)
        if chance < 1:
            worth += (1 - chance) * self.losing(faces, rival)
        return worth

    def chance_to_hold(self, face: Face, higher: int) -> float:
        """That none of the players to come beats this card."""
        game = self.game
        passed = not game.trick and self.led_card_won()
        trumping = TRUMPING_AFTER_A_PASS if passed else TRUMPING
        threats = higher + trumping * self.unseen_trumps * (face.family != self.trumps)
        cards = len(self.hand) * (game.players - 1 - len(game.trick))
        return float((1 - threats / max(1, len(MONSTERS) - len(self.seen))) ** cards)

    def led_card_won(self) -> bool:
        """Whether nobody beat the card that began the last trick."""
        if not self.game.state.last_trick:
            return False
        led, *others = self.game.state.last_trick
        return not any(
            face.value > led.value if face.family == led.family else face.family == self.trumps
            for face in others
        )

    def spending(self, face: Face, higher: int, lower: int) -> float:
        mates = sum(each.family == face.family for each in self.hand) - 1
        leads = not self.game.trick
        if face.family != self.trumps:
            return BEATS * lower + (LED_AND_BEATEN if leads else BEATEN) * higher + MATE * mates
        worth = TRUMP + EARLY_TRUMP * self.to_come + TRUMP_POINT * face.value
        return worth + LAST_TRUMP * (not mates) + LED_TRUMP * leads

    def taking(self, faces: Sequence[Face], rival: int) -> float:
        worth = TRICK + LEAD * self.to_come + points(faces) + self.runs(faces, self.seat, rival)
        worth += LAST_DRAW * (len(self.game.deck) == self.game.players - 1)
        return worth + self.families(faces, self.seat, BUILD, SPOIL, self.game.others(self.seat))

    def losing(self, faces: Sequence[Face], rival: int) -> float:
        worth = self.runs(faces, rival, rival) - points(faces)
        return worth + self.families(faces, rival, THEY_BUILD, THEY_SPOIL, [self.seat])

    def families(
        self, faces: Sequence[Face], taker: int, build: float, spoil: float, victims: list[int]
    ) -> float:
        """How much nearer the taker's families come, and how near those that it spoils were."""
        worth = 0.0
        for family, count in Counter(face.family for face in faces).items():
            takers = [self.taker[face] for face in FAMILY[family] if face in self.taker]
            had = len(takers)
            if takers.count(taker) == had:
                worth += build * (NEARNESS[had + count] - NEARNESS[had])
            elif takers.count(takers[0]) == had and takers[0] in victims:
                worth += spoil * NEARNESS[had]
        return worth

    def runs(self, faces: Sequence[Face], taker: int, rival: int) -> float:
        """By how much our run of trumps can be expected to outdo the rival's, after this trick."""
        ours = theirs = 1.0
        gap, players = 0.0, self.game.players
        for face in FAMILY[self.trumps]:
            owner = taker if face in faces else self.taker.get(face)
            if owner is not None:
                ours, theirs = ours * (owner == self.seat), theirs * (owner == rival)
            elif face in self.hand:
                ours, theirs = ours * 0.9, theirs * 0.1 / (players - 1)
            else:
                ours, theirs = ours / players, theirs / players
            gap += ours - theirs
        return RUN * gap


def points(faces: Sequence[Face]) -> float:
    return sum(ONE * (face.value == 1) + SIX * (face.value == 6) for face in faces)
