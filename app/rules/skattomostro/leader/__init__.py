"""The game Leader."""
