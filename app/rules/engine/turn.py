"""One decision, as a bot meets it: in an imagined match, whose unseen cards are made up."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any, Generic, TypeVar

from app.rules.engine.cards import Card
from app.rules.engine.game import Game
from app.rules.engine.questions import Ask, Together, Write
from app.rules.engine.runner import Runner, value_of
from app.rules.engine.text import Text, as_text, say

G = TypeVar("G", bound=Game, covariant=True)
T = TypeVar("T")

#: What an answer is worth, in parts. Each key is the text of a hint's reason.
Terms = Callable[[Any], Mapping[str, float]]


class Turn(Generic[G]):
    __slots__ = ("answers", "dice", "game", "indexes", "persona", "reason", "seat", "text")

    #: True only when the choice is for a hint. Work that only finds a reason can wait for it.
    explaining = False

    def __init__(self, runner: Runner, seat: int, dice: Random, persona: str = "") -> None:
        question = runner.question
        assert isinstance(question, (Ask, Together))
        options = runner.options(seat)
        #: To read, and never to change.
        self.game: G = runner.game  # type: ignore[assignment]
        self.seat = seat
        self.dice = dice
        #: Why the bot chose as it did, if it is `explaining`.
        self.reason: Text | None = None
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

    def because(self, answer: T, reason: str, /, **arguments: object) -> T:
        """Give an answer with the text that says why: `return turn.because(card, "hint_wins")`."""
        if self.explaining:
            self.reason = say(reason, **arguments)
        return answer

    def deciding(self, answer: Any, terms: Terms, among: Iterable[Any] | None = None) -> str:
        """Of the terms that add up to an answer's worth, the key of the one that set it apart.

        That is where it gains most on the answers that are worth less.
        """
        mine = terms(answer)
        others = map(terms, self.answers if among is None else among)
        worse = [each for each in others if sum(each.values()) < sum(mine.values()) - 1e-9]
        if not worse:
            return "hint_equal"
        keys = dict.fromkeys(key for each in (mine, *worse) for key in each)
        return max(keys, key=lambda key: sum(mine.get(key, 0) - it.get(key, 0) for it in worse))

    def weigh(self, terms: Terms, among: Iterable[Any] | None = None) -> Any:
        """The `best` answer by the sum of its terms, `because` of the `deciding` one."""
        answers = self.answers if among is None else list(among)
        answer = self.best(lambda each: sum(terms(each).values()), answers)
        if self.explaining:
            self.reason = say(self.deciding(answer, terms, answers))
        return answer

    def any(self) -> Any:
        if self.explaining:
            self.reason = say("hint_equal")
        return self.answers[int(self.dice.random() * len(self.answers))]

    def index_of(self, answer: Any) -> int:
        return self.indexes[self.answers.index(answer)]
