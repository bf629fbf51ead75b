import csv
import json
import multiprocessing
from io import BytesIO, StringIO

import httpx
import pandas
import pytest
from sqlalchemy.exc import OperationalError

from app.store.database import schema
from app.store.database.schema import players
from app.store.records import matches
from app.web.api import exporter
from tests.support.server import ok, problem, wait_until


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr(exporter, "FIRST_CHUNK", 2)
    monkeypatch.setattr(exporter, "LATER_CHUNKS", 2)


def lines(response):
    return [json.loads(line) for line in response.text.splitlines()]


def rows(response, delimiter=","):
    return list(csv.DictReader(StringIO(response.content.decode("utf-8-sig")), delimiter=delimiter))


def test_an_export_holds_every_match_and_a_sync_goes_on_from_it(books):
    played = [books.finish("ada", None) for _ in range(5)][::-1]
    export = books.get("/matches/export")
    assert lines(export) == books.read("/matches")["items"]
    sheet = rows(books.get("/matches/export", format="csv"))
    assert [(row["match"], row["seat"]) for row in sheet] == [(m, s) for m in played for s in "01"]
    assert [(row["bot"], row["won"]) for row in sheet[:2]] == [("", "true"), ("easy", "false")]
    assert books.get("/matches/export", game="tana").text == ""
    later = [books.finish("bob", "cy") for _ in range(3)]
    rest = books.get("/matches/export", after=export.headers["Tavolata-After"])
    assert [match["id"] for match in lines(rest)] == later


def test_a_spreadsheet_gets_accents_and_no_formula(books):
    names = {"ada": "=Niccolò,1", "bob": "a;@b, -c", "cy": 'Anna-"Zoë"', "di": "+39"}
    for id, name in names.items():
        books.do(
            lambda c, *args: c.execute(*args), players.update().filter_by(id=id), {"name": name}
        )
    books.finish(*names)
    for delimiter, character in (("comma", ","), ("semicolon", ";")):
        response = books.get("/matches/export", format="csv", delimiter=delimiter)
        assert response.content.startswith(b"\xef\xbb\xbfmatch" + character.encode())
        cells = [row["name"] for row in rows(response, character)]
        assert cells == ["'=Niccolò,1", "a;'@b,' -c", 'Anna-"Zoë"', "'+39"]


def test_moves_in_bulk_are_one_event_a_row_with_every_face(server):
    ada = server.guest()
    played = [ada.play_bots("leader") for _ in range(2)]
    ada.start(ada.open_table("leader", bots=1))
    events = lines(ada.get("/matches/moves/export"))
    assert [(row["match"], row["seq"], row["type"], row["face"]) for row in events] == [
        (id, move["seq"], event["type"], event.get("card", {}).get("face"))
        for id in reversed(played)
        for move in ok(ada.get(f"/matches/{id}/moves"))["items"]
        for event in move["events"]
    ]
    dealt = [row for row in events if row["type"] == "moved" and row["target"] == "hand1"]
    assert dealt
    assert all(row["face"] and row["seen_by"] == [1] for row in dealt)
    sheet = rows(ada.get("/matches/moves/export", format="csv"))
    assert list(sheet[0]) == list(events[0])
    assert [json.loads(row["detail"]) for row in sheet] == [row["detail"] for row in events]


def test_an_export_that_fails_cannot_pass_for_whole(server, books, monkeypatch):
    oldest, *_ = (books.finish("ada", "bob") for _ in range(3))
    damage = schema.matches.update().filter_by(id=oldest).values(started_at=2**62)
    books.do(lambda connection: connection.execute(damage))

    def fail(*_):
        raise OperationalError("", None, OSError("the disk is gone"))

    def receive(format, into):
        with server.http.stream("GET", f"/api/v1/matches/export?format={format}") as response:
            for chunk in response.iter_raw():
                into.write(chunk)

    readers = {"csv": pandas.read_csv, "ndjson": lambda file: pandas.read_json(file, lines=True)}
    for format, reader in readers.items():
        file = BytesIO()
        with pytest.raises(httpx.RemoteProtocolError):
            receive(format, file)
        assert b"ada" in file.getvalue()
        with pytest.raises(ValueError, match=r"(?i)string|unmatched"):
            reader(BytesIO(file.getvalue()))
    monkeypatch.setattr(matches, "newest", fail)
    assert problem(books.get("/matches/export", format="csv")) == (503, "unavailable")


def test_only_a_long_export_has_a_process_which_is_replaced_and_later_ends(books, monkeypatch):
    others = set(multiprocessing.active_children())

    def exporting():
        return set(multiprocessing.active_children()) - others

    for _ in range(3):
        assert not exporting()
        books.finish("ada", "bob")
        exported = lines(books.get("/matches/export"))
    (process,) = exporting()
    process.kill()
    monkeypatch.setattr(exporter, "IDLE_SECONDS", 0)
    assert lines(books.get("/matches/export")) == exported
    wait_until(lambda: not exporting(), "the process to end")
