"""A table as plain data, and the decisions that change it. Nothing here runs by itself."""
