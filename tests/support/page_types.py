"""Writes static/js/table/types.js from the server's own types. `scripts/page-types` runs it."""

import types
import typing
from typing import Annotated, Any, Literal, NotRequired, get_args, get_origin, get_type_hints

from msgspec import Struct, structs

from app.paths import STATIC
from app.rules.engine import Text
from app.rules.engine.shapes import LayoutNodeView
from app.tables.model.shapes import News, View

FILE = STATIC / "js" / "table" / "types.js"

_HEAD = """\
// The shapes that the server sends: see docs/socket.md. Written by scripts/page-types, from
// app/rules/engine/shapes.py and app/tables/model/shapes.py: change them there.

/** @import { Op } from "../patch.js" */
/** @import { Text } from "../texts.js" */
"""
_TAIL = """
/** @typedef {{type: News["type"]} & Record<string, any>} TableEvent */

/**
 * How a view came about. When it came `whole`, the events are the log so far.
 * @typedef {{whole: boolean, ops: Op[], events: TableEvent[]}} Change
 */

export {};
"""
_NAMES = {"OccupantView": "Sitter", "TableView": "TableInfo", "TableSettings": "House"}
_PLAIN = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    type(None): "null",
    Any: "any",
}
#: The page only looks these up on the kinds of node that have them.
_ALWAYS = {(LayoutNodeView, "kind"), (LayoutNodeView, "id")}


def source():
    definitions = {}
    _write(View, definitions)
    news = _write(News, definitions)
    return f"{_HEAD}{''.join(definitions.values())}\n/** @typedef {{{news}}} News */\n{_TAIL}"


def fields_of(shape):
    """Each field's name and type, and whether it may be left out."""
    if issubclass(shape, Struct):
        omits = shape.__struct_config__.omit_defaults
        return [(it.name, it.type, omits and not it.required) for it in structs.fields(shape)]
    return [
        (
            name,
            get_args(kind)[0] if get_origin(kind) is NotRequired else kind,
            name in shape.__optional_keys__,
        )
        for name, kind in get_type_hints(shape, include_extras=True).items()
    ]


def _write(kind, definitions):
    origin, parts = get_origin(kind), get_args(kind)
    if kind in _PLAIN:
        return _PLAIN[kind]
    if origin is Annotated:
        return parts[1] if isinstance(parts[1], str) else _write(parts[1], definitions)
    if origin is Literal:
        return " | ".join(f'"{value}"' for value in parts)
    written = [_write(part, definitions) for part in parts]
    if origin in (types.UnionType, typing.Union):
        return " | ".join(dict.fromkeys(written))
    if origin is dict:
        return f"Record<{', '.join(written)}>"
    if origin is tuple:
        return f"[{', '.join(written)}]"
    if origin is list:
        return f"({written[0]})[]" if "|" in written[0] else f"{written[0]}[]"
    return _define(kind, definitions)


def _define(shape, definitions):
    name = _NAMES.get(shape.__name__) or shape.__name__.removesuffix("View") or "View"
    if name not in definitions:
        definitions[name] = ""
        lines = [f"@typedef {{object}} {name}"]
        for field, kind, optional in fields_of(shape):
            is_text = issubclass(shape, Struct) and kind == Text
            written = "Text" if is_text else _write(kind, definitions)
            optional = optional and (shape, field) not in _ALWAYS
            lines.append(f"@property {{{written}}} {f'[{field}]' if optional else field}")
        definitions[name] = "\n/**\n" + "".join(f" * {line}\n" for line in lines) + " */\n"
    return name


if __name__ == "__main__":
    FILE.write_text(source(), encoding="utf-8")
