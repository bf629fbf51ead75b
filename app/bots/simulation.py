"""Bots against each other, with no server and no clock."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from math import ceil, sqrt
from pkgutil import resolve_name
from typing import NamedTuple

from msgspec import Struct

from app import bots
from app.bots import workers
from app.bots.search import FULL_BUDGET, Budget, best_option, shares
from app.rules.engine import Card, Chance, Game, OptionValues, Setup, Turn
from app.rules.engine.knowledge import Knowledge, reseed
from app.rules.engine.runner import Runner

#: The search, shown every card. It measures how far luck limits a game, and sits at no table.
SEER = "seer"
LEVELS = (*bots.LEVELS, SEER)

#: Every match is meant to end. One that has not by now counts as unfinished.
MOST_MOVES = 100_000
#: Less work than this is done before other processes could start on it.
SECONDS_WORTH_SHARING = 2
SECONDS_A_BATCH = 0.2


class Omniscience(Knowledge):
    """Every face, and the order of every pile. Only shuffles still to come are unknown."""

    def imagine(self, chance: Chance, forgets: Callable[[Card], bool] | None = None) -> Runner:
        runner = self._replay()
        for zone in runner.game.all_zones:
            for card in zone:
                card.known |= 1 << self.seat
        reseed(runner.game, chance)
        return runner


class Played(NamedTuple):
    finished: bool
    moves: int
    #: The winning seats, each with its share.
    shares: list[tuple[int, float]]


class Series(Struct, frozen=True):
    """Matches with one bot for each of `levels`. After each match they all move on one seat.

    A level may also be `module:function`, a bot of one's own.
    """

    rules: type[Game]
    levels: Sequence[str]
    options: OptionValues
    seed: str = "0"
    budget: int = FULL_BUDGET
    #: How many matches in a row have the same deal and the same dice.
    repeats: int = 1

    def bot_in(self, seat: int, number: int) -> int:
        return (seat - number) % len(self.levels)

    def play(self, number: int) -> Played:
        """A match follows from its number alone, so any process may play it."""
        deal = f"{self.seed} {number // self.repeats}"
        game = self.rules(Setup(len(self.levels), self.options, f"deal {deal}"))
        levels = [self.levels[self.bot_in(seat, number)] for seat in game.seats]
        seed = f"bots {deal}"
        fraction = random.Random(seed).random
        all_random = set(levels) == {"random"}
        game.set_up()
        runner = Runner(game, keeps_position=not all_random)
        moves = runner.play_out(fraction, MOST_MOVES) if all_random else 0
        while runner.question is not None and moves < MOST_MOVES:
            seat = runner.asked[0]
            if levels[seat] == "random":
                runner.play_out(fraction, 1)
            else:
                runner.answer(seat, self._choose(levels[seat], runner, seat, f"{seed} {moves}"))
            moves += 1
        result = runner.result
        return Played(bool(result), moves, shares(result.winners, game.teams) if result else [])

    def _choose(self, level: str, runner: Runner, seat: int, seed: str) -> int:
        if ":" in level:
            return _own_bots_choice(level, Knowledge(runner, seat), seed)
        if level != SEER:
            return bots.choose(level, Knowledge(runner, seat), seed, budget=Budget(self.budget))
        knowledge = Omniscience(runner, seat)
        if len(knowledge.choices) == 1:
            return knowledge.choices[0]
        return best_option(knowledge, seed, "", Budget(self.budget), guesses=False)


class OwnBotError(Exception):
    """Someone's own bot gave something that is not an answer."""


def _own_bots_choice(name: str, knowledge: Knowledge, seed: str) -> int:
    """`module:function` is called as a game's own `choose` is, and knows no more."""
    turn: Turn[Game] = Turn(knowledge.imagine(Chance(seed)), knowledge.seat, random.Random(seed))
    answer = resolve_name(name)(turn)
    if answer not in turn.answers:
        raise OwnBotError(
            f"{name} gave {answer!r} at {turn.prompt}: it must give one of turn.answers."
        )
    return turn.index_of(answer)


class Tally(Struct):
    game: str
    matches: int
    finished: int
    moves: int
    seconds: float
    #: For each bot, in the order given.
    wins: list[float]
    wins_by_turn_order: list[float]


def simulate(
    series: Series,
    matches: int,
    jobs: int | None = None,
    after_each: Callable[[], None] = lambda: None,
) -> Tally:
    """Play in `jobs` processes, or one for each core. Their number changes only the time taken."""
    players = len(series.levels)
    tally = Tally(series.rules.info.id, matches, 0, 0, 0, [0.0] * players, [0.0] * players)
    began = time.perf_counter()
    for number, played in enumerate(_play_all(series, matches, jobs or workers.cores())):
        tally.finished += played.finished
        tally.moves += played.moves
        for seat, share in played.shares:
            tally.wins[series.bot_in(seat, number)] += share
            tally.wins_by_turn_order[seat] += share
        after_each()
    tally.seconds = round(time.perf_counter() - began, 6)
    tally.wins = [round(wins, 6) for wins in tally.wins]
    return tally


def interval(wins: float, matches: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share of wins. Shared wins make it a little too wide."""
    z = 1.96
    middle = (wins + z * z / 2) / (matches + z * z)
    reach = z * sqrt(max(0, wins * (matches - wins)) / matches + z * z / 4) / (matches + z * z)
    return max(0, middle - reach), min(1, middle + reach)


def paired_interval(wins: float, squares: float, pairs: int) -> tuple[float, float]:
    """The 95% interval for a share of wins, when each deal is played twice with seats swapped.

    `squares` sums the square of each pair's wins. One pair won twice and one lost twice are added,
    as Bonett and Price do, so that a few pairs which all agree do not pass for certainty.
    """
    count = pairs + 2
    mean = (wins + 2) / count
    reach = 1.96 * sqrt(max(0, (squares + 4) / count - mean * mean) / count)
    return max(0, (mean - reach) / 2), min(1, (mean + reach) / 2)


def _play_all(series: Series, matches: int, jobs: int) -> Iterator[Played]:
    """In order. It plays here until it sees that the rest is worth sharing out."""
    began = time.process_time()
    for done in range(1, matches + 1):
        yield series.play(done - 1)
        spent, left = time.process_time() - began, matches - done
        is_long = spent * left / done > SECONDS_WORTH_SHARING
        if jobs > 1 and left > 1 and is_long and spent > SECONDS_WORTH_SHARING / 10:
            pool = workers.new_pool(jobs, gives_way=False)
            batch = min(ceil(SECONDS_A_BATCH * done / spent), ceil(left / jobs))
            try:
                yield from pool.map(series.play, range(done, matches), chunksize=batch)
            finally:
                pool.shutdown(wait=False, cancel_futures=True)
            return
