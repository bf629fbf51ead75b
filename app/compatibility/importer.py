"""An import hook that serves the old names in `MOVES`."""

import inspect
import re
import sys
from collections.abc import Callable, Sequence
from functools import partial, reduce, wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from app.compatibility.moves import MOVES

_ARGUMENT = re.compile(r"([\w.]+)\((\w+)\)")
_CHANGED = {old.partition(":")[0] for old in MOVES}
#: Packages that are now plain modules need an empty `__path__`, or Python looks no further.
_PARENTS = {module.rpartition(".")[0] for module in _CHANGED}


class MovesFinder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _CHANGED and name not in _PARENTS:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:
            return ModuleSpec(name, _Alias() if name in MOVES else _OnlyOldNames())
        spec.loader = _WithOldNames(name, spec.origin)
        return spec


class _Alias(Loader):
    """The old name stands for the very same module, so that setting a value in it still counts."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVES[module.__name__])


class _OnlyOldNames(Loader):
    """For a module that is gone, and whose names went to others."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_old_name, module)


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_old_name, module)
        if self.name in _PARENTS:
            vars(module).setdefault("__path__", [])
        for place, new in MOVES.items():
            owner, _, old = place.partition(":")
            if owner == self.name and (argument := _ARGUMENT.fullmatch(old)):
                _keep_argument(module, argument[1], argument[2], new)
            elif owner == self.name and "." in old:
                _keep_attribute(module, old, new)


def _old_name(module: ModuleType, name: str) -> Any:
    own = module.__name__
    if new := MOVES.get(f"{own}:{name}"):
        home, _, name = new.rpartition(":")
        return getattr(import_module(home or own), name)
    if f"{own}.{name}" in MOVES:
        return import_module(f"{own}.{name}")
    # A package that has taken a module's name. Its own submodules are not looked for there.
    is_submodule = PathFinder.find_spec(f"{own}.{name}", vars(module).get("__path__", []))
    if own in MOVES and not is_submodule and not name.startswith("__"):
        return getattr(import_module(MOVES[own]), name)
    raise AttributeError(f"module {own!r} has no attribute {name!r}")


def _keep_attribute(module: ModuleType, path: str, new: str) -> None:
    owner, old = path.split(".")
    cls = getattr(module, owner)
    alias = property(lambda self: getattr(self, new), lambda self, it: setattr(self, new, it))
    setattr(cls, old, vars(cls)[new] if inspect.isroutine(vars(cls).get(new)) else alias)


def _keep_argument(module: ModuleType, path: str, old: str, new: str) -> None:
    *owners, name = path.split(".")
    owner = reduce(getattr, owners, module)
    declared = vars(owner)[name]
    function: Callable[..., Any] = getattr(declared, "__func__", declared)

    @wraps(function)
    def accepting_both(*arguments: Any, **named: Any) -> Any:
        if old in named:
            named[new] = named.pop(old)
        return function(*arguments, **named)

    vars(accepting_both)["renamed_arguments"] = {new: old}
    setattr(owner, name, accepting_both if function is declared else type(declared)(accepting_both))


def install() -> None:
    sys.meta_path.insert(0, MovesFinder())
