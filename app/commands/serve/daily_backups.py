"""The backups that a running server takes by itself: one a day, keeping the latest few."""

import glob
import logging
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from app.admin.machine import DOWNLOAD, take_backup
from app.settings import Settings
from app.store import StoreError
from app.store.database.archive import SUFFIX, UNFINISHED
from app.store.database.connections import backup_stem, parse_address

logger = logging.getLogger(__name__)

#: Seconds. The first wait leaves a restarted server to those who are reconnecting.
FIRST_CHECK, LATER_CHECKS = 120, 3600
_DAY = 24 * 3600


@contextmanager
def daily_backups(settings: Settings) -> Iterator[None]:
    stopping = threading.Event()

    def keep_watch() -> None:
        wait = FIRST_CHECK
        while settings.backups_kept and not stopping.wait(wait):
            try:
                back_up_for(date.today(), settings, stopping)
            except OSError as error:
                logger.error("The daily backup failed. %s", error)
            wait = LATER_CHECKS

    thread = threading.Thread(target=keep_watch, name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def back_up_for(day: date, settings: Settings, stopping: threading.Event) -> None:
    """Take that day's backup if it is missing. Older ones go only once it is safe."""
    stem = backup_stem(parse_address(settings.database), settings.backup_folder)
    file = Path(f"{stem}-daily-{day}{SUFFIX}")
    daily = f"{glob.escape(stem.name)}-daily-????-??-??{SUFFIX}"
    for draft in stem.parent.glob(f"{daily}*{UNFINISHED}"):
        if draft.stat().st_mtime < time.time() - _DAY:
            draft.unlink(missing_ok=True)
    # A server that was killed while the operator downloaded a backup leaves its folder.
    for draft in stem.parent.glob(f"{DOWNLOAD}*/"):
        if draft.stat().st_mtime < time.time() - _DAY:
            shutil.rmtree(draft, ignore_errors=True)
    if not file.exists() and _take(settings.database, file, stopping):
        others = sorted(set(stem.parent.glob(daily)) - {file}, reverse=True)
        for old in others[settings.backups_kept - 1 :]:
            old.unlink(missing_ok=True)


def _take(database: str, file: Path, stopping: threading.Event) -> bool:
    try:
        return take_backup(database, file, stopping)
    except StoreError as error:
        logger.error("The daily backup failed. %s", error)
        return False
