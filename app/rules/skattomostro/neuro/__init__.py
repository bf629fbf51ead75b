"""The game Neuro."""
