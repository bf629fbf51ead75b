"""Shows a person the move that a bot would make in their place."""

from functools import partial

from app.rules.engine import Json
from app.rules.engine.match import Match
from app.tables.live.timers import Think
from app.tables.live.viewers import Viewer
from app.tables.model.settings import HELPER


class Hint:
    """One to a prompt: asking again gives the same answer, and costs no more thinking."""

    __slots__ = ("_event", "_waiting", "prompt")

    def __init__(self, think: Think, match: Match, seat: int) -> None:
        prompt = match.prompts[seat]
        self.prompt: str = prompt["id"]
        self._event: Json | None = None
        self._waiting: set[Viewer] = set()
        think(HELPER, match.knowledge(seat), partial(self._chosen, prompt["options"]), 0)

    def show(self, viewer: Viewer) -> None:
        if self._event:
            viewer.patch((), [self._event])
        else:
            self._waiting.add(viewer)

    def _chosen(self, options: list[Json], index: int) -> None:
        self._event = {"type": "hint", "prompt": self.prompt, "option": options[index]["id"]}
        while self._waiting:
            self.show(self._waiting.pop())
