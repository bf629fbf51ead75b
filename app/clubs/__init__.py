"""What a club does beyond keeping rows: reading a roster, and adding up a season."""
