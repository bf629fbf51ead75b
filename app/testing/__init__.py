"""The checks that every game inherits. `tavolata.testing` hands them on to games from outside."""
