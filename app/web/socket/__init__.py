"""A table's WebSocket: its frames, its endpoint and its connections."""
