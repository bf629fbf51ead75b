import pytest

from app.rules.engine import Button, Field, Refusal, Write, ask, pause, together, window
from app.rules.engine.refusal import RulesError
from tests.engine.toy import toy

YES, NO = Button("yes"), Button("no")


def then_note(question):
    def step(self):
        self.state.note = repr((yield question(self)))
        yield ask(0, "next", [YES], final=True)

    return step


def hands(self):
    return lambda seat: self.hands[seat]


HANDS = {"hand0": "red-1", "hand1": "red-2", "hand2": "red-3"}


def refusal(call, *arguments, **keywords):
    with pytest.raises(Refusal) as caught:
        call(*arguments, **keywords)
    return caught.value.code


def test_a_stale_or_illegal_move_has_its_own_code_and_changes_nothing():
    table = toy(then_note(lambda self: ask(0, "pick", [YES, NO])))
    before, prompt = table.view(0), table.match.prompts[0]["id"]
    assert refusal(table.match.play, 0, prompt, "2") == "illegal_move"
    assert refusal(table.match.play, 1, prompt, "0") == "stale_prompt"
    assert refusal(table.match.back, 0, prompt) == "cannot_go_back"
    assert table.view(0) == before
    table.play(0, "yes")
    assert refusal(table.match.play, 0, prompt, "0") == "stale_prompt"


def test_a_question_with_one_answer_is_asked_unless_it_is_automatic():
    assert toy(then_note(lambda self: ask(1, "pick", [YES]))).asked == [1]
    assert toy(then_note(lambda self: ask(1, "pick", [YES], auto=True))).asked == [0]


def test_a_question_with_no_answer_is_a_fault_of_the_game():
    with pytest.raises(RulesError):
        toy(then_note(lambda self: ask(1, "pick", [])))


def test_answers_given_together_keep_their_prompt_ids_and_arrive_in_seat_order():
    table = toy(then_note(lambda self: together({1: "a", 2: "b"}, hands(self))), **HANDS)
    prompt = table.match.prompts[1]["id"]
    table.play(2, "red-3")
    assert table.match.prompts[1]["id"] == prompt
    assert table.view(None)["waiting"] == {"seats": [1]}
    table.play(1, "red-2")
    assert table.state.note == "{1: red-2, 2: red-3}"


def test_one_answer_can_cut_the_others_short():
    question = together({0: "a", 1: "b", 2: "c"}, lambda seat: [YES, NO], cut_short_by=NO)
    table = toy(then_note(lambda self: question))
    table.play(1, "yes")
    table.play(2, "no")
    assert table.state.note == repr({2: NO})


def claim(runs_in_full):
    return then_note(
        lambda self: window([1, 2], "claim", hands(self), seconds=2, runs_in_full=runs_in_full)
    )


def test_a_full_window_waits_for_the_clock_and_tells_nobody_of_a_claim():
    table = toy(claim(runs_in_full=True), timed=True, **HANDS)
    prompt = table.view(1)["prompt"]
    assert (prompt["optional"], prompt["closes_in"]) == (True, 2000)
    table.play(1, "red-2")
    assert table.sent(2) == table.sent(None) == []
    table.play(2, "pass")
    assert table.state.note == ""
    table.time_up()
    assert table.state.note == "{1: red-2}"


def test_another_window_closes_once_all_have_answered():
    table = toy(claim(runs_in_full=False), timed=True, **HANDS)
    table.pass_all()
    assert table.state.note == "{}"


def test_without_a_clock_a_window_is_an_ordinary_prompt_with_a_pass():
    table = toy(claim(runs_in_full=True), **HANDS)
    assert table.view(1)["prompt"]["optional"] is False
    assert table.options(1) == {"red-2", "pass"}
    assert refusal(table.match.time_up) == "stale_prompt"
    table.pass_all()
    assert table.asked == [0]


def test_a_pause_exists_only_with_a_clock():
    assert toy(then_note(lambda self: pause(3))).asked == [0]
    assert toy(then_note(lambda self: pause(3)), timed=True).match.clock.seconds == 3


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (None, "bad_text"),
        (["one"], "bad_text"),
        (["one", "  "], "bad_text"),
        (["one", "toolong"], "bad_text"),
        (["one", "a\0b"], "bad_text"),
        (["one", "\ud800"], "bad_text"),
        (["one", " ONE"], "repeated_text"),
    ],
)
def test_typed_text_must_fit_its_fields(text, code):
    write = Write("send", [Field("first", 5), Field("second", 5)])
    table = toy(then_note(lambda self: ask(1, "type", [write, NO])))
    assert refusal(table.play, 1, "send", text=text) == code
    table.play(1, "send", text=[" <b> ", "sì"])
    assert table.state.note == "Written(lines=['<b>', 'sì'])"


def two_parts(to):
    def step(self):
        self.move((yield ask(0, "first", self.hands[0])), getattr(self, to))
        yield ask(0, "second", [YES])

    return step


def test_a_part_that_revealed_nothing_can_be_taken_back_under_a_new_prompt_id():
    table = toy(two_parts("grid"), hand0="red-1 red-2")
    before = table.view(0)
    table.play(0, "red-1")
    table.back(0)
    after = table.view(0)
    assert after["zones"] == before["zones"]
    assert after["prompt"]["id"] != before["prompt"]["id"]
    assert "back" not in after["prompt"]


def test_a_part_that_showed_a_card_cannot():
    table = toy(two_parts("open"), hand0="red-1 red-2")
    table.play(0, "red-1")
    assert refusal(table.back, 0) == "cannot_go_back"
