"""What a seat may know, in the only form that bots get: positions it cannot tell apart."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence

from msgspec.structs import replace

from app.rules.engine.cards import Card, Face
from app.rules.engine.chance import Chance
from app.rules.engine.game import Game
from app.rules.engine.questions import Together, Write
from app.rules.engine.runner import Runner


class Knowledge:
    """A seat that has been asked something. It can be pickled, to think in another process."""

    def __init__(self, runner: Runner, seat: int) -> None:
        self.rules = type(runner.game)
        self.seat = seat
        #: The indexes of the options that a bot can choose.
        self.choices = [
            index for index, option in enumerate(runner.options(seat)) if type(option) is not Write
        ]
        pending = len(runner.given) if type(runner.question) is Together else 0
        self._checkpoint = runner.checkpoint
        self._answers = runner.answers[: len(runner.answers) - pending]

    def imagine(self, chance: Chance, forgets: Callable[[Card], bool] | None = None) -> Runner:
        """The match as it might be: unseen cards re-dealt, a new seed, and no clock.

        `forgets` may drop cards that the seat has seen, and no longer sees, from its memory.
        """
        runner = self._replay()
        game, viewer = runner.game, 1 << self.seat
        _sort_hands(game, viewer)
        if forgets:
            for zone in game.all_zones:
                for card in zone:
                    if card.known & ~card.seen_by & viewer and forgets(card):
                        card.known &= ~viewer
        redeal(game, unseen_by(game, viewer), chance)
        reseed(game, chance)
        runner.forget_options()
        return runner

    def _replay(self) -> Runner:
        """The real match, without its clock and the record of how it came about."""
        runner = Runner.replay(self.rules, self._checkpoint, self._answers)
        runner.timed, runner.checkpoint, runner.answers = False, b"", []
        # A window that has closed leaves its answers behind, the losing claims among them.
        runner.given = {}
        return runner


def reseed(game: Game, chance: Chance) -> None:
    game.setup = replace(game.setup, seed=f"{chance.below(1 << 128):x}")
    game.chance = Chance(game.setup.seed)


def unseen_by(game: Game, viewer: int) -> list[Card]:
    return [card for zone in game.all_zones for card in zone if not card.known & viewer]


def redeal(game: Game, unseen: Sequence[Card], chance: Chance) -> None:
    """Deal the faces of these cards again, in a way that owes nothing to how they lay."""
    batches: defaultdict[int, list[Card]] = defaultdict(list)
    for card in unseen:
        batches[card.batch].append(card)
    for cards in batches.values():
        faces = sorted((card.face for card in cards), key=lambda face: face.id)
        for card, face in zip(cards, chance.shuffled(faces), strict=True):
            card.face = face
    game.constrain(unseen, chance)


def confine(
    cards: Iterable[Card], allowed: Container[Face], unseen: Sequence[Card], chance: Chance
) -> None:
    """For `Game.constrain`: give the unseen among `cards` allowed faces, by swapping."""
    confined = [card for card in cards if card in unseen]
    for card in confined:
        if card.face not in allowed:
            donors = [
                other
                for other in unseen
                if other.face in allowed and other.batch == card.batch and other not in confined
            ]
            if donors:
                donor = chance.choice(donors)
                card.face, donor.face = donor.face, card.face


def _sort_hands(game: Game, viewer: int) -> None:
    """The order of a hand that the viewer does not hold is a secret too."""
    for zone in game.all_zones:
        if zone.is_hand and not zone.seen_by & viewer:
            zone.sort(
                key=lambda card: (
                    card.face.id if card.known & viewer else "",
                    card.batch,
                    card.known,
                    card.shown,
                )
            )
