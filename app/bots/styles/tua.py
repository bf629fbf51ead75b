"""Tua!: one back is as good as another."""

from app.bots.turn import Turn

choose = Turn.any
