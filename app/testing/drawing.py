"""Checks that a view can be drawn and read: its ids lead somewhere and its texts exist."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from app import texts
from app.rules.engine import Game, Info, Text
from app.rules.engine.layout import nodes_of, targets_of
from app.rules.folders import read_file, sprite_of


def check_targets(view: Mapping[str, Any]) -> None:
    """Whatever an option taps, and wherever a piece stands, is on the viewer's table."""
    ids = targets_of(view)
    grows = any("grows" in node for node in nodes_of(view["layout"], view["seat"]))
    assert len(ids) == len(set(ids)), f"ids used twice: {[i for i in ids if ids.count(i) > 1]}"
    assert not any("/" in id or "~" in id for id in ids), "an id must be safe in a JSON pointer"
    options = view["prompt"]["options"] if view["prompt"] else []
    targets = [tap for option in options for tap in option["taps"]]
    targets += [piece["at"] for piece in view["pieces"].values()]
    known = set(ids)
    for target in targets:
        assert target in known or (grows and "," in target), f"{target} is not on the table"
    spelled = [
        str(
            o["taps"]
            if o["taps"] and not o.get("confirm")
            else (o["taps"], o["label"], o.get("args"))
        )
        for o in options
    ]
    assert len(spelled) == len(set(spelled)), f"two options look the same: {sorted(spelled)}"


def texts_in(value: Any) -> Iterator[Text]:
    """Every text anywhere in a view or in a patch's events."""
    if isinstance(value, list):
        for item in value:
            yield from texts_in(item)
    elif isinstance(value, dict):
        if "key" in value:
            yield value
        if isinstance(value.get("label"), str):
            yield {"key": value["label"], **value.get("args", {})}
        if value.get("face"):
            yield {"key": value["face"]}
        yield from ({"key": key} for key in value.get("samples", ()))
        for item in value.values():
            if isinstance(item, list | dict):
                yield from texts_in(item)


def check_text(info: Info, text: Text) -> None:
    """The text exists in every language, and has an argument for each of its blanks."""
    for language in texts.LANGUAGES:
        catalogue = texts.for_game(language, info.deck, info.id)
        assert text["key"] in catalogue, f"no {language} text for {text}"
        message = catalogue[text["key"]]
        for form in [message] if isinstance(message, str) else message.values():
            texts.render({**catalogue, text["key"]: form}, text, names="abcdefgh")


def art_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value.get("art", "").split()
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from art_in(item)


def symbols(rules: type[Game]) -> set[str]:
    """Those of the game's sprite, if it has one."""
    sprite = sprite_of(rules)
    return set(re.findall(r'id="([^"]+)"', read_file(sprite))) if sprite else set()
