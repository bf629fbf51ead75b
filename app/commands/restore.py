"""`tavolata restore`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from app.commands.flags import Database


def restore(
    file: Annotated[Path, Argument(help="A backup, from either kind of database.")],
    database: Database = None,
) -> None:
    """Fill an empty database from a backup."""
    from app.commands.shared import read_settings, store_errors_in_one_line
    from app.store.database import backups
    from app.store.database.connections import name_of, parse_address

    with store_errors_in_one_line():
        address = read_settings({"database": database}).database
        left_out = backups.restore(address, file)
    print(f"Restored {file} into {name_of(parse_address(address))}.")
    if left_out:
        print(f"These tables are not Tavolata's, and were left out: {', '.join(left_out)}.")
