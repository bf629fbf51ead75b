"""A lesson as its author writes it, in `lesson.toml` or a follow-up's `lesson.TOPIC.toml`."""

from typing import Any

from msgspec import Struct, toml

from app.rules.engine import Game
from app.rules.folders import folder_of, read_file

#: One sentence in each language, by the language's code.
Sentence = dict[str, str]


class Scene(Struct, forbid_unknown_fields=True):
    """A position, written as for `position`."""

    zones: dict[str, str] = {}
    state: dict[str, Any] = {}
    first: int = 0
    seed: str = "0"


class LessonStep(Struct, forbid_unknown_fields=True):
    """A sentence with something to `point` at or to `play`, or else a `rival`'s moves."""

    #: Lays the table anew before the step.
    position: Scene | None = None
    text: Sentence = {}
    #: A card, zone, place, piece or seat; or `prompt`, or the score `sheet`.
    point: str = ""
    #: The learner's move, written as in a test.
    play: str = ""
    #: What to say to another legal move.
    wrong: Sentence = {}
    rival: str | list[str] = []
    #: Which rival, where several are asked.
    seat: int | None = None
    #: Speak during the pause that the last move began, such as a look at a finished trick.
    hold: bool = False

    @property
    def moves(self) -> list[str]:
        written = self.play or self.rival
        return [written] if isinstance(written, str) else written


class Script(Struct, forbid_unknown_fields=True):
    """The learner is in seat 0."""

    players: int
    steps: list[LessonStep]
    options: dict[str, bool | int] = {}
    #: A follow-up's name.
    title: Sentence = {}


def topics(rules: type[Game]) -> list[str]:
    """A game's lessons: "" for the main one, then each follow-up's topic."""
    paths = folder_of(rules).glob("lesson*.toml")
    return sorted(path.stem.partition(".")[2] for path in paths)


def script_of(rules: type[Game], topic: str = "") -> Script:
    name = f"lesson.{topic}.toml" if topic else "lesson.toml"
    return toml.decode(read_file(folder_of(rules) / name, rules), type=Script)
