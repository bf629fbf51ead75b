"""The games of the sKattoMostro! deck, one module each, and what they share."""
