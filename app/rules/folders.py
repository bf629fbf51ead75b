"""A game is one folder. This finds what is in it, and tells of files that look misnamed."""

import inspect
import re
import sys
from collections.abc import Iterator
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path
from types import ModuleType

from app.rules.engine import Game

BUILT_IN = Path(__file__).parent
SPRITE = "cards.svg"
#: The modules that are found by name, besides `rules`, and the function that each must have.
OPTIONAL_MODULES = {"bot": "choose", "hard_bot": "choose", "reasons": "why_not"}

_USUAL_FILES = (
    "rules.py", "bot.py", "reasons.py", "en.toml", "it.toml", "en.md", "it.md", "lesson.toml",
    "theme.css", "cover.svg", SPRITE,
)  # fmt: skip
_OTHER_FILES = re.compile(
    r"[a-z]{2}(\.\w+)?\.toml|[a-z]{2}\.md|lesson\.\w+\.toml|README\.md|pyproject\.toml"
    r"|(__init__|conftest|test_\w+)\.py"
)
_NUMBER = re.compile(r"\$\{(\w+)\}")


def folder_of(rules: type[Game]) -> Path:
    return Path(inspect.getfile(rules)).parent


def module_of(rules: type[Game], name: str) -> ModuleType | None:
    """The module of that name beside a game's rules, if there is one."""
    if not (folder_of(rules) / f"{name}.py").exists():
        return None
    return import_module(f"{rules.__module__.rpartition('.')[0]}.{name}")


def deck_folder(deck: str) -> Path:
    """Where the project keeps this deck's art and card names, if the deck is one of its own."""
    return BUILT_IN / deck


def sprite_of(rules: type[Game]) -> Path | None:
    paths = (deck_folder(rules.info.deck) / SPRITE, folder_of(rules) / SPRITE)
    return next((path for path in paths if path.exists()), None)


def read_file(path: Path, rules: type[Game] | None = None) -> str:
    """A file's text, with the game's `printed` numbers filled in."""
    text = path.read_text(encoding="utf-8-sig")
    if rules is None or not rules.printed:
        return text
    return _NUMBER.sub(lambda blank: str(rules.printed.get(blank[1], blank[0])), text)


def misnamed_files(*folders: Path) -> Iterator[str]:
    """A line for each file that nothing reads. Call it once the games' modules are imported."""
    modules = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    for path in (path for folder in folders for path in sorted(folder.glob("[!.]*.*"))):
        name = path.name
        if name in _USUAL_FILES or _OTHER_FILES.fullmatch(name):
            continue
        if str(path) in modules or (path.suffix != ".py" and _is_in_a_style_sheet(path)):
            continue
        missing = [usual for usual in _USUAL_FILES if not path.with_name(usual).exists()]
        meant = get_close_matches(name.lower(), missing, 1, cutoff=0.7)
        if meant or path.suffix in (".py", ".toml", ".css"):
            yield f"{path} is not used." + (f" Should it be {meant[0]}?" if meant else "")


def _is_in_a_style_sheet(path: Path) -> bool:
    return any(f'{path.name}")' in read_file(sheet) for sheet in path.parent.rglob("*.css"))
