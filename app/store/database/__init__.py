"""Connections, the schema, the writer thread, migrations and backups."""
