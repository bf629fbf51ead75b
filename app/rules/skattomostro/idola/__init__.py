"""The game Idola."""
