"""Live tables: who sits where, the clock, the bots, and what each viewer is sent."""
