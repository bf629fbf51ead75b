"""The command line. It only declares the commands: `app.commands` does the work."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from app.cli_admin import admin
from app.commands import CommandError

cli = typer.Typer(
    help="Tavolata: a card table for friends, on your own computer.",
    no_args_is_help=True,
    add_completion=False,
    # A decorated traceback would show variables, and those can hold passwords.
    pretty_exceptions_enable=False,
)
cli.add_typer(admin, name="admin")

Database = Annotated[
    str | None,
    Option(
        envvar="TAVOLATA_DATABASE",
        metavar="URL",
        show_default="a SQLite file in your data folder",
        help="Such as sqlite:///tavolata.db or postgresql://user:password@host/name",
    ),
]


@cli.command()
def serve(
    host: Annotated[
        str | None,
        Option(
            envvar="TAVOLATA_HOST",
            metavar="ADDRESS",
            show_default="127.0.0.1",
            help="Where to listen. 0.0.0.0 lets the local network in.",
        ),
    ] = None,
    port: Annotated[
        int | None,
        Option(envvar="TAVOLATA_PORT", min=0, max=65535, metavar="PORT", show_default="8000"),
    ] = None,
    database: Database = None,
    workers: Annotated[
        int | None,
        Option(
            envvar="TAVOLATA_WORKERS",
            min=1,
            metavar="N",
            show_default="1",
            help="Processes to run. SQLite takes only one.",
        ),
    ] = None,
    public_url: Annotated[
        str | None,
        Option(
            envvar="TAVOLATA_PUBLIC_URL",
            metavar="URL",
            show_default="this computer's address on the local network",
            help="The address in invites.",
        ),
    ] = None,
    open_browser: Annotated[
        bool, Option("--open", envvar="TAVOLATA_OPEN", help="Open a browser when ready.")
    ] = False,
    share: Annotated[
        bool,
        Option(
            "--share",
            envvar="TAVOLATA_SHARE",
            help="Get an https address on the internet. Needs the program cloudflared.",
        ),
    ] = False,
) -> None:
    """Bring the database up to date, then serve."""
    from app.commands.serve import run

    run(
        open_browser,
        share,
        host=host,
        port=port,
        database=database,
        workers=workers,
        public_url=public_url,
    )


@cli.command()
def backup(
    file: Annotated[Path, Argument(help="Such as tavolata.ndjson.gz")], database: Database = None
) -> None:
    """Save everything in one file. The server may be running."""
    from app.commands import backup

    backup.back_up(file, database)


@cli.command()
def restore(
    file: Annotated[Path, Argument(help="A backup, from either kind of database.")],
    database: Database = None,
) -> None:
    """Fill an empty database from a backup."""
    from app.commands import backup

    backup.restore(file, database)


@cli.command()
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
            help="One level for all, or one for each bot. They move on a seat after each match.",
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
) -> None:
    """Play bots against each other, with no server."""
    from app.commands.simulate import run

    run(game, players, matches, seed, bots, option or [], budget, jobs, as_json)


def main(arguments: list[str] | None = None) -> None:
    try:
        cli(arguments, prog_name="tavolata")
    except CommandError as error:
        sys.exit(str(error))
