"""Every text that a player reads. The site's are here, and a game's are in its folder."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from app.rules.engine import Game
from app.rules.folders import deck_folder, folder_of, read_file
from app.rules.registry import games

FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted(path.parent.name for path in FOLDER.glob("*/table.toml")))
DEFAULT_LANGUAGE = "en"

#: A sentence, or its forms by name: `other`, and any of `one`, `you` and `you_one`.
Message = str | dict[str, str]
Catalogue = dict[str, Message]

BLANK = re.compile(r"\{(\w+)(?::(name|word))?\}")


@cache
def read(language: str, name: str) -> Catalogue:
    """One file: the site's, such as `table`, or `games/ID`, `games/ID.TOPIC` or `decks/DECK`."""
    kind, _, id = name.partition("/")
    if kind == "decks":
        return _parse(deck_folder(id) / f"{language}.cards.toml")
    if kind == "games":
        game, dot, topic = id.partition(".")
        return _parse(folder_of(games()[game]) / f"{language}{dot}{topic}.toml")
    return _parse(FOLDER / language / f"{name}.toml")


@cache
def for_game(language: str, deck: str, game: str) -> Catalogue:
    """All that a game's table can say. The game's own texts win over its deck's and the table's."""
    catalogue, rules = dict(read(language, "table")), games().get(game)
    for path in deck_folder(deck).glob(f"{language}.cards.toml"):
        catalogue |= _parse(path, rules)
    if rules:
        folder, language = folder_of(rules), _nearest(language, folder_of(rules), "toml")
        for path in [*sorted(folder.glob(f"{language}.*.toml")), *folder.glob(f"{language}.toml")]:
            catalogue |= _parse(path, rules)
    return catalogue


def rules_page(language: str, game: str) -> str:
    """A game's rules, in Markdown. Empty if it has none."""
    rules = games()[game]
    path = folder_of(rules) / f"{_nearest(language, folder_of(rules), 'md')}.md"
    return read_file(path, rules) if path.exists() else ""


def _nearest(language: str, folder: Path, suffix: str) -> str:
    """A game from outside may be written in one language only."""
    written = (each for each in (language, *LANGUAGES) if (folder / f"{each}.{suffix}").exists())
    return next(written, language)


def _parse(path: Path, rules: type[Game] | None = None) -> Catalogue:
    catalogue: Catalogue = {}
    for key, value in tomllib.loads(read_file(path, rules)).items():
        message, *parts = value if isinstance(value, list) else [value]
        catalogue[key] = message
        catalogue.update((f"{key}_{number}", part) for number, part in enumerate(parts, 1))
    return catalogue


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
