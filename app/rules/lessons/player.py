"""Plays a lesson through the rules, and keeps what the learner's page is to show.

A lesson has one line of play, so it is played once and the page is given all of it: the frames,
and the reason for every wrong tap. It then needs no name, no socket and no record.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from msgspec import Struct

from app.rules.engine import Game, Refusal, Setup, Text
from app.rules.engine.audience import viewer_at
from app.rules.engine.checkpoint import set_variables
from app.rules.engine.layout import targets_of
from app.rules.engine.match import Match
from app.rules.engine.questions import Together
from app.rules.engine.shapes import MatchNews, MatchView, Op
from app.rules.engine.views import Patch, view_from
from app.rules.lessons.script import LessonStep, Scene, Script, Sentence, script_of
from app.rules.positions import Position, arrange
from app.rules.refusals import reasons

LEARNER = 0
#: What a sentence can point at besides the things on the table.
PAGE_PARTS = ("prompt", "sheet")
#: In milliseconds: before each of a rival's moves, and at most for one of the game's pauses.
RIVAL_WAIT, LONGEST_PAUSE = 900, 2500


class LessonError(Exception):
    """A lesson does not fit its game's rules."""


class LessonFrame(Struct, omit_defaults=True):
    """A whole `view`, or a patch, to show after `wait` milliseconds."""

    wait: int = 0
    view: MatchView | None = None
    ops: Sequence[Op] = ()
    events: Sequence[MatchNews] = ()


class Moment(Struct):
    """A sentence, and what leads up to it."""

    frames: list[LessonFrame]
    text: Sentence
    #: The id of what the sentence is about, unless that is only the learner's move.
    point: str | None
    #: The option that the learner is to choose, and its taps. None if they only read.
    option: str | None
    taps: list[str]
    wrong: Sentence
    #: Why each id is not a legal tap: before any of `taps`, after the first, and so on.
    why: list[dict[str, Text]]


class Lesson(Struct):
    players: int
    options: dict[str, Any]
    title: Sentence
    moments: list[Moment]
    #: What follows the last sentence.
    closing: list[LessonFrame]


@cache
def lesson_of(rules: type[Game], topic: str = "") -> Lesson:
    return LessonPlayer(rules, script_of(rules, topic)).play()


class LessonPlayer:
    def __init__(self, rules: type[Game], script: Script) -> None:
        self._rules, self._script = rules, script
        self._options = rules.check_options(script.players, script.options)
        self._frames: list[LessonFrame] = []
        self._scenes = 0
        self._lay(script.steps[0].position or Scene())

    def play(self) -> Lesson:
        moments: list[Moment] = []
        for index, step in enumerate(self._script.steps):
            try:
                moments += self._step(index, step)
            except (Refusal, ValueError, KeyError) as error:
                raise LessonError(f"step {index + 1}: {error}") from error
        self._settle(None)
        script = self._script
        return Lesson(script.players, self._options, script.title, moments, self._frames)

    def _step(self, index: int, step: LessonStep) -> Iterator[Moment]:
        if step.position and index:
            self._settle(None)
            self._lay(step.position, wait=RIVAL_WAIT)
        if bool(step.text) == bool(step.rival) or (step.text and not (step.point or step.play)):
            raise ValueError("a step has a text with a point or a play, or else a rival's move")
        if step.text:
            self._settle(self._next_move(index), step.hold)
            yield self._moment(step)
        for move in step.moves:
            self._settle((step, move))
            seat = self._mover(step)
            self.position.play(seat, move)
            self._show_last(wait=0 if seat == LEARNER else RIVAL_WAIT)

    def _lay(self, scene: Scene, wait: int = 0) -> None:
        self._scenes += 1
        # Pauses stay, and windows wait for the learner.
        setup = Setup(
            self._script.players, self._options, scene.seed, scene.first, timed=True,
            number=self._scenes, patient=True, colours=tuple(range(self._script.players)),
        )  # fmt: skip
        game = self._rules(setup)
        game.set_up()
        arrange(game, scene.zones)
        set_variables(game, scene.state)
        self.position = Position(*Match.resume(game, [0] * game.players))
        view = view_from(self.position.records[0].events, viewer_at(LEARNER))
        self._frames.append(LessonFrame(wait, view))

    def _next_move(self, index: int) -> tuple[LessonStep, str] | None:
        for number, step in enumerate(self._script.steps[index:]):
            if step.position and number:
                break
            if step.moves:
                return step, step.moves[0]
        return None

    def _mover(self, step: LessonStep) -> int:
        rivals = [seat for seat in self.position.asked if seat != LEARNER]
        return LEARNER if step.play else step.seat or next(iter(rivals), LEARNER + 1)

    def _settle(self, upcoming: tuple[LessonStep, str] | None, hold: bool = False) -> None:
        """Let pauses run out, and windows that the next move is not meant for."""
        position = self.position
        while question := position.match.runner.question:
            if clock := position.match.clock:
                if hold:
                    return
                position.time_up()
                self._show_last(wait=min(LONGEST_PAUSE, round(clock.seconds * 1000)))
                continue
            if type(question) is not Together or not question.decline:
                return
            if upcoming and (seat := self._mover(upcoming[0])) in position.asked:  # noqa: SIM102
                if upcoming[1] in position.options(seat):
                    return
            position.decline(position.asked[-1])
            self._show_last(wait=0)
        if hold:
            raise ValueError("there is no pause to hold")

    def _show_last(self, wait: int) -> None:
        if patch := Patch(self.position.records[-1].events, viewer_at(LEARNER), pace=0):
            self._frames.append(LessonFrame(wait, None, patch.ops, patch.events))

    def _moment(self, step: LessonStep) -> Moment:
        position, frames, self._frames = self.position, self._frames, []
        targets = targets_of(position.view(LEARNER))
        point = position.tap(LEARNER, step.point) if step.point else None
        if point and point not in targets and point not in PAGE_PARTS:
            raise ValueError(f"{step.point} is not on the table")
        option = position.option(LEARNER, step.play) if step.play else None
        taps = option["taps"] if option else []
        why = [
            reasons(position.match, LEARNER, targets, taps[:made])
            for made in range(max(1, len(taps)) if LEARNER in position.asked else 0)
        ]
        return Moment(
            frames, step.text, point, option["id"] if option else None, taps, step.wrong, why
        )
