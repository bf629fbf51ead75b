"""Every text that a player reads. A language is one folder here: see docs/texts.md."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted(path.parent.name for path in FOLDER.glob("*/table.toml")))
DEFAULT_LANGUAGE = "en"

#: A sentence, or its forms by name: `other`, and any of `one`, `you` and `you_one`.
Message = str | dict[str, str]
Catalogue = dict[str, Message]

BLANK = re.compile(r"\{(\w+)(?::(name|word))?\}")


@cache
def read(language: str, name: str) -> Catalogue:
    """One file of a language, such as `table` or `games/leader`."""
    catalogue: Catalogue = {}
    source = (FOLDER / language / f"{name}.toml").read_text(encoding="utf-8")
    for key, value in tomllib.loads(source).items():
        message, *parts = value if isinstance(value, list) else [value]
        catalogue[key] = message
        catalogue.update((f"{key}_{number}", part) for number, part in enumerate(parts, 1))
    return catalogue


@cache
def for_game(language: str, deck: str, game: str) -> Catalogue:
    """All that a game's table can say. The game's own texts win over its deck's and the table's."""
    extras = sorted((FOLDER / language / "games").glob(f"{game}.*.toml"))
    names = ["table", f"decks/{deck}", f"games/{game}", *(f"games/{path.stem}" for path in extras)]
    return {key: message for name in names for key, message in read(language, name).items()}


def rules_page(language: str, game: str) -> str:
    """A game's rules, in Markdown."""
    return (FOLDER / language / "rules" / f"{game}.md").read_text(encoding="utf-8")


def render(catalogue: Catalogue, text: Mapping[str, Any], names: Sequence[str] = ()) -> str:
    """A text as a plain string, for a reader who has no seat. The page has a twin of this."""
    message = catalogue[text["key"]]
    if not isinstance(message, str):
        message = message["one" if text.get("n") == 1 and "one" in message else "other"]

    def fill(blank: re.Match[str]) -> str:
        value = text[blank[1]]
        values = value if isinstance(value, list) else [value]
        if blank[2] == "name":
            values = [names[seat] for seat in values]
        elif blank[2] == "word":
            values = [render(catalogue, {"key": key}) for key in values]
        return ", ".join(map(str, values))

    return BLANK.sub(fill, message)
