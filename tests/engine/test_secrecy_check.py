"""The check for leaks that all games inherit does fail on leaks planted in a game."""

import random

import pytest

from app.rules.engine import counter, pause, say
from app.rules.skattomostro.leader.rules import Leader
from app.testing.playing import make, random_move, start, stored
from app.testing.secrecy import check_secrets


class LogsTheNextCard(Leader):
    def step(self):
        yield from super().step()
        self.log("played", seat=0, card=self.deck[-1] if self.deck else "red-1")


class CountsARivalsSixes(Leader):
    def pieces(self):
        yield counter("sixes", 1, sum(card.face.value == 6 for card in self.hands[1]), "points")


class TellsWhichCardLeftTheHand(Leader):
    def move(self, card, to, at=None, **how):
        if to is self.trick:
            self.log("drew", seat=at, n=card.zone.index(card))
        super().move(card, to, at, **how)


class ShowsTheSeed(Leader):
    def pieces(self):
        yield counter("seed", 0, self.chance.seed, "points")


class PausesForATrump(Leader):
    def step(self):
        yield from super().step()
        if any(card.face.family == self.state.trumps for card in self.hands[1]):
            yield pause(1, say("deal_over", n=1))


def check_a_match(rules):
    dice = random.Random(0)
    match, record = start(rules, 2, Leader.check_options(2, {}), seed=0, timed=True)
    records = [stored(record)]
    while not match.result:
        move = random_move(match, dice)
        assert check_secrets(rules, records, move, 1 << 0, dice)
        records.append(stored(make(match, move)))


def test_an_honest_game_passes():
    check_a_match(Leader)


@pytest.mark.parametrize(
    "rules",
    [LogsTheNextCard, CountsARivalsSixes, TellsWhichCardLeftTheHand, ShowsTheSeed, PausesForATrump],
)
def test_a_planted_leak_is_found(rules):
    with pytest.raises(AssertionError, match="leaks"):
        check_a_match(rules)
