"""The routes and pages of clubs. See docs/clubs.md."""
