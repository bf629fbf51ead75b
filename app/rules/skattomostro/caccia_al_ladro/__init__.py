"""The game Caccia al Ladro."""
