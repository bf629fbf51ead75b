"""For a macro that a page calls dozens of times, with few different results."""

from collections.abc import Callable, Hashable

from jinja2.runtime import Macro

_drawn: dict[tuple[Hashable, ...], str] = {}


def remembered(macro: Macro, *depends_on: Hashable) -> Callable[..., str]:
    """Draws it once for each set of arguments. Nothing is forgotten, so none may be a visitor's."""

    def draw(*arguments: Hashable) -> str:
        key = macro.name, depends_on, arguments
        if key not in _drawn:
            _drawn[key] = macro(*arguments)
        return _drawn[key]

    return draw
