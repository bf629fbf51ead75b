"""Lessons: data in a game's folder, played by the real rules. See docs/teaching.md."""
