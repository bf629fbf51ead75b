"""Tournaments on the web: their API, their socket and their pages."""
