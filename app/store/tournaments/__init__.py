"""Tournaments: their settings, people and rounds."""
