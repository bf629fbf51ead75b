"""What a step can yield: a question for one seat or several, a timed window, or a pause."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

from msgspec import Struct

from app.rules.engine.cards import Card, Zone
from app.rules.engine.text import Text

#: What a finger can land on: a card, a zone, a seat's number, or the id of a place or piece.
Tap = Card | Zone | int | str


class Button(Struct, frozen=True, eq=False):
    """An answer that is only a button. The step gets the button back: `choice is KEEP`."""

    label: str | Text
    art: str = ""
    style: str = ""


class Option(Struct, eq=False):
    """An answer spelled out in full. The step gets `value` back.

    A plain `Tap`, or a tuple of them to tap in order, needs no `Option` round it.
    """

    value: Any
    #: With no taps, the option is a button.
    taps: Sequence[Tap] = ()
    label: str | Text | None = None
    #: A symbol of the deck's sprite, drawn on the button.
    art: str = ""
    #: A word for the theme to hang on the button, or on what is lit.
    style: str = ""
    #: The taps only select, and the button sends.
    confirm: bool = False
    any_order: bool = False
    #: The prompt to show once the first tap is made.
    then: str | Text | None = None


class Field(Struct, frozen=True):
    label: str
    max: int
    #: Keys of texts that a tap copies into the field.
    samples: Sequence[str] = ()


class Write(Struct, frozen=True, eq=False):
    """An answer that is typed. The step gets a `Written` back. Bots never choose it."""

    label: str | Text
    fields: Sequence[Field]


class Written(Struct, frozen=True):
    """One `Typed` string a field: trimmed, not empty, and all different."""

    lines: Sequence[str]


PASS = Button("pass", style="quiet")

#: Several seats' options come from a function, so that they can follow a re-deal.
Options: TypeAlias = Callable[[int], Iterable[Any]]


class Ask(Struct, eq=False, gc=False):
    """One seat must pick one of `options`, which are all its legal answers.

    `auto` skips the question when it has one answer: use it only where everyone can see that.
    An answer can be taken back at the same seat's next question in the step, unless it showed
    anything to anyone, or is `final`. `waiting` is the line that the others read.
    """

    seat: int
    prompt: str | Text
    options: Sequence[Any]
    auto: bool = False
    final: bool = False
    waiting: str | Text | None = None


class Together(Struct, eq=False):
    prompts: dict[int, str | Text]
    options: Options
    waiting: str | Text | None = None
    cut_short_by: Button | None = None
    #: These make it a window.
    decline: Button | None = None
    seconds: float = 0
    runs_in_full: bool = False
    due_next: int | None = None
    by_arrival: bool = False


class Pause(Struct, eq=False, gc=False):
    """Let people look at the table. It vanishes in a match without a clock."""

    seconds: float
    waiting: str | Text | None = None


#: As verbs, which is how a step reads.
ask, pause = Ask, Pause

Question = Ask | Together | Pause
Step = Generator[Question, Any, None]

T = TypeVar("T")
#: Part of a step that may ask, and gives something back: `card = yield from self.pick()`.
Asking = Generator[Question, Any, T]


def together(
    prompts: dict[int, str | Text],
    options: Options,
    *,
    waiting: str | Text | None = None,
    cut_short_by: Button | None = None,
) -> Together:
    """Several seats answer at once, in secret until all have. Gives `{seat: answer}`.

    If someone answers `cut_short_by`, the question ends there, with that answer alone.
    """
    return Together(prompts, options, waiting, cut_short_by)


def window(
    seats: Iterable[int],
    prompt: str | Text,
    options: Options,
    *,
    seconds: float,
    runs_in_full: bool,
    decline: Button = PASS,
    waiting: str | Text | None = None,
    due_next: int | None = None,
    by_arrival: bool = False,
) -> Together:
    """A timed chance to play out of turn. Gives `{seat: answer}` for those who claimed.

    Ask everyone who might have a play, whatever they hold: `decline` is added to each seat's
    options. Unless it `runs_in_full`, the window closes once all have answered.

    `due_next` is the seat that is asked to play a card if nobody claims, which everyone must
    be able to tell. Its page lets it pick that card while it waits.

    Claims come in the order of `seats`, so that a fast connection decides nothing, unless a rule
    wants them `by_arrival`.
    """
    prompts = dict.fromkeys(seats, prompt)
    waiting = waiting or prompt
    return Together(
        prompts, options, waiting, None, decline, seconds, runs_in_full, due_next, by_arrival
    )
