"""Tavolata: a self-hosted online card table."""
