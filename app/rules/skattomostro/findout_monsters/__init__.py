"""The game FindOut Monsters."""
