"""The two ways in which the rules can say no."""


class Refusal(Exception):  # noqa: N818 - an ordinary outcome, not a fault
    """A move or a set-up that is not allowed. Nothing has changed. `code` is also a text key."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class RulesError(Exception):
    """A game's code has broken its contract with the engine."""
