"""What runs: the table, its queue, commits, broadcasts and timers, the cache, and other nodes."""
