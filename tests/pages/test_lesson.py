"""The lesson's page, as the server sends it."""

import pytest

from app.rules.lessons.player import lesson_of
from app.rules.registry import game_named
from app.rules.skattomostro.deck import FAMILIES
from app.tables.model.avatars import colour_of
from tests.support.pages import config_in, read


def test_a_lesson_needs_no_name_and_comes_in_the_readers_language_only(site):
    page = site.http.get("/games/leader/lesson", headers={"Accept-Language": "it"})
    sentence = lesson_of(game_named("leader")).moments[1].text

    assert page.status_code == 200
    assert "set-cookie" not in page.headers
    assert sentence["it"] in page.text
    assert sentence["en"] not in page.text


@pytest.mark.parametrize("topic", ["nothing", "../en"])
def test_a_lesson_that_does_not_exist_is_a_friendly_404(site, topic):
    page = site.http.get("/games/leader/lesson", params={"topic": topic})
    assert page.status_code == 404
    assert "There is no such lesson" in page.text


def test_an_unknown_game_has_no_lesson(site):
    assert site.http.get("/games/chess/lesson").status_code == 404


def test_the_lobby_can_offer_each_of_raiders_follow_ups_by_its_option(site):
    code = site.guest().open_table("raiders", empty=1)
    config = config_in(read(site, f"/t/{code}"))
    game = config["game"]
    follow_ups = set(game["lessons"]) - {""}
    assert follow_ups
    assert follow_ups <= {option[key] for option in game["options"] for key in ("name", "lot")}


def test_no_portrait_wears_a_colour_that_the_game_keeps_for_its_teams(site):
    seats = config_in(read(site, "/games/skatto-in-campo/lesson"))["lesson"]["table"]["seats"]
    worn = {FAMILIES[colour_of(seat["avatar"])] for seat in seats}
    assert len(worn - {"black", "pink"}) == 2
