"""The game ProteggiMostro."""
