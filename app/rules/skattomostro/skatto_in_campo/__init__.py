"""sKatto! in campo: five-a-side football, shooting at three cards that hide the keeper."""
