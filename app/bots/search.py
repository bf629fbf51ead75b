"""The hard bot: try each promising option in many imagined matches, and play them out in style.

Every option meets the same deals and the same dice, so that luck cancels out. The weaker half
drops out after each round, and the style's own choice stands unless another is clearly better.
"""

import time
from collections.abc import Callable, Iterable, Sequence
from math import ceil, fsum, inf, log2, sqrt
from random import Random
from typing import Any, NamedTuple

from app.bots.styles import style_of
from app.rules.engine import Chance, Game
from app.rules.engine.knowledge import Knowledge
from app.rules.engine.runner import Runner
from app.rules.engine.turn import Turn

#: In simulated moves. It takes about a second.
FULL_BUDGET = 25_000
#: Imagining a match takes as long as this many moves.
COST_OF_A_DEAL = 4
#: No more options are tried than the budget can give this many playouts each.
PLAYOUTS_AN_OPTION = 10
#: To replace the style's choice, an option must lead it by this many standard errors, and by
#: `DOUBT` more over the root of the number of deals: the style knows better than a few playouts.
CLEAR_GAIN, DOUBT = 0.4, 2.5
#: What a usual margin of points counts for, beside the 1 of a win. Margins are less noisy.
WEIGHT_OF_MARGIN = 0.5


class Budget:
    """So many simulated moves. Only a deadline, by `time.monotonic`, can make a search vary."""

    def __init__(self, moves: float = FULL_BUDGET, deadline: float = inf) -> None:
        self.moves = moves
        self.spent = 0.0
        self._began = time.monotonic()
        self._seconds = deadline - self._began

    @property
    def used(self) -> float:
        """From 0 to 1, or a little over."""
        if self._seconds <= 0:
            return 1
        return max(self.spent / self.moves, (time.monotonic() - self._began) / self._seconds)


class Outcome(NamedTuple):
    win: float
    margin: float


def best_option(
    knowledge: Knowledge, seed: str, persona: str, budget: Budget, *, guesses: bool = True
) -> int:
    """The index of the best option that the budget can find.

    If it `guesses` no card, luck cannot mislead it, and it searches on any budget.
    """
    root = _Root(knowledge.imagine(Chance(seed)), knowledge.seat, Random(seed), persona)
    style = style_of(knowledge.rules)
    usual = root.index_of((style.choose_own or style.choose)(root))
    too_small = guesses and budget.moves < style.least_budget(root.game)
    if not style.horizon or budget.used >= 1 or too_small:
        return usual
    trials = _Trials(knowledge, seed, budget, usual)
    trials.deal([])
    affordable = int(budget.moves / budget.spent / PLAYOUTS_AN_OPTION)
    if affordable < 1:
        return usual
    rivals = [index for index in root.most_promising() if index != usual][: max(1, affordable - 1)]
    trials.catch_up(rivals)
    for rounds_left in range(ceil(log2(len(rivals))) + 1, 0, -1):
        until = budget.used + (1 - budget.used) / rounds_left
        while budget.used < min(1, until):
            trials.deal(rivals)
        rivals.sort(key=lambda index: -fsum(trials.gains(index)))
        del rivals[ceil(len(rivals) / 2) :]
    return rivals[0] if _is_clear(trials.gains(rivals[0])) else usual


class _Root(Turn[Game]):
    """The real decision. It overhears how the style ranks the options."""

    ranked: Sequence[Any] = ()

    def best(self, worth: Callable[[Any], Any], among: Iterable[Any] | None = None) -> Any:
        answers = self.answers if among is None else among
        self.ranked = sorted(
            answers, key=lambda answer: (worth(answer), self.dice.random()), reverse=True
        )
        return self.ranked[0]

    def most_promising(self) -> list[int]:
        ranked = [self.index_of(answer) for answer in self.ranked if answer in self.answers]
        by_lot = sorted(self.indexes, key=lambda _: self.dice.random())
        return list(dict.fromkeys(ranked + by_lot))


