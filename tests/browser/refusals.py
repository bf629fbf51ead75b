def forgive_refusal(player):
    """The browser reports every refused request as an error."""
    player.errors[:] = [error for error in player.errors if "status of 422" not in error]
