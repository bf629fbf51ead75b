"""Pools of processes that end when their parent does, even if it is killed."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from app.rules.registry import add_games, added_folders

NICENESS = 10


def cores() -> int:
    """How many this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def new_pool(size: int, *, gives_way: bool) -> ProcessPoolExecutor:
    """Each process starts when it is first needed."""
    # A fork would inherit the server's sockets, and the locks of its threads.
    return ProcessPoolExecutor(
        size, multiprocessing.get_context("spawn"), _settle, (gives_way, added_folders)
    )


def _settle(gives_way: bool, game_folders: list[Path]) -> None:
    if game_folders:
        add_games(game_folders)
    # Ctrl-C reaches the whole process group, and is for the parent to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if gives_way and hasattr(os, "nice"):
        os.nice(NICENESS)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
