"""Tua!: one back is as good as another."""

from app.rules.engine import Turn

#: There is nothing for a search to find.
HORIZON = 0


choose = Turn.any
