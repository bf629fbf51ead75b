"""Mostro Solitario: build one family from 1 to 6, keeping the other cards in eight piles."""
