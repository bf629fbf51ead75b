"""A game with one of everything that a table must handle, in which the answers steer."""

from app.rules.engine import Button, Field, Info, Write, Written, ask, only, say, window
from app.rules.engine.events import Said
from app.rules.registry import games
from app.rules.skattomostro.deck import DECK
from tests.engine.toy import Toy

DRAW, WINDOW, FAIL, END = map(Button, ("draw", "window", "fail", "end"))
TYPE = Write("type", [Field("answer", 20), Field("other", 20)])
#: The option ids of the first player's prompt.
OPTIONS = {"draw": "0", "window": "1", "fail": "2", "end": "3", "type": "4"}
WINDOW_SECONDS = 100


class Quiz(Toy):
    info = Info(id="quiz", name="Quiz", deck=DECK, players=(3,), age=0, minutes=(1, 1))

    def step(self):
        seat = self.first
        choice = yield ask(seat, "choose", [DRAW, WINDOW, FAIL, END, TYPE])
        if choice is DRAW:
            (card,) = self.draw(self.deck, self.hands[seat])
            self.log("drew", n=len(self.hands[seat]))
            self.whisper(only(seat), card)
        elif choice is WINDOW:
            yield window(
                self.seats, "claim", lambda _: [], seconds=WINDOW_SECONDS, runs_in_full=True
            )
        elif choice is FAIL:
            raise KeyError(self.deck.top.face.id)
        elif isinstance(choice, Written):
            self.state.note = choice.lines[0]
            self.log("wrote", seat=seat, typed=self.state.note)
        else:
            self.finish(say("over", typed_last=self.state.note), [5, 7, 5])

    def whisper(self, audience, card):
        self.events.append(Said(say("you_drew", card=card), audience))


def register(monkeypatch, rules=Quiz):
    monkeypatch.setitem(games(), "quiz", rules)


def play_quiz(host, *friends, typed=None):
    """The code and match id of a Quiz that ends 5, 7, 5."""
    code = host.open_table("quiz", *friends, bots=2 - len(friends))
    match, client = host.start(code), host.connect(code)
    if typed:
        client.send(type="move", prompt="1.0.1", option=OPTIONS["type"], text=[typed, "other"])
    client.send(type="move", prompt="1.0.2" if typed else "1.0.1", option=OPTIONS["end"])
    client.until(lambda view: view["result"])
    return code, match
