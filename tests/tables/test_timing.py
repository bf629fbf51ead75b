from unittest.mock import Mock

from app.rules.engine import Setup
from app.rules.engine.match import Match
from app.tables.timing import THINKING, Timers
from tests.tables import quiz
from tests.tables.quiz import OPTIONS, WINDOW_SECONDS, Quiz


class Stopwatch:
    """Stands in for the event loop. Time passes when a test says so."""

    def __init__(self):
        self.now = 0
        self.alarms = []

    def time(self):
        return self.now

    def call_later(self, delay, callback, *arguments):
        self.alarms.append(Mock(delay=delay, kind=callback))
        return self.alarms[-1]

    def pending(self, kind):
        return [a.delay for a in self.alarms if a.kind == kind and not a.cancel.called]


def following(pace, bots=(), in_window=True):
    match, _ = Match.start(Quiz, Setup(3, {}, "seed", timed=True))
    if in_window:
        match.play(0, match.prompts[0]["id"], OPTIONS["window"])
    watch = Stopwatch()
    timers = Timers(watch, pace)

    def follow():
        timers.follow(match, bots, "clock", "bot")

    follow()
    return match, watch, timers, follow


def test_a_window_lasts_its_seconds_times_the_pace_whoever_answers_meanwhile():
    match, watch, timers, follow = following(pace=3)
    watch.now = 40
    match.play(1, match.prompts[1]["id"], "0")
    follow()
    assert watch.pending("clock") == [3 * WINDOW_SECONDS]
    assert timers.seconds_left == 3 * WINDOW_SECONDS - 40


def test_a_stopped_window_opens_again_in_full():
    _, watch, timers, follow = following(pace=1, bots={1})
    watch.now = 40
    timers.stop()
    assert watch.pending("clock") == watch.pending("bot") == []
    follow()
    assert timers.seconds_left == WINDOW_SECONDS


def test_a_bot_thinks_once_a_prompt_for_a_time_scaled_by_the_pace():
    _, watch, _, follow = following(pace=10, bots={0, 1}, in_window=False)
    follow()
    (delay,) = watch.pending("bot")
    assert 10 * THINKING[0] <= delay <= 10 * THINKING[1]


def test_bots_answer_inside_even_a_short_window(monkeypatch):
    monkeypatch.setattr(quiz, "WINDOW_SECONDS", 0.5)
    _, watch, _, _ = following(pace=2, bots={1, 2})
    assert [delay < 1 for delay in watch.pending("bot")] == [True, True]


def test_a_bot_stops_thinking_about_a_prompt_that_has_closed():
    match, watch, _, follow = following(pace=1, bots={1, 2})
    match.time_up()
    follow()
    assert watch.pending("bot") == watch.pending("clock") == []
