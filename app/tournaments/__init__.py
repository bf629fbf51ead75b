"""Tournaments: pairing and standings as pure functions, and what runs the rounds."""
