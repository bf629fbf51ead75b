"""The game Monster Lands."""
