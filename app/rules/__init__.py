"""The rules of every game, and their engine. Pure: no I/O, clock, web or database."""
