"""What a player typed is private by its type, whatever the argument is called."""

import pytest

from app.rules.engine import Field, Typed, Write, ask, say
from app.rules.engine.text import without_typed
from app.testing.promises import check_promises
from tests.engine.toy import Toy

WRITE = Write("type", [Field("answer", 20)])


@pytest.mark.parametrize("name", ["answer", "typed"])
@pytest.mark.parametrize("value", [Typed("Fido"), [Typed("Fido"), Typed("Bau")]])
def test_typed_words_are_left_out_for_strangers(name, value):
    text = say("wrote", seat=1, **{name: value})
    assert text[name] == value
    public = without_typed({"events": [{"text": text}]})
    assert "Fido" not in str(public)
    assert public["events"][0]["text"]["seat"] == 1


def test_the_games_own_words_are_not():
    assert without_typed(say("wrote", answer="Fido")) == {"key": "wrote", "answer": "Fido"}


class Shouts(Toy):
    def step(self):
        written = yield ask(0, "choose", [WRITE])
        self.log("wrote", answer=f"{written.lines[0]}!")
        self.finish("over", [0, 0, 0])


def test_the_inherited_checks_find_words_that_have_lost_their_type():
    with pytest.raises(AssertionError, match="typed words"):
        check_promises(Shouts, 3, {}, timed=False)
