"""Texts as keys and arguments. Each reader's page puts them into that reader's language."""

from typing import Any

from app.rules.engine.cards import Card, Face

#: `{"key": "took_trick", "seat": 1}`: the key of a message, and what its blanks need.
Text = dict[str, Any]


def say(key: str, /, **arguments: object) -> Text:
    """A message from the catalogues. Cards and faces among the arguments become face ids.

    Whatever a player typed goes in an argument whose name starts with `typed`, which lets
    records leave it out.
    """
    for name in arguments:
        value = arguments[name]
        if type(value) is not int and type(value) is not str:
            arguments[name] = _plain(value)
    arguments["key"] = key
    return arguments


def as_text(text: str | Text) -> Text:
    return {"key": text} if isinstance(text, str) else text


def _plain(value: object) -> object:
    if isinstance(value, Card):
        return value.face.id
    if isinstance(value, Face):
        return value.id
    if isinstance(value, (list, tuple)):
        return [_plain(item) for item in value]
    return value
