"""A match that people play: moves are checked, and each gives a record to store and send."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Raw, to_builtins

from app.rules.engine import checkpoint
from app.rules.engine.audience import EVERYONE, NOBODY, Audience
from app.rules.engine.events import (
    Awaited,
    Ended,
    Event,
    Laid,
    Moved,
    Opened,
    Placed,
    Prompted,
    Said,
    Turned,
    laid,
)
from app.rules.engine.game import Game
from app.rules.engine.info import Setup
from app.rules.engine.knowledge import Knowledge
from app.rules.engine.pieces import Piece
from app.rules.engine.prompts import describe_prompt, read_text
from app.rules.engine.questions import Ask, Pause, Question, Together, Write
from app.rules.engine.records import (
    Move,
    Record,
    SavedMove,
    Savepoint,
    decode_savepoint,
    encode,
    result_of,
    since_savepoint,
)
from app.rules.engine.refusal import Refusal
from app.rules.engine.result import Result
from app.rules.engine.runner import Runner
from app.rules.engine.shapes import MatchView, PromptView, WaitingView
from app.rules.engine.text import as_text, say
from app.rules.engine.undo import UndoPoint
from app.rules.engine.views import view_from

Clock = Pause | Together | None


class Match:
    """A `Refusal` leaves the match as it was. After any other exception, restore it."""

    def __init__(self, game: Game, prompts_given: Sequence[int], events: list[Event]) -> None:
        """Run to the first question, adding to `events`. Use `start`, `resume` or `restore`."""
        game.events = events
        self.runner = Runner(game)
        #: The prompt of each seat that has yet to answer.
        self.prompts: dict[int, PromptView] = {}
        # Counted by seat, or an id would tell how many secret moves the others have made.
        self._prompts_given = list(prompts_given)
        self._pieces: dict[str, Piece] = {}
        self._waiting: WaitingView | None = None
        self._question: Question | None = None
        self._saved = b""
        #: How many of the step's last answers can be taken back.
        self._undoable = 0

    @classmethod
    def start(cls, rules: type[Game], setup: Setup) -> tuple[Match, Record]:
        game = rules(setup)
        events: list[Event] = [laid(zone) for zone in game.all_zones]
        game.events = events
        game.set_up()
        events.insert(0, Opened(game.layout()))
        match = cls(game, [0] * setup.players, events)
        return match, match._record(Move("start"))

    @classmethod
    def resume(cls, game: Game, prompts_given: Sequence[int]) -> tuple[Match, Record]:
        """Play on from a position between two steps, with a record that draws the table anew."""
        match = cls(game, prompts_given, [Opened(game.layout()), *map(laid, game.all_zones)])
        return match, match._record(Move("restart"))

    @classmethod
    def restore(cls, rules: type[Game], records: Sequence[Record]) -> tuple[Match, Record | None]:
        """The match that stored records lead to. Those before the last savepoint may be left out.

        If today's rules would not have given the same events, the step starts again. The record
        of that comes back too, to be stored and sent like any other.
        """
        first, *later = since_savepoint(records)
        assert first.savepoint
        saved = decode_savepoint(first.savepoint)
        position = bytes(saved.checkpoint)
        stored = [first.events[saved.events_before :], *(record.events for record in later)]
        if first.move.kind == "undo":
            match = cls.at(rules, first.savepoint)
            again = match and match._redraw(first.move, saved.prompts_given)
        else:
            match = cls(checkpoint.load(rules, position), saved.prompts_given, [])
            again = match._record(first.move)
        if match and again and _agree(again.events, stored[0]) and all(map(match._repeats, later)):
            return match, None
        prompts_given = list(saved.prompts_given)
        for event in (event for events in stored for event in events):
            if type(event) is Prompted and event.prompt:
                prompts_given[event.seat] += 1
        match, record = cls.resume(checkpoint.load(rules, position), prompts_given)
        record.events.append(Said(say("step_restarted"), EVERYONE, shout=True))
        return match, record

    @classmethod
    def at(cls, rules: type[Game], savepoint: bytes, since: Sequence[Move] = ()) -> Match | None:
        """The position after a savepoint and these moves, if the rules still lead there."""
        saved = decode_savepoint(savepoint)
        match = cls(checkpoint.load(rules, bytes(saved.checkpoint)), saved.prompts_given, [])
        match._record(Move("restart"))
        for move in (*saved.since, *since):
            again = match.repeat(move)
            if not again or again.savepoint or match.result:
                return None
        return match

    # Looking

    @property
    def game(self) -> Game:
        return self.runner.game

    @property
    def result(self) -> Result | None:
        return self.runner.result

    @property
    def clock(self) -> Clock:
        """The pause or window that `time_up` must end. A new object is a new wait."""
        runner, question = self.runner, self.runner.question
        if runner.timed and isinstance(question, (Pause, Together)) and question.seconds:
            return question if type(question) is Pause or runner.times_windows else None
        return None

    def view(self, viewer: Audience, pace: float = 1) -> MatchView:
        """All that a viewer may see now, worked out from the position."""
        events: list[Event] = [Opened(self.game.layout()), *map(laid, self.game.all_zones)]
        events += [piece.replacing(None) for piece in self._pieces.values()]
        events += [Prompted(seat, prompt) for seat, prompt in self.prompts.items()]
        events.append(Awaited(self._waiting))
        if self.result:
            events.append(Ended(to_builtins(self.result)))
        return view_from(events, viewer, pace)

    def knowledge(self, seat: int) -> Knowledge:
        """What a bot may use to answer this seat's prompt."""
        return Knowledge(self.runner, seat)

    # Moving

    def play(self, seat: int, prompt: str, option: str, text: list[str] | None = None) -> Record:
        for index, offered in enumerate(self._current(seat, prompt)["options"]):
            if offered["id"] == option:
                return self._answer(seat, index, text)
        raise Refusal("illegal_move", "That is not among the options of this prompt.")

    def back(self, seat: int, prompt: str) -> Record:
        if not self._current(seat, prompt).get("back"):
            raise Refusal("cannot_go_back", "There is nothing to take back.")
        old = self.runner
        self.runner = Runner.replay(type(old.game), old.checkpoint, old.answers[:-1])
        self.runner.keeps_position = True
        self._undoable -= 1
        zones = zip(map(laid, old.game.all_zones), map(laid, self.game.all_zones), strict=True)
        self.game.events = [now for before, now in zones if now != before]
        return self._record(Move("back", seat))

    def undo(self, point: UndoPoint) -> tuple[Match, Record] | None:
        """A new match, as this one stood before that move. Its prompts have new ids."""
        match = self.at(type(self.game), point.savepoint, point.since)
        if not match:
            return None
        seat = point.move.seat
        record = match._redraw(Move("undo", seat, undoes=point.number), self._prompts_given)
        record.events.append(Said(say("move_undone", seat=seat), EVERYONE, shout=True))
        saved = decode_savepoint(point.savepoint)
        since = [SavedMove(move.kind, move.seat, move.option, move.text) for move in point.since]
        record.savepoint = encode(
            Savepoint(saved.checkpoint, self._prompts_given, 0, saved.since + since)
        )
        return match, record

    def time_up(self) -> Record:
        if not self.clock:
            raise Refusal("stale_prompt", "No clock is running.")
        self._undoable = 0
        self.runner.time_up()
        return self._record(Move("time_up"))

    def full_time(self) -> Record:
        if self.result or self.game.out_of_time or not self.game.match_seconds:
            raise Refusal("stale_prompt", "The match's clock is not running.")
        self.runner.full_time()
        self._undoable = 0
        if any(prompt.get("back") for prompt in self.prompts.values()):
            # Ask again, with no way back to before the whistle.
            self._question = None
        return self._record(Move("full_time"))

    def end(self, move: Move, result: Result) -> Record:
        """Stop here, with a result that the rules did not give."""
        self.runner.question, self.runner.result = None, result
        return self._record(move)

    def follow(self, stored: Record) -> bool:
        """Make a move that another copy of this match made, and say whether the two still agree."""
        if result := result_of(stored):
            # Its result stands, even if resignations changed what the rules would say.
            played = stored.move.kind in ("resign", "abandon") or self.repeat(stored.move)
            self.end(stored.move, result)
            return bool(played)
        again = self.repeat(stored.move)
        return again is not None and _agree(again.events, stored.events)

    def _current(self, seat: int, prompt: str) -> PromptView:
        current = self.prompts.get(seat)
        if current is None or current["id"] != prompt:
            raise Refusal("stale_prompt", "That prompt is no longer open.")
        return current

    def _answer(self, seat: int, index: int, text: list[str] | None) -> Record:
        runner, game, question = self.runner, self.runner.game, self.runner.question
        option = runner.options(seat)[index]
        written = read_text(option, text) if type(option) is Write else None
        secrets_spent = game.chance.draws + game.disclosures
        runner.answer(seat, index, written)
        following = runner.question
        undoable = (
            type(question) is Ask
            and type(following) is Ask
            and following.seat == seat
            and not question.final
            and runner.answers
            and secrets_spent == game.chance.draws + game.disclosures
            and not any(map(_reveals, game.events or ()))
        )
        self._undoable = self._undoable + 1 if undoable else 0
        lines = [*map(str, written.lines)] if written else None
        passed = type(question) is Together and option is question.decline
        return self._record(Move("answer", seat, index, lines, passed=passed))

    def _repeats(self, stored: Record) -> bool:
        """Make a stored move again, and say whether the same things happened."""
        again = self.repeat(stored.move)
        return again is not None and not again.savepoint and _agree(again.events, stored.events)

    def repeat(self, move: Move) -> Record | None:
        """Make a stored move. None if it cannot be made here."""
        seat = move.seat
        try:
            if seat is None:
                return self.full_time() if move.kind == "full_time" else self.time_up()
            if seat not in self.prompts:
                return None
            if move.kind == "back":
                return self.back(seat, self.prompts[seat]["id"])
            return self.play(seat, self.prompts[seat]["id"], str(move.option), move.text)
        except Refusal:
            return None

    # Recording

    def _record(self, move: Move) -> Record:
        runner, game = self.runner, self.runner.game
        events, game.events = game.events, []
        assert events is not None
        record = Record(move, events)
        if runner.checkpoint is not self._saved:
            self._saved = runner.checkpoint
            saved = Savepoint(Raw(self._saved), self._prompts_given, runner.events_before_step)
            record.savepoint = encode(saved)
        self._record_pieces(game, events)
        self._record_question(events)
        if runner.result:
            events.append(Ended(to_builtins(runner.result)))
        return record

    def _redraw(self, move: Move, prompts_given: Sequence[int]) -> Record:
        """A record that draws the whole table, and asks the open question again."""
        self._prompts_given = list(prompts_given)
        self.prompts, self._pieces, self._waiting, self._question = {}, {}, None, None
        self.game.events = [Opened(self.game.layout()), *map(laid, self.game.all_zones)]
        return self._record(move)

    def _record_pieces(self, game: Game, events: list[Event]) -> None:
        old, self._pieces = self._pieces, {piece.id: piece for piece in game.pieces()}
        for id, piece in self._pieces.items():
            before = old.pop(id, None)
            if piece is not before and piece != before:
                events.append(piece.replacing(before))
        for id, gone in old.items():
            events.append(Placed(id, None, NOBODY, gone.to))

    def _record_question(self, events: list[Event]) -> None:
        question = self.runner.question
        is_new, self._question = question is not self._question, question
        asked = self.runner.asked
        clock = None if type(question) is Ask else self.clock
        for seat in sorted(self.prompts):
            if seat not in asked:
                del self.prompts[seat]
                events.append(Prompted(seat, None))
        if is_new:
            for seat in asked:
                self.prompts[seat] = prompt = self._prompt(seat, clock)
                events.append(Prompted(seat, prompt))
        waiting = _describe_waiting(question, asked, clock) if question else None
        if waiting != self._waiting or (is_new and clock):
            self._waiting = waiting
            events.append(Awaited(waiting))

    def _prompt(self, seat: int, clock: Clock) -> PromptView:
        runner, question = self.runner, self.runner.question
        self._prompts_given[seat] += 1
        id = f"{runner.game.setup.number}.{seat}.{self._prompts_given[seat]}"
        if type(question) is Ask:
            prompt = describe_prompt(id, seat, question.prompt, question.options)
        else:
            assert type(question) is Together
            prompt = describe_prompt(id, seat, question.prompts[seat], runner.options(seat))
        if clock:
            prompt["optional"], prompt["closes_in"] = True, round(clock.seconds * 1000)
        if self._undoable:
            prompt["back"] = True
        return prompt


