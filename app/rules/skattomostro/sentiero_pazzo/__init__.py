"""Sentiero Pazzo: a race along face-down cards, which only a pawn grown to 6 can win."""
