"""Looks at every game on every kind of screen, for what would trip a finger or an eye."""
