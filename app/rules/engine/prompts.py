"""Questions as the page sees them, and the checking of typed answers."""

import unicodedata
from collections.abc import Sequence
from typing import Any

from app.rules.engine.cards import Card, card_id
from app.rules.engine.layout import seat_id
from app.rules.engine.questions import Button, Option, Tap, Write, Written
from app.rules.engine.refusal import Refusal
from app.rules.engine.shapes import FieldView, OptionView, PromptView
from app.rules.engine.text import Text, Typed, as_text


def describe_prompt(id: str, seat: int, prompt: str | Text, options: Sequence[Any]) -> PromptView:
    listed: list[OptionView] = []
    described: PromptView = {"id": id, "say": as_text(prompt), "options": listed, "optional": False}
    for index, option in enumerate(options):
        if type(option) is Card and (option.zone.seen_by | option.shown) >> seat & 1:
            # The commonest option by far, without the general way's detours.
            taps = [card_id(option.serial)]
            listed.append({"id": f"{index}", "taps": taps, "label": option.face.id})
            continue
        listed.append(_describe(str(index), option, seat))
        if type(option) is Write:
            fields: list[FieldView] = [
                {"label": field.label, "max": field.max, "samples": list(field.samples)}
                for field in option.fields
            ]
            described["text"] = {"option": str(index), "fields": fields}
    return described


def tap_id(tap: Tap) -> str:
    if isinstance(tap, str):
        return tap
    return seat_id(tap) if isinstance(tap, int) else tap.id


def _describe(id: str, option: object, seat: int) -> OptionView:
    full = _in_full(option)
    arguments = dict(as_text(full.label) if full.label else _default_label(full.taps[0], seat))
    taps = [tap_id(tap) for tap in full.taps]
    described: OptionView = {"id": id, "taps": taps, "label": arguments.pop("key")}
    if arguments:
        described["args"] = arguments
    if full.art:
        described["art"] = full.art
    if full.style:
        described["style"] = full.style
    if full.confirm:
        described["confirm"] = True
    if full.any_order:
        described["any_order"] = True
    if full.then:
        described["then"] = as_text(full.then)
    return described


def _in_full(option: Any) -> Option:
    if isinstance(option, Option):
        return option
    if isinstance(option, Button):
        return Option(option, label=option.label, art=option.art, style=option.style)
    if isinstance(option, Write):
        return Option(option, label=option.label)
    return Option(option, option if isinstance(option, tuple) else (option,))


def _default_label(tap: Tap, seat: int) -> Text:
    if isinstance(tap, Card):
        return {"key": tap.face.id if tap.seen_by >> seat & 1 else "face_down_card"}
    if isinstance(tap, int):
        return {"key": "that_player", "seat": tap}
    return {"key": "confirm"}


def read_text(option: Write, lines: Sequence[str] | None) -> Written:
    """What was typed, once it fits the fields."""
    if lines is None or len(lines) != len(option.fields):
        raise Refusal("bad_text", f"This option takes a list of {len(option.fields)} texts.")
    trimmed = [" ".join(line.split()) for line in lines]
    for line, field in zip(trimmed, option.fields, strict=True):
        if not 1 <= len(line) <= field.max:
            raise Refusal("bad_text", f"A text must have 1 to {field.max} characters.")
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in line):
            raise Refusal("bad_text", "A text cannot hold control characters.")
    if len({line.casefold() for line in trimmed}) < len(trimmed):
        raise Refusal("repeated_text", "The texts must all differ.")
    return Written([Typed(line) for line in trimmed])
