"""Spaccafamiglie: build three cards in secret, rob the others of theirs, and bet on the best."""
