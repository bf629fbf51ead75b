"""The game Scala di Mostri."""
