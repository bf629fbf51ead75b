"""Texts as keys and arguments. Each reader's page puts them into that reader's language."""

from collections.abc import Mapping
from typing import Any

from app.rules.engine.cards import Card, Face

#: `{"key": "took_trick", "seat": 1}`: the key of a message, and what its blanks need.
Text = dict[str, Any]


#: The argument of a text that lists its private ones.
PRIVATE = "private"


class Typed(str):
    """Words that a player typed. They are only for those who were at the table."""

    __slots__ = ()


def private_arguments(text: Mapping[str, Any]) -> list[str]:
    """Those that were `Typed`. Stored texts also mark one by a name that starts with `typed`."""
    listed = text.get(PRIVATE)
    marked = listed if type(listed) is list else ()
    return [name for name in text if name in marked or name.startswith("typed")]


def without_typed(value: Any) -> Any:
    """A copy of plain data without the private arguments of its texts."""
    if isinstance(value, dict):
        private = private_arguments(value)
        return {key: without_typed(value[key]) for key in value if key not in private}
    if isinstance(value, list | tuple):
        return [without_typed(item) for item in value]
    return value


def say(key: str, /, **arguments: object) -> Text:
    """A message from the catalogues. Cards and faces among the arguments become face ids.

    A `Typed` argument is marked as private, so that records can leave it out. To keep such
    words in a game's state, keep the text that `say` gives.
    """
    private: tuple[str, ...] = ()
    for name in arguments:
        value = arguments[name]
        if type(value) is int or type(value) is str:
            continue
        if type(value) is Card:
            arguments[name] = value.face.id
        elif type(value) is Face:
            arguments[name] = value.id
        else:
            arguments[name] = _plain(value)
            if _holds_typed(value) and name not in private_arguments(arguments):
                private += (name,)
    arguments["key"] = key
    if private:
        arguments[PRIVATE] = list(private)
    return arguments


def as_text(text: str | Text) -> Text:
    return {"key": text} if isinstance(text, str) else text


def as_json(value: object) -> str:
    """For an encoder: the two kinds of value in a match that it does not know."""
    if isinstance(value, Typed):
        return str(value)
    if isinstance(value, Face):
        return value.id
    raise TypeError(f"a match cannot store a {type(value).__name__}")


def _holds_typed(value: object) -> bool:
    return type(value) is Typed or (isinstance(value, (list, tuple)) and Typed in map(type, value))


def _plain(value: object) -> object:
    if isinstance(value, Typed):
        return str(value)
    if isinstance(value, Card):
        return value.face.id
    if isinstance(value, Face):
        return value.id
    if isinstance(value, (list, tuple)):
        return [_plain(item) for item in value]
    return value
