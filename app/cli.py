"""The command line. Each command, with its flags, is in `app.commands`."""

import sys
from typing import Annotated

import typer

from app import __version__
from app.commands import CommandError
from app.commands.admin import admin
from app.commands.backup import back_up
from app.commands.new_game import new_game
from app.commands.restore import restore
from app.commands.serve import serve
from app.commands.simulate import simulate

cli = typer.Typer(
    help="Tavolata: a card table for friends, on your own computer.",
    no_args_is_help=True,
    add_completion=False,
    # A decorated traceback would show variables, and those can hold passwords.
    pretty_exceptions_enable=False,
)
cli.command()(serve)
cli.command("backup")(back_up)
cli.command()(restore)
cli.command()(simulate)
cli.command()(new_game)
cli.add_typer(admin, name="admin")


def _print_version(asked: bool) -> None:
    if asked:
        print(__version__)
        raise typer.Exit


@cli.callback()
def _flags(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    pass


def main(arguments: list[str] | None = None) -> None:
    try:
        cli(arguments, prog_name="tavolata")
    except CommandError as error:
        sys.exit(str(error))
