"""`tavolata simulate`: reads the arguments, and prints the tally."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

import msgspec

from app import bots
from app.bots.simulation import Tally, simulate
from app.commands import CommandError
from app.rules.engine import Game, Refusal
from app.rules.registry import game_named


def run(
    game: str,
    players: int | None,
    matches: int,
    seed: str,
    bot_list: str,
    assignments: Iterable[str],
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
    tally = simulate(rules, levels, options, matches, seed)
    if as_json:
        print(msgspec.json.encode(tally).decode())
    else:
        _show(rules.info.name, levels, tally)


def read_levels(bot_list: str) -> list[str]:
    levels = [level.strip() for level in bot_list.split(",")]
    for level in levels:
        if level not in bots.LEVELS:
            raise CommandError(f"No bot level {level!r}. There are: {', '.join(bots.LEVELS)}.")
    return levels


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


def _show(name: str, levels: list[str], tally: Tally) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    numbers = (Column(title, justify="right") for title in ("Wins", "Share"))
    table = Table("Bot", "Level", *numbers, box=box.SIMPLE)
    for number, (level, wins) in enumerate(zip(levels, tally.wins, strict=True), 1):
        table.add_row(str(number), level, f"{wins:.1f}", f"{wins / tally.matches:.1%}")
    console = Console(highlight=False)
    console.print(
        f"[bold]{name}[/]: {tally.finished:,} of {tally.matches:,} matches finished, "
        f"{tally.moves:,} moves in {tally.seconds:.2f} s"
    )
    console.print(table)
