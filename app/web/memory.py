"""Keeps Python's cycle collector from costing more than the play does."""

import gc


def ease_collection() -> None:
    """Call once everything is imported and built.

    By default the collector runs every few moves, and now and then walks all the program's own
    objects and every open table, which stalls them all. Tables make few cycles.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
