"""What the commands that use the database share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from app.commands import CommandError
from app.settings import Settings
from app.store import StoreError


@contextmanager
def store_errors_in_one_line() -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        raise CommandError(str(error)) from None


def read_settings(flags: dict[str, Any]) -> Settings:
    """The flags that were given, and the environment for the rest."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        where = f"TAVOLATA_{name.upper()}"
        if name in flags:
            where = f"--{name.replace('_', '-')} or {where}"
        raise CommandError(
            f"Bad {where}: {problem['msg'].removeprefix('Value error, ')}."
        ) from None
