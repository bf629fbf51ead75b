"""The history, a player's page and the leaderboards."""

import re
from datetime import date
from types import SimpleNamespace

import pytest

from app.web.pages.chart import chart_of
from app.web.pages.standings import period_starts
from tests.support.pages import ITALIAN, read, words


def resign_to(winner, loser, game="leader"):
    code = winner.open_table(game, loser)
    match, client = winner.start(code), loser.connect(code)
    # A match counts only for someone who has opened it.
    rival = winner.connect(code)
    client.send(type="resign", match=match)
    client.until(lambda view: view["result"])
    client.close()
    rival.close()
    return match


@pytest.fixture(scope="module")
def club(site):
    """Ada beats her namesake twice at Leader and loses once at Tana. Cy meets only a bot."""
    ada, twin, cy = site.guest("Ada"), site.guest("ada"), site.guest("Cy")
    won = [resign_to(ada, twin), resign_to(ada, twin)]
    lost, bot = resign_to(twin, ada, "tana"), cy.play_bots()
    return SimpleNamespace(ada=ada, twin=twin, cy=cy, won=won[::-1], lost=lost, bot=bot)


def listed(site, query):
    return re.findall(r'href="/matches/(\w+)"', read(site, f"/matches?{query}"))


def rows(site, query):
    body = read(site, f"/leaderboards?{query}").partition("<tbody>")[2].partition("</tbody>")[0]
    return [words(row).split() for row in body.split("</tr>")[:-1]]


def test_each_filter_narrows_the_history(site, club):
    assert listed(site, "game=&player=&bots=&since=&until=") == [club.bot, club.lost, *club.won]
    assert listed(site, "game=tana") == [club.lost]
    assert listed(site, "bots=true") == listed(site, f"player={club.cy.id}") == [club.bot]
    assert listed(site, f"player={club.twin.id}&winner={club.ada.id}") == club.won
    assert listed(site, f"player={club.cy.id}&opponent={club.ada.id}") == []
    assert listed(site, "until=2001-01-01") == listed(site, "since=2999-01-01") == []


def test_the_form_keeps_what_was_chosen(site, club):
    page = read(site, f"/matches?game=tana&bots=false&player={club.ada.id}&since=2020-02-03")
    assert re.findall(r'value="(\w+)" selected', page) == ["tana", "false", club.ada.id]
    assert 'name="since" value="2020-02-03"' in page


@pytest.mark.parametrize("path", ["/matches", "/leaderboards"])
def test_a_wrong_date_is_explained_and_a_wrong_game_is_not_found(site, path):
    assert "non è una data" in read(site, f"{path}?since=%22%3E%3Cb%3E", 422, **ITALIAN)
    read(site, f"{path}?game=chess", 404)


def test_a_player_has_results_by_game_rivals_and_a_chart(site, club):
    page = read(site, f"/players/{club.ada.id}")
    assert "3 matches · 2 wins" in words(page)
    assert "Leader Matches 2 Wins 2 Streak 2 Best streak 2 Rating" in words(page)
    assert f"ada #{club.twin.id[:3]} See the matches Beat them 2 times Beaten once" in words(page)
    first, last = re.search(r"went from (\d+) to (\d+) over 2 matches", page).groups()
    assert int(first) < int(last)
    assert "after one match" in read(site, f"/players/{club.ada.id}?game=tana")
    assert "<polyline" not in read(site, f"/players/{club.cy.id}")
    assert "No finished match yet" in read(site, f"/players/{site.guest().id}")


def test_a_leaderboard_ranks_by_rating_in_a_period_and_tags_namesakes(site, club):
    first, second = rows(site, "game=leader")
    assert first[:5] == ["1", "Ada", f"#{club.ada.id[:3]}", "2", "2"]
    assert second[:5] == ["2", "ada", f"#{club.twin.id[:3]}", "2", "0"]
    assert rows(site, "game=leader&by=wins")[0] == ["1", "Ada", "2", "2", "2"]
    assert rows(site, "game=leader&until=2001-01-01") == []


def test_the_leaderboard_opens_on_the_game_that_i_played_last(site, club):
    assert "Leaderboard · Tana" in read(site, "/leaderboards", **club.ada.headers)


def test_a_game_that_nobody_is_rated_in_shows_wins_and_streaks(site):
    page = read(site, "/leaderboards?game=mostro-solitario&by=rating")
    assert "A streak is the matches won in a row" in page
    assert "by=wins" not in page


def test_weeks_start_on_monday():
    starts = period_starts(date(2027, 1, 3))
    assert starts == {"all": "", "year": "2027-01-01", "month": "2027-01-01", "week": "2026-12-28"}


def test_a_chart_has_a_round_scale_that_holds_every_value():
    chart = chart_of([1005, 1030, 995])
    assert [value for value, _ in chart.scale] == [990, 1000, 1010, 1020, 1030, 1040]
    assert chart.points == [(0, 70), (50, 20), (100, 90)]
    assert chart_of([1000]).points == [(0, 50), (100, 50)]
