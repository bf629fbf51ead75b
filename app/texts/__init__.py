"""Every text that a player reads. The site's are here, and a game's are in its folder."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from unicodedata import normalize

from babel import Locale
from babel.lists import format_list

from app.rules.engine import Game
from app.rules.folders import deck_folder, folder_of, read_file
from app.rules.registry import games

FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted(path.parent.name for path in FOLDER.glob("*/table.toml")))
DEFAULT_LANGUAGE = "en"

#: A sentence, or its forms by name, such as `other`, `one` and `you`: see docs/texts.md.
Message = str | dict[str, str]
Catalogue = dict[str, Message]

BLANK = re.compile(r"\{(\w+)(?::(\w+))?\}")
#: In a rules page: `[[option: the usual reading || the other one]]`, and so on for more values.
READINGS = re.compile(r"\[\[(\w+):(.*?)\]\]", re.DOTALL)


@cache
def read(language: str, name: str) -> Catalogue:
    """One file: the site's, such as `table`, or `games/ID`, `games/ID.TOPIC` or `decks/DECK`."""
    kind, _, id = name.partition("/")
    if kind == "decks":
        return _parse(deck_folder(id) / f"{language}.cards.toml")
    if kind == "games":
        game, dot, topic = id.partition(".")
        return _parse(folder_of(games()[game]) / f"{language}{dot}{topic}.toml", games()[game])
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


def rules_page(language: str, game: str, options: Mapping[str, object] | None = None) -> str:
    """A game's rules in Markdown, with the readings that these options put in force."""
    rules = games()[game]
    path = folder_of(rules) / f"{_nearest(language, folder_of(rules), 'md')}.md"

    def in_force(readings: re.Match[str]) -> str:
        option = next(each for each in rules.info.options if each.name == readings[1])
        order = sorted(option.choices, key=lambda choice: choice != option.default)
        chosen = (options or {}).get(option.name)
        index = next((index for index, choice in enumerate(order) if choice == chosen), 0)
        return readings[2].split("||")[index].strip()

    return READINGS.sub(in_force, read_file(path, rules)) if path.exists() else ""


def _nearest(language: str, folder: Path, suffix: str) -> str:
    """A game from outside may be written in one language only."""
    written = (each for each in (language, *LANGUAGES) if (folder / f"{each}.{suffix}").exists())
    return next(written, language)


def _parse(path: Path, rules: type[Game] | None = None) -> Catalogue:
    return _catalogue_in(read_file(path, rules))


# The home page reads every game's texts in turn, and a deck's come with each of its games.
@lru_cache(maxsize=8)
def _catalogue_in(source: str) -> Catalogue:
    catalogue: Catalogue = {}
    for key, value in tomllib.loads(source).items():
        message, *parts = value if isinstance(value, list) else [value]
        catalogue[key] = message
        catalogue.update((f"{key}_{number}", part) for number, part in enumerate(parts, 1))
    return catalogue


@cache
def locale_of(language: str) -> Locale:
    """Babel would parse the code again each time that it is given one."""
    return Locale.parse(language)


def render(
    catalogue: Catalogue,
    text: Mapping[str, Any],
    names: Sequence[str] = (),
    reader: int | None = None,
) -> str:
    """A text as a plain string, for the `reader` in that seat. The page has a twin of this."""
    message = catalogue[text["key"]]
    if isinstance(message, str) and "{" not in message:
        return message
    language = locale_of(str(catalogue.get("language_code", DEFAULT_LANGUAGE)))
    if not isinstance(message, str):
        message = message[_form(message, text, reader, language)]

    def filled(kind: str | None, value: Any) -> str:
        if kind is None:
            return str(value)
        if kind == "name":
            return str(names[value])
        if kind == "to":
            initial = normalize("NFD", names[value][:1].lower())[:1]
            key = f"to_name_{initial}" if f"to_name_{initial}" in catalogue else "to_name"
            return render(catalogue, {"key": key, "name": names[value]})
        if kind in ("word", "or", "list"):
            return render(catalogue, {"key": value})
        if kind in ("the", "a"):
            key = f"{kind}_{value}" if f"{kind}_{value}" in catalogue else kind
            return render(catalogue, {"key": key, "word": filled("word", value)})
        return render(catalogue, {"key": kind, "n": value})

    def fill(blank: re.Match[str]) -> str:
        value, kind = text[blank[1]], blank[2]
        items = [filled(kind, each) for each in (value if isinstance(value, list) else [value])]
        if kind == "list" or len(items) < 2:
            return ", ".join(items)
        return format_list(items, "or" if kind == "or" else "standard", language)

    return BLANK.sub(fill, message)


def plain(text: Mapping[str, Any]) -> str:
    """What stands in for a text that nobody wrote: its key as words."""
    words = re.sub("[_-]", " ", text["key"])
    return words[:1].upper() + words[1:]


def _form(
    forms: Mapping[str, str], text: Mapping[str, Any], reader: int | None, language: Locale
) -> str:
    count = text.get("n")
    plural = language.plural_form(count) if isinstance(count, int) else "other"
    mine = [name for name, value in text.items() if type(value) is int and value == reader]
    mine.sort(key=lambda name: name != "seat")
    people = ["you" if name == "seat" else f"you_{name}" for name in mine]
    wanted = [form for person in people for form in (f"{person}_{plural}", person)]
    return next(form for form in (*wanted, plural, "other") if form in forms)
