"""A package, so that the browser closes after these tests: see conftest.py."""
