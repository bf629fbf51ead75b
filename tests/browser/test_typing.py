import re

import pytest
from playwright.sync_api import expect

from tests.support.server import server_process

MARKUP = "<b>x</b>"


@pytest.fixture
def site(tmp_path):
    """A server that deals at random, since the shared one always opens with the same card."""
    with server_process(tmp_path) as server:
        yield server


@pytest.fixture
def zoom_table(site):
    """The code of a quiz that opens with a Zoom, and its players from the asker on."""
    guests = [site.guest(name) for name in ("Ada", "Bea", "Ciro", "Dino")]
    for _ in range(200):
        code = guests[0].open_table("ma-chi-ti-conosce", *guests[1:])
        guests[0].start(code)
        client = guests[0].connect(code)
        client.close()
        [card] = client.view["zones"]["turned"]["cards"].values()
        [asker] = client.view["waiting"]["seats"]
        if card["face"] == "skatto-zoom":
            return code, guests[asker:] + guests[:asker]
    raise AssertionError("no quiz opened with a Zoom")


def write(player, *lines):
    form = player.page.locator("form.write")
    if not form.count():
        player.page.get_by_role("button", name="Write my own").tap()
    for number, line in enumerate(lines):
        form.locator("input").nth(number).fill(line)
    form.get_by_role("button", name="Send").tap()


def test_typed_questions_and_answers_are_shown_as_plain_text(zoom_table, new_player):
    code, guests = zoom_table
    asker, answerer, guesser = (new_player(guests[job]) for job in (0, 1, 3))
    for player in asker, answerer, guesser:
        player.open(f"/t/{code}")

    write(asker, f"{MARKUP}?")
    asker.page.get_by_role("button", name=re.compile("(orange|blue) 2")).tap()
    write(answerer, MARKUP, "{n}", "{N}")
    expect(answerer.page.locator(".write .problem")).to_have_text("They must all be different")
    answerer.press("close")
    answerer.page.get_by_role("button", name="Write my own").tap()
    expect(answerer.page.get_by_label("The true answer")).to_have_value(MARKUP)
    write(answerer, MARKUP, "{n}", "&amp;")

    page = guesser.page
    expect(page.locator('[data-id="question"] .words')).to_have_text(f"{MARKUP}?")
    expect(page.locator(".answer .words")).to_have_text(["{n}", MARKUP, "&amp;"])
    expect(page.locator(".log")).to_contain_text(f"{MARKUP}?")
    expect(page.locator("b", has_text=re.compile("^x$"))).to_have_count(0)
