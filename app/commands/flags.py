"""The flags that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Option

Database = Annotated[
    str | None,
    Option(
        envvar="TAVOLATA_DATABASE",
        metavar="URL",
        show_default="a SQLite file in your data folder",
        help="Such as sqlite:///tavolata.db or postgresql://user:password@host/name",
    ),
]
Games = Annotated[
    Path | None,
    Option(
        envvar="TAVOLATA_GAMES",
        metavar="DIR",
        show_default=False,
        help="A folder of more games, each in DIR/NAME/rules.py.",
    ),
]
