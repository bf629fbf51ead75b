"""Checks what an organiser asks for, and says what a game needs of a round."""

import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import cycle, islice

from app.rules.engine import Refusal, Setup
from app.rules.registry import game_named
from app.store.tournaments.snapshot import RoundPlan

LONGEST_TITLE = 60
MOST_ROUNDS = 20
#: Thirty days.
MOST_MINUTES = 30 * 24 * 60

Options = Mapping[str, object]


def clean_title(typed: str) -> str:
    title = " ".join(unicodedata.normalize("NFC", typed).split())
    # The joiners within emoji are not printable by themselves.
    plain = title.replace("\u200d", "").replace("\u200c", "")
    if not (plain.isprintable() and plain.strip() and len(title) <= LONGEST_TITLE):
        raise Refusal("bad_title", f"A tournament's name has 1 to {LONGEST_TITLE} characters.")
    return title


def plan_of(
    games: Sequence[str],
    options: Options | Sequence[Options],
    rounds: int,
    table_size: int,
    begun: Sequence[RoundPlan] = (),
) -> tuple[RoundPlan, ...]:
    """With fewer games than rounds, the list starts again. One set of options serves them all."""
    each = [options] * len(games) if isinstance(options, Mapping) else options
    if len(each) != len(games):
        raise Refusal("bad_rounds", "Give one set of options for each game, or one for all.")
    if len(games) > rounds:
        raise Refusal("bad_rounds", "There are more games than rounds.")
    wanted = list(islice(cycle(zip(games, each, strict=True)), rounds))
    if [game for game, _ in wanted[: len(begun)]] != [plan.game for plan in begun]:
        raise Refusal("tournament_started", "A round that has begun cannot be changed.")
    coming = (
        RoundPlan(game, game_named(game).check_options(table_size, chosen))
        for game, chosen in wanted[len(begun) :]
    )
    return (*begun, *coming)


def sizes_for(plan: RoundPlan, table_size: int) -> list[int]:
    """The numbers of seats that a round's tables may have. Nobody is left to play alone."""
    rules, sizes = game_named(plan.game), []
    for size in rules.info.players:
        with suppress(Refusal):
            rules.check_options(size, plan.options)
            if size > 1 or table_size == 1:
                sizes.append(size)
    if not sizes:
        raise Refusal("bad_seats", f"{rules.info.name} no longer takes this round's options.")
    return sizes


def teams_at(plan: RoundPlan, size: int) -> list[int] | None:
    """Each seat's team."""
    rules = game_named(plan.game)
    return rules(Setup(size, rules.check_options(size, plan.options), seed="")).teams
