"""A game whose step each test writes for itself."""

from msgspec import Struct

from app.rules.engine import Game, Info, Sight, table
from app.rules.skattomostro.deck import BASE, DECK, MONSTERS
from tavolata.testing import position


class State(Struct):
    note: str = ""


class Toy(Game):
    info = Info(id="toy", name="Toy", deck=DECK, players=(3,), age=0, minutes=(1, 1))

    def __init__(self, setup):
        super().__init__(setup)
        self.state = State()
        self.deck = self.zone("deck")
        self.open = self.zone("open", Sight.OPEN)
        self.pile = self.zone("pile", Sight.TOP)
        self.grid = self.zone("grid", backs=True)
        self.hands = self.zones("hand", Sight.OWNER)

    def set_up(self):
        self.fill(self.deck, [*MONSTERS, BASE, BASE])
        self.shuffle(self.deck)
        self.deal(self.deck, self.hands, 3)

    def step(self):
        raise NotImplementedError

    def layout(self):
        return table(centre=[], seats=[[], [], []])


def toy(step, **arrangement):
    return position(type("Toy", (Toy,), {"step": step}), 3, **arrangement)
