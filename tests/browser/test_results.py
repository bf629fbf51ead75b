"""From a result to the history, a player's page and a leaderboard, with awkward names."""

import pytest
from playwright.sync_api import expect

from tests.support.server import play_out

NAMES = ["Niccolò 🐺", "D'Amico", "<b>Ugo</b>", "a/b"]
FITS = "document.documentElement.scrollWidth <= innerWidth"


@pytest.fixture(scope="module")
def club(site):
    """Four guests and their finished table. The first of them has also played against a bot."""
    guests = [site.guest(name) for name in NAMES]
    guests[0].play_bots("amigos")
    code = guests[0].open_table("leader", *guests[1:])
    match = guests[0].start(code)
    play_out(*(guest.connect(code) for guest in guests))
    return guests, code, match


def test_names_show_as_typed_at_the_table_in_its_result_and_in_the_replay(new_player, club):
    _, code, match = club
    visitor = new_player()
    page = visitor.page
    for address in f"/t/{code}", f"/matches/{match}?move=9999":
        visitor.open(address)
        expect(page.locator(".seat .name")).to_have_text(NAMES)
        for name in NAMES:
            expect(page.locator(".result .standings")).to_contain_text(name)


def test_the_history_is_filtered_by_its_form(new_player, club):
    me = club[0][0]
    phone = new_player(me)
    page, records = phone.page, phone.page.locator(".record")
    phone.open(f"/matches?player={me.id}")
    expect(records).to_have_count(2)
    page.locator(".sieve summary").tap()
    assert page.evaluate(FITS)
    assert not phone.faults()
    page.locator('[name="bots"]').select_option("false")
    page.get_by_role("button", name="Show", exact=True).tap()
    expect(records.locator("h2")).to_have_text(["Leader"])
    assert sorted(records.locator("bdi").all_inner_texts()) == sorted(NAMES)
    records.tap()
    expect(page.get_by_role("slider")).to_be_visible()


def test_a_leaderboard_leads_to_a_player_with_a_chart_and_rivals(new_player, club):
    guests, _, _ = club
    phone = new_player(guests[0])
    page = phone.page
    phone.open("/games/leader")
    page.get_by_role("link", name="Leaderboard", exact=True).tap()
    expect(page.locator('tr[aria-current="true"] bdi')).to_have_text(NAMES[0])
    assert page.evaluate(FITS)
    assert not phone.faults()
    page.locator(f'.leaders a[href$="/{guests[2].id}"]').tap()
    expect(page.get_by_role("heading", level=1)).to_contain_text(NAMES[2])
    expect(page.locator(".chart")).to_be_visible()
    for rival in guests[0], guests[1], guests[3]:
        expect(page.locator(f'.person[href$="/{rival.id}"] bdi')).to_have_text(rival.name)
    assert page.evaluate(FITS)
    assert not phone.faults()
