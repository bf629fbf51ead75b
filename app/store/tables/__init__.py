"""Each table's log, and the indexes that lead to it."""
