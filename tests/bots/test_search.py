"""The search, in a game small enough to know the right answer."""

import time
from random import Random

import pytest

from app.bots import search
from app.bots.search import Budget, best_option
from app.bots.styles import Style
from app.rules.engine import Button, ask
from tests.engine.toy import toy

OPTIONS = [Button(str(number)) for number in range(6)]


@pytest.fixture(autouse=True)
def a_style_that_likes_the_first_option(monkeypatch):
    style = Style(lambda turn: turn.best(lambda answer: -OPTIONS.index(answer)))
    monkeypatch.setattr(search, "style_of", lambda rules: style)


def one_choice(ending):
    """Seat 0 chooses, and `ending(game, index)` finishes the match."""

    def step(game):
        ending(game, OPTIONS.index((yield ask(0, "choose", OPTIONS))))

    return toy(step).match.knowledge(0)


def only_the_last_wins(game, index):
    game.finish("over", [2 * (index == 5), 1, 1])


def chosen(knowledge, budget=None, seed="bot"):
    return best_option(knowledge, seed, "", budget or Budget(1000))


def test_it_finds_the_win_that_the_style_misses():
    assert chosen(one_choice(only_the_last_wins)) == 5


def test_it_takes_the_best_odds_on_an_unseen_card():
    def ending(game, index):
        game.finish("over", [2 * (game.deck.top.face.value <= (5 if index == 3 else 2)), 1, 1])

    assert {chosen(one_choice(ending), seed=str(seed)) for seed in range(3)} == {3}


def test_luck_that_falls_on_every_option_alike_leaves_the_styles_choice():
    def ending(game, index):
        game.finish("over", [Random(game.deck.top.face.id).randrange(4), 1, 2])

    assert chosen(one_choice(ending)) == 0


def test_where_points_are_penalties_it_loses_by_as_little_as_it_can():
    def ending(game, index):
        left = [3 if index == 4 else 9, 0, 5]
        game.finish("over", left, standing=[-cards for cards in left])

    assert chosen(one_choice(ending)) == 4


def test_it_spends_its_budget_and_hardly_more():
    budget = Budget(1000)
    chosen(one_choice(only_the_last_wins), budget)
    assert 1000 <= budget.spent <= 1050


@pytest.mark.parametrize("limit", [{"moves": 1}, {"deadline": time.monotonic()}])
def test_with_no_budget_or_no_time_it_plays_in_style(limit):
    assert chosen(one_choice(only_the_last_wins), Budget(**limit)) == 0


@pytest.mark.parametrize(("moves", "best"), [(999, 0), (1000, 5)])
def test_it_does_not_search_with_less_than_the_style_asks_for(monkeypatch, moves, best):
    style = Style(lambda _: OPTIONS[0], least_budget=lambda _: 1000)
    monkeypatch.setattr(search, "style_of", lambda rules: style)
    assert chosen(one_choice(only_the_last_wins), Budget(moves)) == best


@pytest.mark.parametrize(("rounds", "best"), [(1, 2), (2, 4)])
def test_a_playout_is_judged_when_its_rounds_are_over(monkeypatch, rounds, best):
    taken = {}

    def step(game):
        option = yield ask(0, "choose", OPTIONS)
        taken.setdefault(game, []).append(OPTIONS.index(option))

    def evaluate(game):
        return [taken[game][0] == 2 * len(taken[game]), 0, 0]

    style = Style(lambda _: OPTIONS[0], evaluate, 9, 1, lambda g: len(taken.get(g, ())), rounds)
    monkeypatch.setattr(search, "style_of", lambda rules: style)
    assert chosen(toy(step).match.knowledge(0)) == best


def test_a_gain_that_is_clear_in_many_deals_is_doubted_in_a_few():
    gains = [1, 1, -1, 0]
    assert not search._is_clear(gains)
    assert search._is_clear(gains * 10)
