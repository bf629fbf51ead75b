"""`tavolata backup` and `tavolata restore`."""

from pathlib import Path

from rich.filesize import decimal

from app.commands.shared import read_settings, store_errors_in_one_line
from app.store.database import backups
from app.store.database.connections import name_of, parse_address


@store_errors_in_one_line()
def back_up(file: Path, database: str | None) -> None:
    address = read_settings({"database": database}).database
    backups.back_up(address, file)
    print(f"Saved {name_of(parse_address(address))} as {file} ({decimal(file.stat().st_size)}).")


@store_errors_in_one_line()
def restore(file: Path, database: str | None) -> None:
    address = read_settings({"database": database}).database
    left_out = backups.restore(address, file)
    print(f"Restored {file} into {name_of(parse_address(address))}.")
    if left_out:
        print(f"These tables are not Tavolata's, and were left out: {', '.join(left_out)}.")
