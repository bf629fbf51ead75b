"""`tavolata simulate`."""

from typing import Annotated

from typer import Argument, Option

from app.commands.flags import Games


def simulate(
    game: Annotated[str, Argument(help="A game's id, such as skattomostro.")],
    players: Annotated[
        int | None, Option(metavar="N", show_default="one for each bot, or the fewest allowed")
    ] = None,
    matches: Annotated[int, Option(min=1, metavar="K")] = 100,
    seed: Annotated[str, Option(metavar="S", help="The same seed gives the same matches.")] = "0",
    bots: Annotated[
        str,
        Option(
            metavar="LEVEL,LEVEL...",
            help="One level for all, or one for each bot. They move on a seat after each match."
            " MODULE:FUNCTION is a bot of your own.",
        ),
    ] = "random",
    option: Annotated[
        list[str] | None, Option(metavar="NAME=VALUE", help="A variant. May be repeated.")
    ] = None,
    budget: Annotated[
        int | None,
        Option(
            min=1,
            metavar="MOVES",
            show_default="as at a table",
            help="How many moves a hard bot simulates for each of its own.",
        ),
    ] = None,
    jobs: Annotated[
        int | None,
        Option(
            min=1,
            max=61,
            metavar="N",
            show_default="one for each core",
            help="How many processes play.",
        ),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
    games: Games = None,
) -> None:
    """Play bots against each other, with no server."""
    from app.commands.simulate.series import run
    from app.rules.registry import add_games, report_problems

    add_games([games] if games else [])
    report_problems()
    run(game, players, matches, seed, bots, option or [], budget, jobs, as_json)
