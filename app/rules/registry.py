"""Every game there is: the project's own, and those that `add_games` finds outside it."""

import logging
import sys
import tomllib
import traceback
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.metadata import entry_points
from importlib.util import module_from_spec
from pathlib import Path
from re import fullmatch
from types import ModuleType
from zlib import crc32

from app.rules.engine import Game, Refusal, Setup
from app.rules.engine.match import Match
from app.rules.folders import (
    BUILT_IN,
    OPTIONAL_MODULES,
    folder_of,
    misnamed_files,
    module_of,
    read_file,
)

ENTRY_POINT_GROUP = "tavolata.games"

#: The folders that `add_games` was given, for a new process to add too.
added_folders: list[Path] = []
#: Why each game that is not served was left out, by where it is.
_failures: dict[str, str] = {}


class GameFolderError(Exception):
    """A folder holds no game that can be served."""


@cache
def games() -> dict[str, type[Game]]:
    """The games by id: the project's own in alphabetical order, then those from outside."""
    found: dict[str, type[Game]] = {}
    for path in sorted(BUILT_IN.rglob("rules.py"), key=lambda path: path.parent.name):
        name = ".".join((__package__, *path.relative_to(BUILT_IN).with_suffix("").parts))
        _register(found, str(path.parent), partial(import_module, name))
    return found


def game_named(id: str) -> type[Game]:
    if id not in games():
        raise Refusal("unknown_game", f"No such game. There are: {', '.join(games())}.")
    return games()[id]


def add_games(folders: Iterable[Path] = ()) -> None:
    """Add each `FOLDER/<name>/rules.py`, and the games of installed packages. See `problems`."""
    for parent in (folder.expanduser().resolve() for folder in folders):
        if parent not in added_folders:
            added_folders.append(parent)
        if not parent.is_dir():
            _failures[str(parent)] = "there is no such folder"
        # People also name the game's own folder.
        is_one_game = (parent / "rules.py").exists()
        for folder in [parent] if is_one_game else sorted(parent.glob("[!._]*/")):
            _register(games(), str(folder), partial(_import_folder, folder), try_out=True)
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        _register(games(), entry.value, partial(_import_package, entry.module), try_out=True)


def problems() -> Iterator[str]:
    """A line for each game that was left out, and for each file that looks misnamed."""
    served = games().values()
    yield from (f"The game in {place} is left out: {why}." for place, why in _failures.items())
    yield from misnamed_files(*dict.fromkeys(map(folder_of, served)))


def report_problems() -> None:
    for line in problems():
        logging.getLogger(__name__).warning("%s", line)


def game_in(folder: Path) -> type[Game]:
    """The game in this folder, which is added if it was not there yet."""
    folder = folder.resolve()
    if folder not in map(folder_of, games().values()):
        add_games([folder])
    for rules in games().values():
        if folder_of(rules) == folder:
            return rules
    raise GameFolderError(f"{folder}: {_failures.get(str(folder), 'it has no rules.py')}")


def _register(
    found: dict[str, type[Game]], place: str, load: Callable[[], ModuleType], try_out: bool = False
) -> None:
    try:
        rules = _game_of(load())
        if (first := found.get(rules.info.id, rules)) is not rules:
            raise GameFolderError(f"its id, {rules.info.id}, is taken by {folder_of(first)}")
        for name, function in OPTIONAL_MODULES.items():
            if (module := module_of(rules, name)) and not hasattr(module, function):
                raise GameFolderError(f"{name}.py has no function {function}")
        if try_out:
            _try_out(rules)
    except (Exception, SystemExit) as error:
        _failures[place] = _in_one_line(error, place)
    else:
        found[rules.info.id] = rules
        _failures.pop(place, None)


def _game_of(module: ModuleType) -> type[Game]:
    defined = [
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Game) and "info" in vars(value)
        if value.__module__ == module.__name__
    ]
    if len(defined) != 1:
        raise GameFolderError(f"rules.py must define one Game with an info, not {len(defined)}")
    info = defined[0].info
    if not all(fullmatch(r"[a-z0-9][a-z0-9_-]{0,39}", name) for name in (info.id, info.deck)):
        raise GameFolderError("its id and deck must be up to 40 small letters, digits and hyphens")
    return defined[0]


def _try_out(rules: type[Game]) -> None:
    """What would otherwise fail later, in front of a player."""
    for path in folder_of(rules).glob("*.toml"):
        try:
            tomllib.loads(read_file(path, rules))
        except ValueError as error:
            raise GameFolderError(f"{path.name}: {error}") from None
    Match.start(rules, Setup(rules.info.players[0], rules.info.complete({}), seed="0"))


def _import_folder(folder: Path) -> ModuleType:
    """As a package of its own, so that its modules can import each other: `from . import table`."""
    if not (folder / "rules.py").exists():
        raise GameFolderError("it has no rules.py")
    name = f"tavolata_game_{crc32(bytes(folder)):08x}"
    if name not in sys.modules:
        sys.modules[name] = package = module_from_spec(ModuleSpec(name, None, is_package=True))
        package.__path__.append(str(folder))
    return import_module(f"{name}.rules")


def _import_package(name: str) -> ModuleType:
    """An entry point names a game's package, or its `rules` module."""
    module = import_module(name)
    return import_module(f"{name}.rules") if hasattr(module, "__path__") else module


def _in_one_line(error: BaseException, place: str) -> str:
    message = " ".join(str(error).split()).rstrip(".")
    if isinstance(error, GameFolderError):
        return message
    own = [each for each in traceback.extract_tb(error.__traceback__) if place in each.filename]
    where = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {message}{where}"
