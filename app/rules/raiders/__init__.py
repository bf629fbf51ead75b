"""Raiders: the base game, which is our reconstruction, and one module for each expansion."""
