"""Which short cuts round a library are taken. Each has a plain path, which gives the same results.

A short cut leans on its library's insides, so it is taken only with the versions that it was
written for. `TAVOLATA_SHORT_CUTS_OFF` lists any to leave out. docs/speed.md says what each saves.
"""

import os
import sys
from importlib.metadata import version


def _is(library: str, release: str) -> bool:
    return version(library).startswith(f"{release}.")


def available() -> set[str]:
    fits = {
        "socket": _is("uvicorn", "0.58") and _is("websockets", "17"),
        "statements": _is("sqlalchemy", "2.1"),
        "routes": _is("fastapi", "0.168"),
        # In Python 3.14.0 to 3.14.4, collecting a generation meant something else.
        "collector": sys.implementation.name == "cpython"
        and not (3, 14) <= sys.version_info < (3, 14, 5),
    }
    off = os.environ.get("TAVOLATA_SHORT_CUTS_OFF", "").replace(",", " ").split()
    return {name for name, is_fit in fits.items() if is_fit and name not in off}


IN_USE = available()