def _describe_waiting(question: Question, asked: list[int], clock: Clock) -> WaitingView:
    waiting: WaitingView = {"seats": asked}
    if type(question) is Together and question.decline:
        # Who has already answered in a window is as secret as the answers.
        waiting["seats"] = list(question.prompts)
        if question.due_next is not None:
            waiting["due_next"] = question.due_next
    if question.waiting:
        waiting["say"] = as_text(question.waiting)
    if clock:
        waiting["closes_in"] = round(clock.seconds * 1000)
    return waiting


def _reveals(event: Event) -> bool:
    if isinstance(event, (Moved, Turned)):
        return event.card.seen_by & ~event.before.seen_by != NOBODY
    return type(event) is Laid and event.shown


def _agree(replayed: list[Event], stored: list[Event]) -> bool:
    """Whether the same cards moved and the same prompts were given. Looks and words may differ."""

    def substance(events: list[Event]) -> bytes:
        return encode([_substance(event) for event in events if _substance(event) is not None])

    return replayed == stored or substance(replayed) == substance(stored)


def _substance(event: Event) -> object:
    if type(event) is Prompted:
        prompt = event.prompt
        return prompt and [prompt["id"], [option["taps"] for option in prompt["options"]]]
    return event if isinstance(event, Moved | Turned | Laid | Ended) else None
