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
from app.rules.skattomostro.leader.rules import HAND_SIZE, Leader

SEARCHES = True

#: How near a whole family is, by the cards of it in one pile, while no other pile has any.
NEARNESS = (0, 0.03, 0.08, 0.17, 0.33, 0.6, 1)
#: For a trick that we take: our families come nearer, and others' are spoilt. Then if we lose it.
BUILD, SPOIL, THEY_BUILD, THEY_SPOIL = 37, 10, -74, -65
#: For how much nearer our hand would have brought a family that they spoil.
THEY_WASTE = -49
#: For the trick itself, the lead that it gives with a full deck, a 1, a 6 and a card of the run.
TRICK, LEAD, ONE, SIX, RUN = 30, 23, 14, 6.4, 11.5
#: For the lead: with a trump in hand, for each that a rival may hold, and kept from the last trick.
LEAD_WITH_TRUMP, LEAD_AGAINST_TRUMP, LEAD_KEPT = 12, 44, 10
#: For the trick after which someone else draws the trump that lies face up.
LAST_DRAW = -97
#: For spending a trump: any, with a full deck, each of its points, and to lead.
TRUMP, EARLY_TRUMP, TRUMP_POINT, LED_TRUMP = -16, -36, -2, -12
#: The same for each other trump that is unseen, and for each that a rival may hold.
UNSEEN_TRUMP, RIVALS_TRUMP = -4.3, -29
#: For spending another card: each unseen one that it beats, more in a family that we are
#: building, and more for the 1.
BEATS, BEATS_OURS, BEATS_THE_ONE = -4, -54, -13
#: The same for each that beats it, unless it is led, each of its colour that we keep, and if
#: nobody has begun its family.
BEATEN, MATE, NEW_FAMILY = 6.3, 11, -9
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
        self.unseen_trumps = self.unseen(FAMILY[self.trumps])
        #: How many of them a rival can be expected to hold.
        self.rivals_trumps = (
            HAND_SIZE * self.unseen_trumps / max(HAND_SIZE, len(MONSTERS) - len(self.seen))
        )
        self.to_come = len(game.deck) / len(MONSTERS)
        self.rivals = game.players - 1
        self.kept_the_lead = not game.trick and self.led_card_won()

    def worth(self, card: Card) -> float:
        game, face = self.game, card.face
        trick = [*game.trick, card]
        winner = winning_card(trick, self.trumps)
        faces = [each.face for each in trick]
        if winner is card:
            chance, rival = self.chance_to_hold(face), game.after(self.seat)
        else:
            chance, rival = 0, game.around(game.state.to_lead)[trick.index(winner)]
        kept = [each.family for each in self.hand if each is not face]
        if face.family == self.trumps:
            worth = self.spending_trump(face)
        else:
            worth = self.spending(face, kept)
        if chance > 0:
            worth += chance * (self.taking(faces, rival) + self.leading(kept))
        if chance < 1:
            worth += (1 - chance) * self.losing(faces, rival, kept)
        return worth

    def unseen(self, faces: Sequence[Face]) -> int:
        return sum(face not in self.seen for face in faces)

    def chance_to_hold(self, face: Face) -> float:
        """That none of the players to come beats this card."""
        game = self.game
        trumping = TRUMPING_AFTER_A_PASS if self.kept_the_lead else TRUMPING
        higher = self.unseen(FAMILY[face.family][face.value :])
        threats = higher + trumping * self.unseen_trumps * (face.family != self.trumps)
        cards = len(self.hand) * (self.rivals - len(game.trick))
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

    def spending_trump(self, face: Face) -> float:
        worth = TRUMP + EARLY_TRUMP * self.to_come + TRUMP_POINT * face.value
        worth += UNSEEN_TRUMP * self.unseen_trumps + RIVALS_TRUMP * self.rivals_trumps
        return worth + LED_TRUMP * (not self.game.trick)

    def spending(self, face: Face, kept: list[str]) -> float:
        family = FAMILY[face.family]
        lower, higher = self.unseen(family[: face.value]), self.unseen(family[face.value :])
        builder, had = self.begun(face.family)
        worth = (BEATS * lower + MATE * kept.count(face.family)) / self.rivals
        worth += BEATS_OURS * lower * NEARNESS[had] * (builder == self.seat)
        worth += BEATS_THE_ONE * (family[0] not in self.seen) + NEW_FAMILY * (not had)
        return worth + BEATEN * higher * bool(self.game.trick)

    def leading(self, kept: list[str]) -> float:
        """What it is worth to begin the next trick."""
        trumps = LEAD_WITH_TRUMP * (self.trumps in kept) + LEAD_AGAINST_TRUMP * self.rivals_trumps
        worth = LEAD * self.to_come + trumps / self.rivals + LEAD_KEPT * self.kept_the_lead
        return worth + LAST_DRAW * (len(self.game.deck) == self.rivals)

    def taking(self, faces: Sequence[Face], rival: int) -> float:
        worth = TRICK + points(faces) + self.runs(faces, self.seat, rival)
        for family, count in Counter(face.family for face in faces).items():
            builder, had = self.begun(family)
            if builder == self.seat or not had:
                worth += BUILD * (NEARNESS[had + count] - NEARNESS[had])
            elif builder is not None:
                worth += SPOIL * NEARNESS[had]
        return worth

    def losing(self, faces: Sequence[Face], rival: int, kept: list[str]) -> float:
        worth = self.runs(faces, rival, rival) - points(faces)
        for family, count in Counter(face.family for face in faces).items():
            builder, had = self.begun(family)
            if builder == rival or not had:
                worth += THEY_BUILD * (NEARNESS[had + count] - NEARNESS[had])
            elif builder == self.seat:
                wasted = NEARNESS[had + 1 + kept.count(family)] - NEARNESS[had + 1]
                worth += THEY_SPOIL * NEARNESS[had] + THEY_WASTE * wasted
        return worth

    def begun(self, family: str) -> tuple[int | None, int]:
        """The seat that alone has taken cards of a family, if one has, and how many are taken."""
        takers = [self.taker[face] for face in FAMILY[family] if face in self.taker]
        return takers[0] if len(set(takers)) == 1 else None, len(takers)

    def runs(self, faces: Sequence[Face], taker: int, rival: int) -> float:
        """By how much our run of trumps can be expected to outdo the rival's, after this trick."""
        ours = theirs = 1.0
        gap, players = 0.0, self.game.players
        for face in FAMILY[self.trumps]:
            owner = taker if face in faces else self.taker.get(face)
            if owner is not None:
                ours, theirs = ours * (owner == self.seat), theirs * (owner == rival)
            elif face in self.hand:
                ours, theirs = ours * 0.9, theirs * 0.1 / self.rivals
            else:
                ours, theirs = ours / players, theirs / players
            gap += ours - theirs
        return RUN * gap


def points(faces: Sequence[Face]) -> float:
    return sum(ONE * (face.value == 1) + SIX * (face.value == 6) for face in faces)
