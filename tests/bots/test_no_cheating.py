"""Every game inherits this: what a seat may not know changes nothing that its bot does."""

import random

import pytest
from msgspec import json
from msgspec.structs import replace

from app import bots
from app.bots.search import Budget
from app.bots.simulation import Omniscience
from app.bots.styles import Style, style_of
from app.rules.engine import Chance, checkpoint
from app.rules.engine.knowledge import Knowledge
from app.rules.engine.runner import Runner
from app.rules.engine.turn import Turn
from app.rules.registry import game_named, games
from app.testing.playing import started
from tests.bots.tables import EXTREME_TABLES
from tests.bots.twins import cards_of, twin_of

POSITIONS = 10
#: The hard bot is slow, so it meets only a few of them.
SEARCHED = 2
#: Enough for the search to compare options, once `playouts` are short and few.
TINY_BUDGET = 100


@pytest.fixture(autouse=True)
def playouts(monkeypatch):
    monkeypatch.setattr("app.bots.search.PLAYOUTS_AN_OPTION", 2)
    monkeypatch.setattr("app.bots.search.CLEAR_GAIN", 0)
    monkeypatch.setattr("app.bots.search.DOUBT", 0)
    monkeypatch.setattr("app.bots.search.style_of", hasty_style)


def hasty_style(rules):
    """It stops early, and is judged by a number that any difference in the cards would change."""

    def evaluate(game):
        return [random.Random(f"{seat}{cards_of(game)}").random() for seat in game.seats]

    style = style_of(rules)
    horizon = min(3, style.horizon)
    return replace(style, evaluate=evaluate, horizon=horizon, cost=1, least_budget=lambda _: 0)


def positions(rules, players, options):
    """Real choices from all through a random match, and some made after others' secret answers."""
    runner, dice, found = started(rules, players, options), random.Random(0), []
    while runner.question and len(found) < 300:
        seat = runner.asked[0]
        if len(Knowledge(runner, seat).choices) > 1:
            found.append(
                (
                    runner.checkpoint,
                    list(runner.answers),
                    seat,
                    len(runner.asked) < players and bool(runner.given),
                )
            )
        runner.play_out(dice.random, 1)
    dice.shuffle(found)
    for saved, answers, seat, _ in found[:POSITIONS] + [each for each in found if each[3]][:2]:
        yield Runner.replay(rules, saved, answers), seat


def imagined(knowledge):
    """All that a bot can reach, but for the cards' ids."""
    runner = knowledge.imagine(Chance("bot"))
    for card in cards_of(runner.game):
        card.serial = 0
    saved = json.decode(checkpoint.save(runner.game))
    return saved, runner.game.chance.seed, repr(runner.given), runner.answers, runner.checkpoint


def check(rules, players, options, knowing=Knowledge, levels=bots.LEVELS, looks_inside=True):
    """Returns the kinds of change that were tried."""
    dice, tried = random.Random(1), set()
    for number, (real, seat) in enumerate(positions(rules, players, options)):
        twin, changes = twin_of(real, seat, dice)
        tried |= changes
        both = knowing(real, seat), knowing(twin, seat)
        if looks_inside:
            assert imagined(both[0]) == imagined(both[1]), "the bot is given a secret"
        for level in levels:
            if level != "hard" or number < SEARCHED:
                one, other = (
                    bots.choose(level, each, str(number), budget=Budget(TINY_BUDGET))
                    for each in both
                )
                assert one == other, f"the {level} bot cheats"
    return tried


@pytest.mark.parametrize(("rules", "players", "options"), EXTREME_TABLES)
def test_secrets_change_no_choice(rules, players, options):
    assert {"other_faces", "other_seed"} <= check(rules, players, options)


@pytest.mark.parametrize(("rules", "players", "options"), EXTREME_TABLES)
def test_a_style_reads_no_unseen_face_so_nobody_peeks_in_a_playout(rules, players, options):
    real, style = started(rules, players, options), style_of(rules)
    for move in range(int(150 / style.cost) if style.horizon else 0):
        if real.result:
            break
        seat = real.asked[0]
        turns = [
            Turn(runner, seat, random.Random(move))
            for runner in (real, Knowledge(real, seat).imagine(Chance(str(move))))
        ]
        choose = style.choose_own if style.choose_own and move % 3 else style.choose
        one, other = (turn.index_of(choose(turn)) for turn in turns)
        assert one == other, f"it peeks when asked {turns[0].prompt}"
        real.answer(seat, one)


@pytest.mark.parametrize("game", games())
def test_every_game_has_a_style(game):
    assert style_of(game_named(game)) != Style()


def table(game, players):
    rules = game_named(game)
    return rules, players, rules.check_options(players, {})


def test_the_check_catches_a_bot_that_sees_the_cards():
    with pytest.raises(AssertionError, match="the hard bot cheats"):
        check(*table("spazzatavola", 2), Omniscience, ["hard"], looks_inside=False)


@pytest.mark.parametrize("safeguard", ["redeal", "reseed", "_sort_hands"])
def test_the_check_catches_a_missing_safeguard(monkeypatch, safeguard):
    monkeypatch.setattr(f"app.rules.engine.knowledge.{safeguard}", lambda *_: None)
    with pytest.raises(AssertionError, match="given a secret"):
        check(*table("mostro", 3), levels=[])


def test_the_check_catches_a_bot_that_hears_secret_answers():
    class Eavesdropping(Knowledge):
        def __init__(self, runner, seat):
            super().__init__(runner, seat)
            self.heard = dict(runner.given) if seat not in runner.given else {}

        def _replay(self):
            runner = super()._replay()
            runner.given = self.heard
            return runner

    with pytest.raises(AssertionError, match="given a secret"):
        check(*table("ma-chi-ti-conosce", 4), Eavesdropping, levels=[])
