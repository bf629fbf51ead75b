"""The server's disk and its backups."""

import glob
import os
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection, func, select

from app.settings import Settings
from app.store import StoreError
from app.store.admin import notes
from app.store.database.archive import SUFFIX
from app.store.database.connections import backup_stem, file_of, parse_address
from app.store.database.stamps import as_datetime

#: Begins the name of the folder that holds a backup while it is downloaded.
DOWNLOAD = "tavolata-download-"


@dataclass(frozen=True, slots=True)
class DiskUse:
    """In bytes."""

    database: int
    backups: int
    #: Of the disk that has the SQLite file or, with PostgreSQL, this machine's backups.
    free: int
    total: int
    last_backup: datetime | None


def disk_use(connection: Connection, settings: Settings) -> DiskUse:
    url = parse_address(settings.database)
    stem, file = backup_stem(url, settings.backup_folder), file_of(url)
    backups = _files(stem.parent, f"{glob.escape(stem.name)}-*{SUFFIX}")
    if file:
        name = glob.escape(file.name)
        size = sum(each.st_size for each in _files(file.parent, name, f"{name}-wal"))
    else:
        size = connection.scalar(select(func.pg_database_size(func.current_database()))) or 0
    disk = shutil.disk_usage(next(filter(os.path.isdir, (file or stem).absolute().parents)))
    noted = int(notes.get(connection, notes.BACKED_UP) or 0)
    last = max([noted, *(round(each.st_mtime * 1000) for each in backups)])
    saved = sum(each.st_size for each in backups)
    return DiskUse(size, saved, disk.free, disk.total, as_datetime(last) if last else None)


def take_backup(database: str, file: Path, stopping: threading.Event) -> bool:
    """False if it was stopped. It blocks, and raises a `StoreError` if it fails."""
    # A thread would share the interpreter's lock with the tables, and slow their moves.
    with subprocess.Popen(
        # It imports from where this process does, whatever the current folder holds.
        [sys.executable, "-P", "-m", "app", "backup", "--", file],
        env=os.environ | {"TAVOLATA_DATABASE": database, "PYTHONPATH": os.pathsep.join(sys.path)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        while process.poll() is None:
            if stopping.wait(0.1):
                process.terminate()
                return False
        if process.returncode:
            raise StoreError(process.communicate()[1].strip())
        return True


def _files(folder: Path, *patterns: str) -> list[os.stat_result]:
    found = []
    for pattern in patterns:
        for path in folder.glob(pattern):
            # An old backup may be deleted just now.
            with suppress(OSError):
                found.append(path.stat())
    return found
