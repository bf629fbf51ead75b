"""`tavolata admin`."""

from typing import Annotated, Literal

import typer
from typer import Argument, Option

admin = typer.Typer(
    help="Look after players, tables and matches. A running server follows within seconds.",
    no_args_is_help=True,
)

Database = Annotated[
    str | None,
    Option(envvar="TAVOLATA_DATABASE", metavar="URL", show_default="the one that serve uses"),
]
PublicUrl = Annotated[
    str | None,
    Option(envvar="TAVOLATA_PUBLIC_URL", metavar="URL", help="The address that players open."),
]
Days = Annotated[int | None, Option(min=0, max=3650, metavar="DAYS", help="0 keeps them for ever.")]
Who = Annotated[str, Argument(metavar="PLAYER", help="An id, or a name that only one player has.")]
Limit = Annotated[int, Option(min=1, max=1_000_000, metavar="N", help="How many to list.")]


def _run(database: str | None, job: str, *arguments: object, **flags: object) -> None:
    from app.commands.admin.operator import run

    run(job, arguments, {"database": database, **flags})


@admin.command()
def sign_in(
    sign_out: Annotated[
        bool, Option("--sign-out", help="Also sign out every browser that is signed in.")
    ] = False,
    public_url: PublicUrl = None,
    database: Database = None,
) -> None:
    """Print a new one-time link to the page /admin. Earlier links stop working."""
    _run(database, "sign_in", sign_out, public_url=public_url)


@admin.command()
def players(
    search: Annotated[str, Argument(help="Part of a name.")] = "",
    limit: Limit = 50,
    database: Database = None,
) -> None:
    """List players, newest first."""
    _run(database, "players", search, limit)


@admin.command()
def rename(player: Who, name: str, database: Database = None) -> None:
    """Give a player another name, in every record."""
    _run(database, "rename", player, name)


@admin.command()
def ban(player: Who, database: Database = None) -> None:
    """Stop a player's tokens, and close their sockets."""
    _run(database, "ban", player, True)


@admin.command()
def unban(player: Who, database: Database = None) -> None:
    """Let a banned player back in."""
    _run(database, "ban", player, False)


@admin.command()
def link(player: Who, public_url: PublicUrl = None, database: Database = None) -> None:
    """Print a link that signs one device in as a player."""
    _run(database, "link", player, public_url=public_url)


@admin.command()
def tables(limit: Limit = 50, database: Database = None) -> None:
    """List unfinished tables, newest first."""
    _run(database, "tables", limit)


@admin.command()
def close(
    code: Annotated[str, Argument(help="The table's code, or its link.")], database: Database = None
) -> None:
    """Close a table for good. Its running match gets no result."""
    _run(database, "close", code)


@admin.command()
def void(
    match: Annotated[str, Argument(help="A finished match's id, or its link.")],
    database: Database = None,
) -> None:
    """Take a match out of ratings and statistics."""
    _run(database, "void", match)


@admin.command()
def reports(database: Database = None) -> None:
    """List the names and chat lines that players have reported."""
    _run(database, "reports")


@admin.command()
def settle(
    report: Annotated[str, Argument(help="An id from `reports`.")],
    remove_line: Annotated[
        bool, Option("--remove-line", help="Also take the line out of the table's chat.")
    ] = False,
    database: Database = None,
) -> None:
    """Close a report."""
    _run(database, "settle", report, remove_line)


@admin.command()
def clearing(chat: Days = None, lobbies: Days = None, database: Database = None) -> None:
    """Choose after how many days the server clears away chat, and abandoned lobbies."""
    _run(database, "clearing", chat, lobbies)


@admin.command()
def joining(
    switch: Annotated[Literal["on", "off"] | None, Argument(help="Leave out to ask.")] = None,
    database: Database = None,
) -> None:
    """Let new players join, or stop them."""
    _run(database, "joining", switch)
