from unittest.mock import Mock

from app.rules.engine import Setup
from app.rules.engine.match import Match
from app.tables.live.timers import THINKING, Timers
from app.tables.model.settings import TableSettings
from tests.tables import quiz
from tests.tables.quiz import OPTIONS, WINDOW_SECONDS, Quiz


class Bench:
    """Timers that follow a match of Quiz. Time passes, and bots decide, when a test says so."""

    def __init__(self, pace=1, bots=(), in_window=True, patient=False, **house):
        self.match, _ = Match.start(Quiz, Setup(3, {}, "seed", timed=True, patient=patient))
        if in_window:
            self.match.play(0, self.match.prompts[0]["id"], OPTIONS["window"])
        self.now, self.alarms, self.thoughts, self.answers = 0, [], [], []
        self.bots = dict.fromkeys(bots, "random")
        self.timers = Timers(self, self.think, "clock", self.answers.append)
        self.timers.set_pace(pace, TableSettings(**house))
        self.follow()

    def follow(self):
        self.timers.follow(self.match, self.bots)

    def think(self, level, knowledge, chosen, seconds):
        self.time_to_think = seconds
        self.thoughts.append(chosen)

    def time(self):
        return self.now

    def call_later(self, delay, callback, *arguments):
        kind = "clock" if callback == "clock" else "turn"
        self.alarms.append(Mock(delay=delay, kind=kind, ring=lambda: callback(*arguments)))
        return self.alarms[-1]

    def pending(self, kind):
        return [a.delay for a in self.alarms if a.kind == kind and not a.cancel.called]


def test_a_window_lasts_its_seconds_times_the_pace_whoever_answers_meanwhile():
    bench = Bench(pace=3)
    bench.now = 40
    bench.match.play(1, bench.match.prompts[1]["id"], "0")
    bench.follow()
    assert bench.pending("clock") == [3 * WINDOW_SECONDS]
    assert bench.timers.seconds_left == 3 * WINDOW_SECONDS - 40


def test_a_relaxed_table_triples_a_window():
    bench = Bench()
    bench.timers.stop()
    bench.timers.set_pace(1, TableSettings(pace="relaxed"))
    bench.follow()
    assert bench.pending("clock") == [3 * WINDOW_SECONDS]


def test_where_a_device_is_shared_a_window_has_no_clock_and_waits_for_everyone():
    bench = Bench(patient=True)
    assert bench.pending("clock") == []
    for seat in range(3):
        assert not bench.match.prompts[seat]["optional"]
        bench.match.play(seat, bench.match.prompts[seat]["id"], "0")
    assert bench.match.prompts[0]["say"]["key"] == "choose"


def test_a_stopped_window_opens_again_in_full():
    bench = Bench(bots={1})
    bench.now = 40
    bench.timers.stop()
    assert bench.pending("clock") == bench.pending("turn") == []
    bench.follow()
    assert bench.timers.seconds_left == WINDOW_SECONDS


def test_a_bot_thinks_once_a_prompt_for_a_time_scaled_by_the_pace():
    bench = Bench(pace=10, bots={0, 1}, in_window=False)
    bench.follow()
    (delay,) = bench.pending("turn")
    assert 10 * THINKING[0] <= delay <= 10 * THINKING[1]
    assert len(bench.thoughts) == 1
    assert bench.time_to_think == delay


def test_a_bot_moves_when_both_its_delay_and_its_thinking_are_over():
    for order in (1, -1):
        bench = Bench(bots={0}, in_window=False)
        first, second = [bench.alarms[0].ring, lambda bench=bench: bench.thoughts[0](2)][::order]
        first()
        assert not bench.answers
        second()
        assert [(turn.seat, turn.choice) for turn in bench.answers] == [(0, 2)]


def test_bots_answer_inside_even_a_short_window(monkeypatch):
    monkeypatch.setattr(quiz, "WINDOW_SECONDS", 0.5)
    assert [delay < 1 for delay in Bench(pace=2, bots={1, 2}).pending("turn")] == [True, True]


def test_a_bot_stops_thinking_about_a_prompt_that_has_closed():
    bench = Bench(bots={1, 2})
    bench.match.time_up()
    bench.follow()
    assert bench.pending("turn") == bench.pending("clock") == []


def test_a_turn_timer_sets_a_bot_thinking_only_when_it_runs_out():
    bench = Bench(in_window=False, turn_seconds=30)
    bench.now = 10
    assert (bench.timers.seconds_left_to(0), bench.thoughts) == (20, [])
    bench.alarms[0].ring()
    bench.thoughts[0](1)
    assert [(turn.seat, turn.level) for turn in bench.answers] == [(0, None)]


def test_a_window_needs_no_turn_timer():
    assert Bench(turn_seconds=30).pending("turn") == []


def test_taking_a_seat_back_from_a_stand_in_does_not_refill_the_turn_timer():
    bench = Bench(in_window=False, turn_seconds=30)
    bench.now += 10
    bench.bots[0] = "normal"
    bench.follow()
    bench.bots.clear()
    bench.follow()
    assert bench.timers.seconds_left_to(0) == 20


def test_a_pause_does_not_refill_the_turn_timer():
    bench = Bench(in_window=False, turn_seconds=30)
    for left in (20, 10):
        bench.now += 10
        bench.timers.stop()
        bench.now += 100
        bench.timers.set_pace(1, TableSettings(turn_seconds=30))
        bench.follow()
        assert (bench.pending("turn"), bench.timers.seconds_left_to(0)) == ([left], left)
    bench.match.play(0, bench.match.prompts[0]["id"], OPTIONS["draw"])
    bench.follow()
    assert bench.pending("turn") == [30]
