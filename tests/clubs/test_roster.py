"""Reading a list of names as spreadsheets save it, and as people paste it."""

import pytest

from app.clubs.roster import read_roster
from app.rules.engine import Refusal

PUPILS = [("Niccolò", "D'Amico"), ("Anna Maria", "De Luca"), ("Zoë", "Cantù")]
NAMES = [" ".join(pupil) for pupil in PUPILS]


def names(text, encoding="utf-8", **arguments):
    lines = read_roster(text.encode(encoding), **arguments).lines
    return [line.name for line in lines if line.add]


def rows(pattern):
    return "".join(pattern.format(*pupil, n=n) + "\r\n" for n, pupil in enumerate(PUPILS, 1))


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("header", ["", "Nome|Cognome\n", "First name|Last name\n\n"])
@pytest.mark.parametrize(
    "title", ["", "Classe 2B\n", "I delfini|\n|\n", "Alunni\n", "Scuola Rodari\nA.S. 2026/27\n\n"]
)
def test_any_delimiter_header_and_title(delimiter, header, title):
    assert names((title + header + rows("{}|{}\n|")).replace("|", delimiter)) == NAMES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_encodings_of_spreadsheets(encoding):
    assert names("Nome;Cognome\n" + rows("{};{}"), encoding) == NAMES


@pytest.mark.parametrize(
    "text",
    [
        rows("{} {}"),
        rows("{n}. {} {}"),
        rows("- {}  {} "),
        rows('"{} {}"'),
        ", ".join(NAMES),
        "```csv\n" + rows("{} {}") + "```",
        "Elenco alunni\n" + rows("{} {}"),
        "I delfini\n" + rows("{};{}"),
        "Nominativo\n" + rows("{} {}") + "Totale: 3",
        "Cognome;Nome\n" + rows("{1};{0}"),
        "sep=;\nNome;Cognome\n" + rows("{};{}"),
        "N.;Cognome alunno;Nome alunno;Nome genitore;Voto\n" + rows("{n};{1};{0};Ugo;7,5"),
        "Pupil's name,Surname,Class\n" + rows("{},{},2B") + "Pupil's name,Surname,Class\n",
        rows(";{n};{};{};F;01/02/2019;a@example.org;;"),
        "Nome e cognome;Città\n" + rows("{} {};Roma"),
    ],
)
def test_only_the_names_are_taken(text):
    assert names(text) == NAMES


def test_two_bare_columns_can_be_swapped():
    assert read_roster(rows("{1};{0}").encode()).order_unknown
    assert names(rows("{1};{0}"), swap=True) == NAMES


@pytest.mark.parametrize(
    "pupils",
    [["Ada"], ["Ada", "Bo"], ["Pupil 1", "Pupil 2"], ["Ada", "Luca 2", "Bo"], ["李", "محمد"]],
)
def test_short_numbered_and_foreign_names_are_names(pupils):
    assert names("\n".join(pupils)) == pupils


def test_a_first_line_that_could_be_a_title_or_a_child_is_kept_and_pointed_out():
    lines = read_roster(b"I delfini\n\nAda\nBo").lines
    assert [(it.add, it.note) for it in lines] == [(True, "maybe_title"), *[(True, None)] * 2]


def test_the_preview_says_what_it_changed_or_left_out():
    text = "Classe 2B\nAda\nLuca\nluca\nMaria Vittoria Degli Innocenti\nNiccol•\n"
    assert [
        (it.line, it.name, it.add, it.note) for it in read_roster(text.encode(), ["ADA"]).lines
    ] == [
        (1, "Classe 2B", False, "not_a_name"),
        (2, "Ada", False, "on_roster"),
        (3, "Luca", True, None),
        (4, "luca 2", True, "repeated"),
        (5, "Maria Vittoria Degli I.", True, "shortened"),
        (6, "Niccol•", False, "unreadable"),
    ]


@pytest.mark.parametrize(
    ("file", "code", "cause"),
    [
        (b"", "empty", "no names"),
        (b"Nome;Cognome\n;\n", "empty", "no names"),
        (b"1;2\n3;4\n", "empty", "no names"),
        (b"PK\x03\x04\x14\x00", "not_csv", "Save it as CSV"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not_text", "encoding"),
        (b'Ada;Rossi\nBo;"Neri\nCy;Blu\n', "bad_quotes", "Line 2"),
        (b"Ada;Rossi;Roma\nBo;Neri;Bari\n", "unclear_columns", "3 columns"),
        (b"Titolo\nNome;Cognome;Nome\nAda;Rossi;Ugo\n", "two_headings", "Line 2"),
        (b"Ada\n" * 501, "too_long", "500"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unclear_file_is_refused_with_its_cause(file, code, cause):
    with pytest.raises(Refusal) as refused:
        read_roster(file)
    assert refused.value.code == f"roster_{code}"
    assert cause in refused.value.message
