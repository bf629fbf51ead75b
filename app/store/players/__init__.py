"""Players, their devices and tokens."""
