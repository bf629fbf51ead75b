"""Monsters Fun Battle: duels of Monsters and boosts, fought for thirteen prizes."""
