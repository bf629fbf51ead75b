"""Match Day: tennis, with one card to run to the ball and another to hit it back."""
