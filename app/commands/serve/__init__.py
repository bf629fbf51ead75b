"""`tavolata serve`."""

import gc
from typing import Annotated

from typer import Option

from app.commands.flags import Database, Games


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
    games: Games = None,
) -> None:
    """Bring the database up to date, then serve."""
    # Imports make many objects and little garbage, so collecting meanwhile only slows the start.
    gc.disable()
    from app.commands.serve.server import run

    gc.freeze()
    gc.enable()
    run(
        open_browser,
        share,
        host=host,
        port=port,
        database=database,
        workers=workers,
        public_url=public_url,
        games=games,
    )
