"""One decision, as a bot meets it: in an imagined match, whose unseen cards are made up."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, Generic, TypeVar

from app.rules.engine.cards import Card
from app.rules.engine.game import Game
from app.rules.engine.questions import Ask, Together, Write
from app.rules.engine.runner import Runner, value_of
from app.rules.engine.text import Text, as_text

G = TypeVar("G", bound=Game, covariant=True)


class Turn(Generic[G]):
    __slots__ = ("answers", "dice", "game", "indexes", "persona", "seat", "text")

    def __init__(self, runner: Runner, seat: int, dice: Random, persona: str = "") -> None:
        question = runner.question
        assert isinstance(question, Ask | Together)
        options = runner.options(seat)
        #: To read, and never to change.
        self.game: G = runner.game  # type: ignore[assignment]
        self.seat = seat
        self.dice = dice
        #: Who the bot is: the same from one match to the next.
        self.persona = persona or str(seat)
        #: The prompt, with its arguments.
        self.text: Text = as_text(
            question.prompt if isinstance(question, Ask) else question.prompts[seat]
        )
        self.indexes = [i for i, option in enumerate(options) if type(option) is not Write]
        #: What the step would be given back for each option.
        self.answers: list[Any] = [value_of(options[index]) for index in self.indexes]

    @property
    def prompt(self) -> str:
        key: str = self.text["key"]
        return key

    def knows(self, card: Card) -> bool:
        """Whether the seat sees this card or remembers it. Any other face is a guess."""
        return bool(card.known >> self.seat & 1)

    def best(self, worth: Callable[[Any], Any], among: Iterable[Any] | None = None) -> Any:
        """The answer that is worth most, by lot among equals."""
        fraction = self.dice.random
        answers = self.answers if among is None else among
        return max(answers, key=lambda answer: (worth(answer), fraction()))

    def any(self) -> Any:
        return self.answers[int(self.dice.random() * len(self.answers))]

    def index_of(self, answer: Any) -> int:
        return self.indexes[self.answers.index(answer)]
