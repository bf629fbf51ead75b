"""The reader's days, downloads, the search for players, and the pages of statistics."""

import csv
import re
from datetime import datetime
from html import unescape
from io import StringIO
from zoneinfo import ZoneInfo

import pytest

from app.store.records.recording import void
from tests.support.pages import ITALIAN, read, words
from tests.support.records import Books
from tests.support.server import problem, serving

IN_ROME = ITALIAN | {"Cookie": "tavolata_zone=Europe/Rome"}
CHRISTMAS = "since=2025-12-25&until=2025-12-25"


@pytest.fixture(scope="module")
def books(site):
    """Ada wins at 00:02 on Christmas Day in Rome. In January, whoever starts Tana wins."""
    books = Books(site)
    books.midnight = books.finish("ada", "bob", at="2025-12-24 23:02")
    for _ in range(12):
        books.finish("cy", "di", game="tana", seconds=600)
    books.finish("cy", "di", ranks=[2, 1], game="tana", seconds=600)
    return books


def downloads(site, path, **headers):
    links = re.findall(r'href="([^"]+)" download', read(site, path, **headers))
    texts = (site.http.get(unescape(link)).content.decode("utf-8-sig") for link in links)
    return [list(csv.DictReader(StringIO(text), delimiter=";")) for text in texts]


def test_a_day_is_the_readers_day(site, books):
    assert books.midnight not in read(site, f"/matches?{CHRISTMAS}")
    assert "25 dic 2025, 00:02" in read(site, f"/matches?{CHRISTMAS}", **IN_ROME)
    assert books.midnight in read(site, f"/matches?{CHRISTMAS}&tz=Europe/Rome")
    assert "/players/ada" not in read(site, f"/leaderboards?game=leader&{CHRISTMAS}")
    assert "/players/ada" in read(site, f"/leaderboards?game=leader&{CHRISTMAS}", **IN_ROME)
    assert 'type="text" name="since" value="25/12/2025"' in read(site, "/matches?since=25/12/2025")
    assert "25 dic 2025</span>" in read(site, "/players/ada", **IN_ROME)
    assert books.ids(since="25/12/2025", until="25/12/2025", tz="Europe/Rome") == [books.midnight]


def test_the_week_starts_on_the_readers_monday(site, books, monkeypatch):
    class Clock:
        now = datetime(2026, 6, 1, 0, 30, tzinfo=ZoneInfo("Europe/Rome")).astimezone

    monkeypatch.setattr("app.web.pages.standings.datetime", Clock)
    assert "since=2026-05-25" in read(site, "/leaderboards")
    assert "since=2026-05" not in read(site, "/leaderboards", **IN_ROME)


@pytest.mark.parametrize(
    ("query", "code", "said"),
    [
        ("since=2026-12-01+01:00", "bad_date", "%2B"),
        ("until=05/12/2026", "bad_date", "month first"),
        ("since=2026-10-25T02:30&tz=Europe/Rome", "bad_date", "clocks change"),
        ("tz=Rome", "bad_zone", "Europe/Rome"),
    ],
)
def test_a_doubtful_date_is_refused_with_the_reason(site, query, code, said):
    refused = site.http.get(f"/api/v1/matches?{query}")
    assert (problem(refused), said in refused.json()["detail"]) == ((422, code), True)
    assert said in read(site, f"/matches?{query}", 422)


def test_an_encoded_space_is_still_a_space(books):
    assert books.ids(until="2025-12-25 01:00") == [books.midnight]


def test_each_page_downloads_what_it_shows_for_the_readers_spreadsheet(site, books):
    (seats,) = downloads(site, f"/matches?game=&bots=&{CHRISTMAS}", **IN_ROME)
    assert [(row["name"], row["finished_local"]) for row in seats] == [
        ("ada", "2025-12-25 00:02:00"),
        ("bob", "2025-12-25 00:02:00"),
    ]
    (board,) = downloads(site, f"/leaderboards?game=leader&by=wins&{CHRISTMAS}", **IN_ROME)
    assert [(row["rank"], row["name"], row["wins"]) for row in board] == [("1", "ada", "1")]
    matches, (results,) = downloads(site, "/players/bob", **IN_ROME)
    assert (matches, results["last_played_local"]) == (seats, "2025-12-25 00:02:00")


@pytest.mark.parametrize(
    ("language", "delimiter"),
    [("en-GB", "comma"), ("de-DE,en", "semicolon"), ("it", "semicolon"), ("zz", "comma")],
)
def test_the_delimiter_follows_the_readers_decimals(site, books, language, delimiter):
    assert f"delimiter={delimiter}" in read(site, "/matches", **{"Accept-Language": language})


def test_the_forms_own_query_suits_the_api(books):
    blank = dict.fromkeys(("game", "bots", "player", "winner", "since", "until", "by", "tz"), "")
    for route in ("/matches/export", "/games/tana/leaderboard", "/games/tana/statistics"):
        assert books.get(route, **blank).text == books.get(route).text


def test_anyone_can_be_found_by_name_and_filtered_by(site, books):
    assert 'href="?game=tana&amp;winner=di"' in read(site, "/matches?game=tana&name=DI")
    for typed in ("nobody", "%25", "%00"):
        assert "We found nobody" in read(site, f"/matches?name={typed}")


def test_a_games_page_draws_its_length_and_the_first_players_edge(site, books):
    page = words(read(site, "/games/tana"))
    assert "2 players 10 min" in page
    assert "whoever starts wins more often. Wins in 13 matches: Starts 92% Turn 2 8%" in page
    assert "too early to tell" in read(site, "/games/leader")
    assert 'id="statistics"' not in read(site, "/games/idola")


def test_two_players_have_a_head_to_head_page(site, books):
    assert 'href="/players/cy/versus/di"' in read(site, "/players/cy")
    page = words(read(site, "/players/cy/versus/di"))
    assert "cy 12 – 1 di" in page
    assert "cy ahead 12 times di ahead once" in page
    assert "not finished a match together" in read(site, "/players/cy/versus/ada")
    read(site, "/players/cy/versus/nobody", 404)


def test_a_voided_match_has_no_crown_and_no_column_counts_it(tmp_path):
    with serving(tmp_path) as site:
        books = Books(site)
        books.do(void, books.finish("ada", "bob"))
        books.finish("ada", "bob", ending="abandoned", ranks=[1, 1], winners=[])
        assert 'class="won"' not in read(site, "/matches")
        (seats,) = downloads(site, "/matches", **ITALIAN)
        assert [(it["rank"], it["won"], it["counted"]) for it in seats] == [
            ("", "false", "false")
        ] * 4


def test_a_removed_game_is_not_offered_for_play(tmp_path):
    with serving(tmp_path) as site:
        result = {"reason": {"key": "over"}, "unit": {"key": "points"}, "sheet": []}
        match = Books(site).finish("ada", "bob", game="gone", result=result)
        for path in (f"/matches/{match}", "/leaderboards?game=gone"):
            assert 'href="/games/gone"' not in read(site, path)
        assert "Play this game" in read(site, "/leaderboards?game=leader")
