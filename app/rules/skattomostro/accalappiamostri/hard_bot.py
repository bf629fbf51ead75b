"""AccalappiaMostri, played well: keep cards that go together, and leave no 6 for a rival to catch.

The weights were fitted to matches against the normal bot, at tables of two to six.
"""

from typing import Any

from app.rules.engine import Card, Face, Turn
from app.rules.skattomostro.accalappiamostri import bot
from app.rules.skattomostro.accalappiamostri.position import (
    LOCKS,
    PREY,
    SIXES_TO_WIN,
    STEALS,
    AccalappiaMostriPosition,
    bonus_of,
    can_be_top,
)
from app.rules.skattomostro.deck import CATTURAMOSTRI, FLASH, MONSTER, MOSTRODISPETTO, alike

SEARCHES = True

#: For winning, each 6 caught, and being one short of winning.
WIN, CAUGHT, ONE_SHORT = 100, 0.8, 3.3
#: For stealing a 6 and for taking one into the hand, and more for each if a rival is one short.
STEAL, STEAL_IN_TIME, TAKE, TAKE_IN_TIME = 4.8, 5.3, 3.2, 3.9
#: For locking a 6, and more at a crowded table.
LOCK, LOCK_IN_A_CROWD = 6.8, 5.5
#: For leaving on top a colour whose 6 a rival may hold.
FEEDS = -3.9
#: For keeping an action card, and for any of them at a crowded table.
ACTION_KEPT = {FLASH: -1, MOSTRODISPETTO: 4.8, CATTURAMOSTRI: 2}
ACTION_IN_A_CROWD = -0.7
#: For keeping a 6, and more with a Monster of its colour. For another, and more if it has a match.
SIX_KEPT, WITH_ITS_COLOUR, MONSTER_KEPT, WITH_A_MATCH = -1.1, 4.9, -2.6, 1.4


def choose(turn: Turn[AccalappiaMostriPosition]) -> Any:
    if turn.prompt.startswith("choose_"):
        return bot.choose(turn)
    return turn.best(Hunt(turn.game, turn.seat).worth)


class Hunt:
    """One seat's hand, and the 6s that it can see."""

    def __init__(self, game: AccalappiaMostriPosition, seat: int) -> None:
        self.game, self.seat, self.hand = game, seat, game.hands[seat]
        #: From 0, between two, to nearly 1.
        self.crowd = 1 - 1 / (game.players - 1)
        self.to_steal = len(game.unlocked(game.others(seat)))
        self.can_stop_a_rival = any(
            len(game.caught[rival]) == SIXES_TO_WIN - 1 and game.unlocked([rival])
            for rival in game.others(seat)
        )
        seen = (card.face for zone in (self.hand, *game.caught) for card in zone)
        self.safe_colours = {face.family for face in seen if face.value == PREY}

    def worth(self, answer: Card | tuple[Card, ...] | None) -> float:
        so_far, top = self.game.state.run, self.game.matched.top.face
        if answer is None:
            return self.playing([], top)
        if not isinstance(answer, Card):
            return self.leaving([card.face for card in answer], top)
        # Runs of the same cards that end on the same Monster are worth the same.
        runs = {
            (tuple(sorted(face.id for face in played)), last_monster([top, *played])): played
            for played in (run[len(so_far) :] for run in bot.runs(answer, self.hand, top, so_far))
        }
        return max(self.playing(played, ends_on) for (_, ends_on), played in runs.items())

    def playing(self, played: list[Face], top: Face) -> float:
        """What it is worth to add these cards to the run, and stop."""
        game, seat = self.game, self.seat
        run, sixes = [*game.state.run, *played], sum(face.value == PREY for face in played)
        steals = bonus_of(run) == STEALS and self.to_steal > 0
        takes = min(run.count(CATTURAMOSTRI), self.to_steal - steals)
        worth = CAUGHT * sixes + STEAL * steals + TAKE * takes
        if self.can_stop_a_rival:
            worth += STEAL_IN_TIME * steals + TAKE_IN_TIME * bool(takes)
        may_lock = bonus_of(run) == LOCKS and not game.forfeits_lock(seat, run)
        if may_lock and (sixes or game.unlocked([seat])):
            worth += LOCK + LOCK_IN_A_CROWD * self.crowd
        return worth + self.leaving(played, top, sixes + steals)

    def leaving(self, gone: list[Face], top: Face, caught: int = 0) -> float:
        """What the hand and the table are worth once these cards are gone."""
        kept = self.hand.faces
        for face in gone:
            kept.remove(face)
        missing = SIXES_TO_WIN - len(self.game.caught[self.seat]) - caught
        worth = WIN * (missing <= 0) + ONE_SHORT * (missing == 1)
        worth += FEEDS * (top.family not in self.safe_colours)
        return worth + sum(self.keeping(face, kept) for face in kept)

    def keeping(self, face: Face, kept: list[Face]) -> float:
        if face.kind != MONSTER:
            return ACTION_KEPT.get(face, 0) + ACTION_IN_A_CROWD * self.crowd
        others = [each for each in kept if each.kind == MONSTER and each is not face]
        if face.value == PREY:
            return SIX_KEPT + WITH_ITS_COLOUR * any(each.family == face.family for each in others)
        return MONSTER_KEPT + WITH_A_MATCH * any(alike(face, each) for each in others)


def last_monster(played: list[Face]) -> Face:
    return next(filter(can_be_top, reversed(played)))
