"""Tavolata: a self-hosted online card table."""

from app.compatibility.importer import install as _serve_old_names

__version__ = "0.2.0"

_serve_old_names()
