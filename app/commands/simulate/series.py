"""Reads the arguments of a simulation, and prints its tally."""

import os
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pkgutil import resolve_name

import msgspec

from app.bots.search import FULL_BUDGET
from app.bots.simulation import LEVELS, OwnBotError, Series, Tally, interval, simulate
from app.commands import CommandError
from app.rules.engine import Game, Refusal
from app.rules.registry import game_named

JSON_KEYS = ("game", "matches", "finished", "moves", "seconds", "wins")


def run(
    game: str,
    players: int | None,
    matches: int,
    seed: str,
    bot_list: str,
    assignments: Iterable[str],
    budget: int | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    levels, chosen = read_levels(bot_list), read_options(assignments)
    try:
        rules = game_named(game)
        if players is None:
            players = len(levels) if len(levels) > 1 else smallest_table(rules, chosen)
        options = rules.check_options(players, chosen)
    except Refusal as refusal:
        raise CommandError(refusal.message) from None
    if len(levels) == 1:
        levels *= players
    if len(levels) != players:
        raise CommandError(f"--bots names {len(levels)} bots for {players} players.")
    series = Series(rules, levels, options, seed, budget or FULL_BUDGET)
    try:
        tally = _with_progress(rules.info.name, series, matches, jobs)
    except OwnBotError as error:
        raise CommandError(str(error)) from None
    if as_json:
        print(msgspec.json.encode({key: getattr(tally, key) for key in JSON_KEYS}).decode())
    else:
        _show(rules.info.name, levels, tally)


def read_levels(bot_list: str) -> list[str]:
    levels = [level.strip() for level in bot_list.split(",")]
    for level in levels:
        if ":" in level:
            _check_own_bot(level)
        elif level not in LEVELS:
            raise CommandError(f"No bot level {level!r}. There are: {', '.join(LEVELS)}.")
    return levels


def _check_own_bot(name: str) -> None:
    # An installed command, unlike `python`, does not look in the current folder.
    sys.path.append(os.getcwd())
    try:
        is_function = callable(resolve_name(name))
    except (ImportError, AttributeError, ValueError, SyntaxError) as error:
        raise CommandError(f"Cannot load the bot {name}: {error}.") from None
    if not is_function:
        raise CommandError(f"{name} is not a function. Write a bot as MODULE:FUNCTION.")


def read_options(assignments: Iterable[str]) -> dict[str, object]:
    """`NAME=VALUE` pairs. The game refuses a value that is neither number nor boolean."""
    options: dict[str, object] = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise CommandError(f"Write an option as NAME=VALUE, not {assignment!r}.")
        try:
            options[name] = msgspec.json.decode(value.lower(), type=bool | int)
        except (msgspec.DecodeError, UnicodeError):
            options[name] = value
    return options


def smallest_table(rules: type[Game], chosen: Mapping[str, object]) -> int:
    """The fewest players that these options go with. Failing that, the fewest there can be."""
    for players in rules.info.players:
        with suppress(Refusal):
            rules.check_options(players, chosen)
            return players
    return rules.info.players[0]


def _with_progress(name: str, series: Series, matches: int, jobs: int | None) -> Tally:
    """The bar goes to standard error, and only if that is a terminal."""
    if not sys.stderr.isatty():
        return simulate(series, matches, jobs)
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(name, total=matches)
        return simulate(series, matches, jobs, lambda: progress.advance(task))


def _show(name: str, levels: list[str], tally: Tally) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    def table(title: str, labels: Iterable[str], all_wins: list[float]) -> Table:
        numbers = (Column(each, justify="right") for each in ("Wins", "Share", "95% interval"))
        table = Table(Column(title, min_width=10), *numbers, box=box.SIMPLE)
        for label, wins in zip(labels, all_wins, strict=True):
            low, high = interval(wins, tally.matches)
            table.add_row(
                label, f"{wins:.1f}", f"{wins / tally.matches:.1%}", f"{low:.1%} to {high:.1%}"
            )
        return table

    console = Console(highlight=False)
    console.print(
        f"[bold]{name}[/]: {tally.finished:,} of {tally.matches:,} matches finished "
        f"in {tally.seconds:.2f} s\n"
        f"{tally.moves / tally.matches:,.1f} moves a match, "
        f"{tally.moves / tally.seconds:,.0f} moves a second"
    )
    places = [str(number) for number in range(1, len(levels) + 1)]
    console.print(table("Bot", map(" ".join, zip(places, levels, strict=True)), tally.wins))
    console.print(table("Turn order", places, tally.wins_by_turn_order))
