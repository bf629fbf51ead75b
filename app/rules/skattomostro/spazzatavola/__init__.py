"""The game Spazzatavola."""
