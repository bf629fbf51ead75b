"""From a pasted list, or a spreadsheet's file, to the names that a preview offers."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, dropwhile, pairwise
from typing import Literal

from app.clubs.headings import Part, is_title, part_headed
from app.rules.engine import Refusal
from app.store.clubs.clubs import MOST_MEMBERS
from app.store.players.accounts import LONGEST_NAME, clean_name

#: What spreadsheets save. A list of names is too short to tell more encodings apart.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_DELIMITERS = [",", ";", "\t"]
#: Finding the delimiter is slow, and this much text settles it.
_SAMPLE = 4096
#: How .xlsx, .ods and .docx, then .xls and then PDF files begin.
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")
_BULLET = re.compile(r"^(\d+\s*[.)°-]?\s+|\d+[.)]|[-–*•]\s*)(?=[^\W\d])")
_PUNCTUATION_IN_NAMES = " '’`´-‐–.,()"

#: Why a line is left out (the first three), or deserves a second look.
Note = Literal["not_a_name", "on_roster", "unreadable", "repeated", "shortened", "maybe_title"]


@dataclass(frozen=True, slots=True)
class RosterLine:
    #: In the file, from 1.
    line: int
    name: str
    #: Whether the preview suggests adding this name.
    add: bool
    note: Note | None = None


@dataclass(frozen=True, slots=True)
class Roster:
    lines: list[RosterLine]
    #: The names came in two columns with no header, so the surname may be first.
    order_unknown: bool


@dataclass(frozen=True, slots=True)
class _Row:
    line: int
    #: Those that are not empty, by column.
    cells: dict[int, str]

    def text(self, columns: Sequence[int] | None = None) -> str:
        wanted = self.cells if columns is None else columns
        return " ".join(self.cells[column] for column in wanted if column in self.cells)


def read_roster(file: bytes, on_roster: Collection[str] = (), swap: bool = False) -> Roster:
    """`swap` reads two columns that have no header as the surname and then the first name."""
    rows = _rows(_text(file))
    if len(rows) == 1 and len(rows[0].cells) > 2 and all(map(_is_name, rows[0].cells.values())):
        # A list typed on one line.
        rows = [_Row(rows[0].line, {0: cell}) for cell in rows[0].cells.values()]
    header = _header(rows)
    body = rows[rows.index(header) + 1 :] if header else _without_titles(rows)
    columns = _headed_columns(header) if header else _likely_columns(body)
    order_unknown = not header and len(columns) == 2
    if swap and order_unknown:
        columns.reverse()
    body = [row for row in body if not (header and row.cells == header.cells)]
    if len(body) > MOST_MEMBERS:
        raise Refusal("roster_too_long", f"A club has at most {MOST_MEMBERS} members.")
    titles = [] if header else rows[: len(rows) - len(body)]
    lines = [RosterLine(row.line, row.text(), False, "not_a_name") for row in titles]
    lines += _lines(body, columns, on_roster)
    if all(line.note == "not_a_name" for line in lines):
        raise Refusal("roster_empty", "The list has no names. Write one child on each line.")
    return Roster(lines, order_unknown)


def _text(file: bytes) -> str:
    # Both libraries are slow to import, and most servers never read a roster.
    from charset_normalizer import from_bytes

    if file.startswith(_DOCUMENTS):
        reason = "That is a workbook or a document. Save it as CSV, or paste the names."
        raise Refusal("roster_not_csv", reason)
    # No threshold: a sheet's empty cells look like noise.
    decoded = from_bytes(file, cp_isolation=_ENCODINGS, threshold=1).best()
    if decoded is None or "\0" in str(decoded):
        reason = "The file is not text in a known encoding. Save it as CSV UTF-8."
        raise Refusal("roster_not_text", reason)
    return unicodedata.normalize("NFC", str(decoded))


def _rows(text: str) -> list[_Row]:
    from clevercsv import Detector

    if not text.strip():
        return []
    dialect = Detector().detect(text[:_SAMPLE], delimiters=_DELIMITERS)
    if dialect is None:
        reason = "It is unclear what separates the columns. Use commas, semicolons or tabs."
        raise Refusal("roster_unclear_delimiter", reason)
    # A single column has no delimiter. An apostrophe is part of a name, and never a quote.
    reader = csv.reader(
        io.StringIO(text, newline=None),
        delimiter=dialect.delimiter or "\t",
        skipinitialspace=True,
        strict=True,
    )
    rows, line = [], 1
    try:
        for record in reader:
            cells = (
                _BULLET.sub("", " ".join(cell.replace("\ufeff", "").split())) for cell in record
            )
            rows.append(_Row(line, {column: cell for column, cell in enumerate(cells) if cell}))
            line = reader.line_num + 1
    except csv.Error:
        reason = f"Line {line} has a quotation mark out of place. Remove it."
        raise Refusal("roster_bad_quotes", reason) from None
    return [row for row in rows if row.cells]


def _is_name(cell: str) -> bool:
    """Not a number, a date, an address, or the M or F of a register."""
    is_initial = cell.isascii() and sum(map(str.isalpha, cell)) < 2
    return cell[0].isalpha() and not is_initial and not re.search(r"[\d@:=/]", cell)


def _usual_width(rows: Sequence[_Row]) -> int:
    """The most common number of cells. A tie goes to the later rows, since titles come first."""
    widths = Counter(len(row.cells) for row in reversed(rows))
    return widths.most_common(1)[0][0] if rows else 0


def _header(rows: Sequence[_Row]) -> _Row | None:
    def headings(row: _Row) -> int:
        return sum(part_headed(cell) is not None for cell in row.cells.values())

    # A lone "Pupils" above two columns is a title.
    least = min(2, _usual_width(rows))
    best = max((row for row in rows if len(row.cells) >= least), key=headings, default=None)
    return best if best and headings(best) else None


def _headed_columns(header: _Row) -> list[int]:
    found: dict[Part, list[int]] = {"first": [], "last": [], "whole": []}
    for column, cell in header.cells.items():
        if part := part_headed(cell):
            found[part].append(column)
    first, last, whole = found.values()
    chosen = (first, last) if (first and last) or not whole else (whole,)
    for columns in chosen:
        if len(columns) > 1:
            both = " and ".join(f"“{header.cells[column]}”" for column in columns[:2])
            reason = f"Line {header.line} heads two columns of names, {both}. Remove one."
            raise Refusal("roster_two_headings", reason)
    return [column for columns in chosen for column in columns]


def _without_titles(rows: Sequence[_Row]) -> Sequence[_Row]:
    width = _usual_width(rows)
    named = [row for row in rows if any(map(_is_name, row.cells.values()))]
    # In a list such as "Pupil 1, Pupil 2", a number does not make a title.
    numbered = 2 * len(named) < len(rows)
    # Nor does a lone cell, if other children have no surname either.
    all_full = all(len(row.cells) > 1 for row in dropwhile(lambda it: len(it.cells) == 1, rows))

    def looks_like_title(row: _Row) -> bool:
        if len(row.cells) == 1 < width and all_full:
            return True
        return not numbered and (is_title(row.text()) or not any(map(_is_name, row.cells.values())))

    return list(dropwhile(looks_like_title, rows))


def _likely_columns(body: Sequence[_Row]) -> list[int]:
    names = Counter(at for row in body for at, cell in row.cells.items() if _is_name(cell))
    filled = Counter(at for row in body for at in row.cells)
    columns = sorted(at for at in filled if 2 * names[at] > filled[at])
    if len(columns) > 2:
        reason = (
            f"Line {body[0].line} starts {len(columns)} columns that could be names. "
            "Add a header with Name and Surname above the right ones."
        )
        raise Refusal("roster_unclear_columns", reason)
    lettered = (at for row in body[:1] for at, cell in row.cells.items() if cell[0].isalpha())
    return columns or list(lettered)[:1]


def _lines(
    body: Sequence[_Row], columns: Sequence[int], on_roster: Collection[str]
) -> Iterator[RosterLine]:
    enrolled, seen = {name.casefold() for name in on_roster}, set[str]()
    for row in body:
        whole = row.text(columns)
        name = _shortened(whole)
        if not any(map(str.isalpha, whole)) or re.search("[@:=]", whole) or is_title(whole):
            yield RosterLine(row.line, row.text(), False, "not_a_name")
        elif not _is_readable(name):
            yield RosterLine(row.line, name, False, "unreadable")
        elif name.casefold() in enrolled:
            yield RosterLine(row.line, name, False, "on_roster")
        else:
            numbered = (f"{name[: LONGEST_NAME - 4].strip()} {number}" for number in count(2))
            taken = seen | enrolled
            free = next(it for it in chain([name], numbered) if it.casefold() not in taken)
            seen.add(free.casefold())
            doubts: dict[Note, bool] = {
                "repeated": free != name,
                "shortened": name != whole,
                "maybe_title": row is body[0] and _first_stands_apart(body),
            }
            note = next((doubt for doubt, applies in doubts.items() if applies), None)
            yield RosterLine(row.line, free, True, note)


def _first_stands_apart(body: Sequence[_Row]) -> bool:
    """In a single column, nothing else tells a title from a name."""
    gaps = [following.line > row.line + 1 for row, following in pairwise(body)]
    return len(body[0].cells) == 1 and len(gaps) > 1 and gaps[0] and not any(gaps[1:])


def _shortened(name: str) -> str:
    """The last words become initials until it fits."""
    words = name.split()
    for index in range(len(words) - 1, 0, -1):
        if len(" ".join(words)) > LONGEST_NAME and len(words[index]) > 2:
            words[index] = f"{words[index][0]}."
    return " ".join(words)[:LONGEST_NAME].strip()


def _is_readable(name: str) -> bool:
    """An accent that was saved in a rare encoding comes out as a symbol."""
    try:
        clean_name(name)
    except Refusal:
        return False
    return all(unicodedata.category(it)[0] in "LMN" or it in _PUNCTUATION_IN_NAMES for it in name)
