"""Keeps Python's cycle collector from costing more than the play does."""

import gc


def ease_collection() -> None:
    """Call once everything is imported and built.

    By default the collector runs every few moves, and now and then walks all the program's own
    objects, which stalls every table. Closed tables and sockets are cycles, so the oldest
    generation still gets its turn whenever it has grown by a quarter.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000, 3, 1)
