"""Tavolata: a self-hosted online card table."""

from app.compatibility.importer import install as _serve_old_names

_serve_old_names()
