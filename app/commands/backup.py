"""`tavolata backup`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from app.commands.flags import Database


def back_up(
    file: Annotated[Path, Argument(help="Such as tavolata.ndjson.gz")], database: Database = None
) -> None:
    """Save everything in one file. The server may be running."""
    from rich.filesize import decimal

    from app.commands.shared import read_settings, store_errors_in_one_line
    from app.store.admin.notes import note_backup
    from app.store.database import backups
    from app.store.database.connections import name_of, parse_address

    with store_errors_in_one_line():
        address = read_settings({"database": database}).database
        backups.back_up(address, file)
        note_backup(address)
    print(f"Saved {name_of(parse_address(address))} as {file} ({decimal(file.stat().st_size)}).")
