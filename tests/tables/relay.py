"""A game in which the turn goes round, with a window and a pause after each."""

from app.rules.engine import Button, ask, pause, window
from tests.tables.quiz import Quiz

GO, CLAIM = Button("go"), Button("claim")
TURNS = 6


class Relay(Quiz):
    """Each turn has two prompts, a window for the others, and a pause."""

    def step(self):
        done = len(self.state.note)
        seat = done % 3
        yield ask(seat, "choose", [GO], final=True)
        yield ask(seat, "choose", [GO])
        yield window(self.others(seat), "claim", lambda _: [CLAIM], seconds=5, runs_in_full=True)
        yield pause(2)
        self.state.note += "."
        if done + 1 == TURNS:
            self.finish("over", [1, 2, 3])
