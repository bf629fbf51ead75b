"""The keys of the ready-made questions. Their words are in `games/ma-chi-ti-conosce.bank.toml`."""

from app.rules.engine import Face, Field, Text, Write, Written, say
from app.rules.skattomostro.deck import BASE, DOPPIO, ZOOM

LONGEST_QUESTION = 140
LONGEST_ANSWER = 50
SAMPLES = 6


def _numbered(stem: str, count: int) -> list[str]:
    return [f"{stem}_{number}" for number in range(1, count + 1)]


#: By the sKatto! card that calls for them.
QUESTIONS = {
    BASE: _numbered("either", 60),
    DOPPIO: _numbered("yesno", 60),
    ZOOM: _numbered("open", 36),
}

_QUESTION = Field("field_question", LONGEST_QUESTION)
OWN_QUESTION = {
    BASE: Write(
        "write_question",
        [_QUESTION, Field("field_first", LONGEST_ANSWER), Field("field_second", LONGEST_ANSWER)],
    ),
    DOPPIO: Write("write_question", [Field("field_yes_no", LONGEST_QUESTION)]),
    ZOOM: Write("write_question", [Field("field_open", LONGEST_QUESTION)]),
}


def as_typed(written: Written) -> list[Text]:
    return [say("as_typed", typed=line) for line in written.lines]


def spelled_out(form: Face, choice: str | Written) -> list[Text]:
    """A question, followed by the answers that come with it."""
    if isinstance(choice, Written):
        texts = as_typed(choice)
    else:
        texts = [say(key) for key in (choice, *_numbered(choice, 2 if form is BASE else 0))]
    return [*texts, say("yes"), say("no")] if form is DOPPIO else texts


def samples(question: Text) -> list[str]:
    """The ready-made answers to an open question. One that was typed has none."""
    return [] if "typed" in question else _numbered(question["key"], SAMPLES)


def own_answers(question: Text) -> Write:
    labels = ("field_true", "field_false", "field_false_too")
    fields = [Field(label, LONGEST_ANSWER, samples(question)) for label in labels]
    return Write("write_answers", fields)
