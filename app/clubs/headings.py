"""The words that head a register's columns, or stand above and below its names."""

import re
from typing import Literal

Part = Literal["first", "last", "whole"]

_NAME = {"nome", "nomi", "name", "names"}
_FIRST = {"first", "given", "firstname", "forename", "battesimo", "prénom", "vorname", "nombre"}
_LAST = {"cognome", "cognomi", "surname", "surnames", "last", "family", "lastname", "familyname"}
_LAST |= {"nom", "nachname", "apellido", "apellidos"}
_WHOLE = {"full", "fullname", "completo", "nominativo", "nominativi"}
_PERSON = re.compile(
    "(alunn|alliev|bambin|student|iscritt|partecipant|giocator|ragazz)[aeio]"
    "|(pupil|student|player|member|participant)s?|child|children"
)
_JOINING = {"e", "ed", "and", "del", "dell", "della", "di", "of", "s", "a"}
_TITLE = re.compile(
    "classe|class|elenco|lista|list|registro|register|roster|scuola|school|istituto|sezione"
    "|anno|year|grade|gruppo|group|club|totale|total|maestr[ao]|insegnante|teacher|sep|report"
)


def part_headed(cell: str) -> Part | None:
    """What a column with this heading holds of the children's names. A parent's do not count."""
    words = set(_words(cell)) - _JOINING
    others = words - _NAME - _FIRST - _LAST - _WHOLE
    if not words or re.search(r"\d", cell) or not all(map(_PERSON.fullmatch, others)):
        return None
    if words & _LAST:
        # "Last name" is one thing, but "Surname and name" and "Cognome Nome" are two.
        both = words & _FIRST or (words & _NAME and not words & {"last", "family"})
        return "whole" if both else "last"
    return "first" if words & (_FIRST | _NAME) and not words & _WHOLE else "whole"


def is_title(text: str) -> bool:
    """Such as "Class 2B", "Elenco alunni" or "Total 24"."""
    return part_headed(text) is not None or any(map(_TITLE.fullmatch, _words(text)[:1]))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.casefold())
