"""Advice for one viewer: the move that a bot would make and why, or why a tap does nothing."""

from collections.abc import Callable, Sequence
from functools import partial

from app.rules.engine import Text, say
from app.rules.engine.knowledge import Knowledge
from app.rules.engine.match import Match
from app.rules.engine.shapes import OptionView
from app.rules.refusals import NO_REASON, why_not
from app.tables.live.thinking import Advised
from app.tables.live.viewers import Viewer
from app.tables.model.faults import log_reason_fault
from app.tables.model.settings import HELPER
from app.tables.model.shapes import HintNews

#: Sets a bot of some level thinking, as `Think` does. Its answer comes with a reason.
Advise = Callable[[str, Knowledge, Advised, float], None]


class Hint:
    """One to a prompt: asking again gives the same answer, and costs no more thinking."""

    __slots__ = ("_event", "_waiting", "prompt")

    def __init__(self, think: Advise, match: Match, seat: int) -> None:
        prompt = match.prompts[seat]
        self.prompt = prompt["id"]
        self._event: HintNews | None = None
        self._waiting: set[Viewer] = set()
        think(HELPER, match.knowledge(seat), partial(self._chosen, prompt["options"]), 0)

    def show(self, viewer: Viewer) -> None:
        if self._event:
            viewer.patch((), [self._event])
        else:
            self._waiting.add(viewer)

    def _chosen(self, options: list[OptionView], index: int, why: Text | None = None) -> None:
        option, why = options[index]["id"], why or say("hint_plain")
        self._event = {"type": "hint", "prompt": self.prompt, "option": option, "why": why}
        while self._waiting:
            self.show(self._waiting.pop())


class Hints(dict[int, Hint]):
    """Each seat's latest hint."""

    __slots__ = ()

    def show(self, viewer: Viewer, match: Match, seat: int, advise: Advise) -> None:
        if seat not in self or self[seat].prompt != match.prompts[seat]["id"]:
            self[seat] = Hint(advise, match, seat)
        self[seat].show(viewer)


def show_why_not(viewer: Viewer, match: Match, seat: int, tap: str, after: Sequence[str]) -> None:
    try:
        text = why_not(match, seat, tap, after)
    except Exception as error:
        # It worked on a copy, so the match can go on.
        log_reason_fault(error, match.game.info.id)
        text = say(NO_REASON)
    prompt = match.prompts[seat]["id"]
    viewer.patch((), [{"type": "why", "prompt": prompt, "tap": tap, "text": text}])
