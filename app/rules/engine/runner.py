"""Drives a game's steps from question to question. It trusts its caller: see `Match`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from math import floor
from typing import Any, Literal

from app.rules.engine import checkpoint
from app.rules.engine.game import Game
from app.rules.engine.questions import Ask, Option, Pause, Question, Together, Write, Written
from app.rules.engine.refusal import RulesError
from app.rules.engine.result import GameOver, Result

#: A seat, the index of its option, and what it typed. None is "time is up" for a pause or window.
Answer = tuple[int, int, Written | None] | Literal["full_time"] | None

_MOST_STEPS_UNASKED = 10_000


class Runner:
    def __init__(self, game: Game, *, keeps_position: bool = True) -> None:
        """Start a step of a game that is set up, and run to its first question."""
        self.game = game
        self.timed = game.setup.timed
        #: The position is `checkpoint` plus `answers`. Playouts save the cost of keeping it.
        self.keeps_position = keeps_position
        self.checkpoint = b""
        self.answers: list[Answer] = []
        #: How many of the game's events came before the checkpoint.
        self.events_before_step = 0
        self.question: Question | None = None
        self.result: Result | None = None
        #: The answers so far to a question for several seats.
        self.given: dict[int, Any] = {}
        self._options: dict[int, Sequence[Any]] = {}
        self._begin_step()
        self._resume(None)

    @classmethod
    def replay(cls, rules: type[Game], saved: bytes, answers: Iterable[Answer]) -> Runner:
        """The position that a checkpoint and the answers given since lead to."""
        runner = cls(checkpoint.load(rules, saved), keeps_position=False)
        runner.checkpoint = saved
        for answer in answers:
            if answer is None:
                runner.time_up()
            elif answer == "full_time":
                runner.full_time()
            else:
                runner.answer(*answer)
            runner.answers.append(answer)
        return runner

    @property
    def times_windows(self) -> bool:
        return self.timed and not self.game.setup.patient

    @property
    def asked(self) -> list[int]:
        """The seats that have yet to answer."""
        question = self.question
        if type(question) is Ask:
            return [question.seat]
        if type(question) is Together:
            return [seat for seat in question.prompts if seat not in self.given]
        return []

    def options(self, seat: int) -> Sequence[Any]:
        question = self.question
        if type(question) is Ask:
            return question.options
        assert type(question) is Together
        if seat not in self._options:
            decline = [question.decline] if question.decline else []
            self._options[seat] = [*question.options(seat), *decline]
        return self._options[seat]

    def forget_options(self) -> None:
        """Work the options out again when next asked, since faces have been re-dealt."""
        self._options = {}

    def answer(self, seat: int, index: int, written: Written | None = None) -> None:
        if self.keeps_position:
            self.answers.append((seat, index, written))
        question = self.question
        if type(question) is Ask:
            option = question.options[index]
            self._resume(written or (option.value if type(option) is Option else option))
            return
        assert type(question) is Together
        value = written or value_of(self.options(seat)[index])
        if question.cut_short_by and value is question.cut_short_by:
            self._resume({seat: value})
        else:
            self.given[seat] = value
            waits_for_clock = question.runs_in_full and self.times_windows
            if len(self.given) == len(question.prompts) and not waits_for_clock:
                self._resume(self._claims(question))

    def time_up(self) -> None:
        """End the pause or window."""
        if self.keeps_position:
            self.answers.append(None)
        question = self.question
        self._resume(self._claims(question) if type(question) is Together else None)

    def full_time(self) -> None:
        """The match's agreed time is over. The question stays open: the game says what follows."""
        if self.keeps_position:
            # Before the pending answers, which a bot's `Knowledge` drops from the end.
            pending = len(self.given) if type(self.question) is Together else 0
            self.answers.insert(len(self.answers) - pending, "full_time")
        self.game.out_of_time = True

    def play_out(self, fraction: Callable[[], float], most_moves: int = 1 << 30) -> int:
        """Answer at random, by numbers from 0 up to 1, until the end. Returns the moves made."""
        moves = 0
        while (question := self.question) is not None and moves < most_moves:
            if type(question) is Ask and not self.keeps_position:
                # Nothing to note, so the answer can go straight to the step.
                options = question.options
                option = options[floor(fraction() * len(options))]
                if type(option) is Write:
                    continue
                self._resume(option.value if type(option) is Option else option)
            else:
                options = self.options(seat := self.asked[0])
                index = floor(fraction() * len(options))
                if type(options[index]) is Write:
                    continue
                self.answer(seat, index)
            moves += 1
        return moves

    def _claims(self, question: Together) -> dict[int, Any]:
        given = self.given
        return {
            seat: given[seat]
            for seat in (given if question.by_arrival else question.prompts)
            if seat in given and not (question.decline and given[seat] is question.decline)
        }

    def _begin_step(self) -> None:
        if self.keeps_position:
            self.checkpoint = checkpoint.save(self.game)
            self.answers = []
            self.events_before_step = len(self.game.events or ())
        self._step = self.game.step()

    def _resume(self, value: Any) -> None:
        unasked = 0
        while (unasked := unasked + 1) <= _MOST_STEPS_UNASKED:
            try:
                question = self._step.send(value)
            except StopIteration:
                self._begin_step()
                value = None
                continue
            except GameOver as over:
                self.question, self.result = None, over.result
                return
            if type(question) is Ask:
                if not question.options:
                    raise RulesError(f"the question {question.prompt} has no answer")
                if question.auto and len(question.options) == 1:
                    value = value_of(question.options[0])
                    continue
            elif type(question) is Together:
                self.given, self._options = {}, {}
                if not question.prompts:
                    value = {}
                    continue
            elif type(question) is not Pause:
                raise RulesError(f"a step yielded {question!r}: is a `yield from` missing?")
            elif not self.timed:
                value = None
                continue
            self.question = question
            return
        raise RulesError("the game goes on and on without asking anyone")


def value_of(option: Any) -> Any:
    """What the step is given when this option is chosen."""
    return option.value if type(option) is Option else option
