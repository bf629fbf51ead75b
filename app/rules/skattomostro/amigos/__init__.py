"""The game Amigos."""
