"""Bots against each other, with no server and no clock."""

import random
import time
from collections.abc import Iterator, Sequence

from msgspec import Struct

from app import bots
from app.rules.engine import Game, OptionValues, Setup
from app.rules.engine.knowledge import Knowledge
from app.rules.engine.runner import Runner

#: Every match is meant to end. One that has not by now counts as unfinished.
MOST_MOVES = 100_000


class Tally(Struct):
    game: str
    matches: int
    finished: int
    moves: int
    seconds: float
    #: For each bot, in the order given.
    wins: list[float]


def simulate(
    rules: type[Game], levels: Sequence[str], options: OptionValues, matches: int, seed: str
) -> Tally:
    """Play with one bot for each of `levels`. After each match they all move on one seat."""
    players = len(levels)
    tally = Tally(rules.info.id, matches, 0, 0, 0, [0.0] * players)
    began = time.perf_counter()
    for number in range(matches):
        bot_in = [(seat - number) % players for seat in range(players)]
        game = rules(Setup(players, options, f"deal {seed} {number}"))
        runner, moves = _play(game, [levels[bot] for bot in bot_in], f"bots {seed} {number}")
        tally.moves += moves
        if runner.result:
            tally.finished += 1
            for seat, share in shares(runner.result.winners, game.teams):
                tally.wins[bot_in[seat]] += share
    tally.seconds = round(time.perf_counter() - began, 6)
    tally.wins = [round(wins, 6) for wins in tally.wins]
    return tally


def shares(winners: Sequence[int], teams: Sequence[int] | None) -> Iterator[tuple[int, float]]:
    """The sides that win split the win, and every member of a side counts its whole share."""
    sides = {teams[seat] if teams else seat for seat in winners}
    return ((seat, 1 / len(sides)) for seat in winners)


def _play(game: Game, levels: Sequence[str], seed: str) -> tuple[Runner, int]:
    all_random = set(levels) == {"random"}
    fraction = random.Random(seed).random
    game.set_up()
    runner = Runner(game, keeps_position=not all_random)
    if all_random:
        return runner, runner.play_out(fraction, MOST_MOVES)
    moves = 0
    while runner.question is not None and moves < MOST_MOVES:
        seat = runner.asked[0]
        if levels[seat] == "random":
            runner.play_out(fraction, 1)
        else:
            choice = bots.choose(levels[seat], Knowledge(runner, seat), f"{seed} {moves}")
            runner.answer(seat, choice)
        moves += 1
    return runner, moves
