"""Random playouts of every game on one core, beside RLCard's UNO: `python -m benchmarks.rules`.

RLCard is no dependency of ours: `pip install rlcard` first, or it is left out.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec

from app.rules.engine import Game, Setup
from app.rules.engine.runner import Runner
from app.rules.registry import games

PEER = "RLCard UNO"
#: The games take turns in slices, so that a machine whose speed drifts treats them alike.
SLICES = 5

#: Plays one whole match at random, set-up included, and returns how many moves it had.
Playout = Callable[[random.Random], int]


def play_ours(rules: type[Game], dice: random.Random) -> int:
    players = 2 if 2 in rules.info.players else rules.info.players[0]
    game = rules(Setup(players, rules.check_options(players, {}), str(dice.random())))
    game.set_up()
    return Runner(game, keeps_position=False).play_out(dice.random)


def uno() -> Playout:
    """RLCard's bare game for two, without the environment that encodes its states."""
    game = import_module("rlcard.games.uno.game").UnoGame()

    def play(dice: random.Random) -> int:
        state, _ = game.init_game()
        moves = 0
        while not game.is_over():
            actions = state["legal_actions"]
            state, _ = game.step(actions[int(dice.random() * len(actions))])
            moves += 1
        return moves

    return play


def measure(playouts: dict[str, Playout], seconds: float) -> dict[str, float]:
    """Moves a CPU-second."""
    dice = random.Random(0)
    moves, spent = dict.fromkeys(playouts, 0), dict.fromkeys(playouts, 0.0)
    for _ in range(SLICES):
        for name, play in playouts.items():
            start = time.process_time()
            while (elapsed := time.process_time() - start) < seconds / SLICES:
                moves[name] += play(dice)
            spent[name] += elapsed
    return {name: moves[name] / spent[name] for name in playouts}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(games()))
    parser.add_argument("--seconds", type=float, default=1, help="for each game")
    arguments = parser.parse_args()
    playouts: dict[str, Playout] = {id: partial(play_ours, games()[id]) for id in arguments.games}
    if find_spec("rlcard"):
        playouts[PEER] = uno()
    rates = measure(playouts, arguments.seconds)
    peer = rates.pop(PEER, None)
    for name, rate in sorted(rates.items(), key=lambda item: -item[1]):
        print(f"{name:22}{rate:10,.0f}" + (f"{rate / peer:7.2f} x {PEER}" if peer else ""))
    print(f"{'median':22}{statistics.median(rates.values()):10,.0f}")
    if peer:
        print(f"{PEER:22}{peer:10,.0f}")


if __name__ == "__main__":
    main()
