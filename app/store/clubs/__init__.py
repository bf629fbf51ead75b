"""Clubs: lasting groups with organisers, a roster of children, and seasons."""
