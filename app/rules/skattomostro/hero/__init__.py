"""The game Hero."""