class _Trials:
    """For each option, how it fared in deal 0, deal 1 and so on."""

    def __init__(self, knowledge: Knowledge, seed: str, budget: Budget, usual: int) -> None:
        self._knowledge, self._seed, self._budget, self._usual = knowledge, seed, budget, usual
        self._style = style_of(knowledge.rules)
        self._outcomes: dict[int, list[Outcome]] = {index: [] for index in knowledge.choices}

    def deal(self, rivals: Iterable[int]) -> None:
        self._play(self._usual)
        self.catch_up(rivals)

    def catch_up(self, rivals: Iterable[int]) -> None:
        for index in rivals:
            self._play(index)

    def gains(self, index: int) -> list[float]:
        """Deal by deal, how much better an option did than the style's choice."""
        pairs = list(zip(self._outcomes[index], self._outcomes[self._usual], strict=True))
        margins = [abs(each.margin) for outcomes in self._outcomes.values() for each in outcomes]
        weight = WEIGHT_OF_MARGIN * len(margins) / (fsum(margins) or 1)
        return [new.win - old.win + weight * (new.margin - old.margin) for new, old in pairs]

    def _play(self, index: int) -> None:
        outcomes, style = self._outcomes[index], self._style
        seed = f"{self._seed} {len(outcomes)}"
        runner, dice = self._knowledge.imagine(Chance(seed)), Random(seed)
        if style.suspect:
            style.suspect(Turn(runner, self._knowledge.seat, dice))
        moves = self._play_on(runner, index, dice)
        self._budget.spent += COST_OF_A_DEAL + moves * style.cost
        outcomes.append(self._judge(runner))

    def _play_on(self, runner: Runner, index: int, dice: Random) -> int:
        """Take this option, and go on in style as far as the style looks. Returns the moves."""
        style, seat = self._style, self._knowledge.seat
        choosers = [style.choose] * runner.game.players
        choosers[seat] = style.choose_own or style.choose
        this_round, rounds, moves = style.round_of(runner.game), 0, 0
        while True:
            runner.answer(seat, index)
            last_round, this_round = this_round, style.round_of(runner.game)
            rounds += this_round != last_round
            moves += 1
            if runner.question is None or moves >= style.horizon or rounds >= style.rounds:
                return moves
            seat = runner.asked[0]
            turn: Turn[Game] = Turn(runner, seat, dice)
            forced = len(turn.indexes) == 1
            index = turn.indexes[0] if forced else turn.index_of(choosers[seat](turn))

    def _judge(self, runner: Runner) -> Outcome:
        game, result, seat = runner.game, runner.result, self._knowledge.seat
        side = game.side_of(seat)
        rivals = [other for other in game.seats if other not in side]
        if result is None:
            win = len(side) / game.players
        else:
            win = dict(shares(result.winners, game.teams)).get(seat, 0)
        if self._style.evaluate:
            standing = self._style.evaluate(game)
            return Outcome(win, standing[seat] - max((standing[r] for r in rivals), default=0))
        if result is None or not rivals:
            return Outcome(win, 0)
        # Some games count points and others penalties: the ranks say which way is up.
        rival = min(rivals, key=result.ranks.__getitem__)
        ahead = result.ranks[rival] - result.ranks[seat]
        gap = abs(result.scores[seat] - result.scores[rival])
        return Outcome(win, gap * ((ahead > 0) - (ahead < 0)))


def shares(winners: Sequence[int], teams: Sequence[int] | None) -> list[tuple[int, float]]:
    """The sides that win split the win, and every member of a side counts its whole share."""
    sides = {teams[seat] if teams else seat for seat in winners}
    return [(seat, 1 / len(sides)) for seat in winners]


def _is_clear(gains: Sequence[float]) -> bool:
    count = len(gains)
    if count < 3:
        return False
    mean = fsum(gains) / count
    variance = fsum((gain - mean) ** 2 for gain in gains) / (count - 1)
    return mean > (CLEAR_GAIN + DOUBT / sqrt(count)) * sqrt(variance / count) + 1e-9
