"""The game Tana."""
