"""Finished matches, and the ratings and statistics that come from them."""
