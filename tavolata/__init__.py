"""Tavolata for other programs. This package is the interface to build on: see docs/python.md."""
