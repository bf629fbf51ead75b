"""The game Colpo Gobbo."""
