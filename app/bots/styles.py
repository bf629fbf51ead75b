"""How a sensible person plays each game: the `bot.py` in its folder, with `choose(turn)`.

`choose` returns one of `turn.answers`. The hard bot calls it for every move of its playouts, so
it should be quick, and should read no face that `turn.knows` denies it. The module may also
define the other fields of `Style`, constants in capitals.

A `hard_bot.py` beside it may have a stronger `choose`, which gives no reasons. The hard bot plays
by that alone or, if the module sets `SEARCHES`, searches for something better still.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from msgspec import Struct

from app.rules.engine import Game
from app.rules.engine.turn import Turn
from app.rules.folders import module_of

#: How often the easy bot forgets a card that it has seen, and plays without thinking.
EASY_FORGETS = 0.8
EASY_SLIPS = 0.4


class Style(Struct, frozen=True):
    choose: Callable[[Turn[Any]], Any] = Turn.any
    #: How each seat stands, the higher the better, in a match that may not be over.
    evaluate: Callable[[Any], Sequence[float]] | None = None
    #: A playout stops after this many moves, and is judged by `evaluate`. 0 turns search off.
    horizon: int = 1000
    #: What a move takes from the search's budget: 1 for every 40 µs or so.
    cost: float = 1
    #: Which deal, trick or turn it is. A playout also stops when this has changed `rounds` times.
    round_of: Callable[[Any], object] = lambda game: None
    rounds: int = 1
    #: Swaps unseen faces in an imagined match, to fit what rivals are likely to have collected.
    suspect: Callable[[Turn[Any]], None] | None = None
    easy_forgets: float = EASY_FORGETS
    easy_slips: float = EASY_SLIPS
    #: In place of `choose`, for the easy bot.
    choose_easy: Callable[[Turn[Any]], Any] | None = None
    #: In place of the search, for the hard bot.
    choose_hard: Callable[[Turn[Any]], Any] | None = None
    #: In place of `choose`, for the seat that searches: at the root and in its playouts.
    choose_own: Callable[[Turn[Any]], Any] | None = None
    #: With a smaller budget than this, luck would mislead the search here, so there is none.
    least_budget: Callable[[Any], float] = lambda game: 0


@cache
def style_of(rules: type[Game]) -> Style:
    """A game's style. Until one is written, bots play it at random."""
    module = module_of(rules, "bot")
    if module is None:
        return Style()
    usual, hard = Style(), module_of(rules, "hard_bot")
    searches = getattr(hard, "SEARCHES", False)
    return Style(
        module.choose,
        getattr(module, "evaluate", usual.evaluate),
        getattr(module, "HORIZON", usual.horizon),
        getattr(module, "COST", usual.cost),
        getattr(module, "round_of", usual.round_of),
        getattr(module, "ROUNDS", usual.rounds),
        getattr(module, "suspect", usual.suspect),
        getattr(module, "EASY_FORGETS", usual.easy_forgets),
        getattr(module, "EASY_SLIPS", usual.easy_slips),
        getattr(module, "choose_easy", None),
        hard.choose if hard and not searches else None,
        hard.choose if hard and searches else None,
        getattr(module, "least_budget", usual.least_budget),
    )
