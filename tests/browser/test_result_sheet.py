"""The longest result of all, on a desktop and on a phone."""

import pytest
from playwright.sync_api import expect

from app.rules.raiders.rules import Raiders
from tests.browser.player import DESKTOP
from tests.support.server import play_out


@pytest.fixture(scope="module")
def finished(site):
    """A guest and the code of their table, where five have played Raiders with every option."""
    ada = site.guest("Ada")
    code = ada.open_table("raiders", bots=4, **{each.name: True for each in Raiders.info.options})
    ada.start(code)
    play_out(ada.connect(code))
    return ada, code


def test_a_desktop_shows_all_of_it_at_once(finished, new_player):
    guest, code = finished
    ada = new_player(guest, screen=DESKTOP)
    ada.open(f"/t/{code}")
    for part in (".standings", ".score-sheet", ".result footer"):
        expect(ada.page.locator(part)).to_be_in_viewport(ratio=1)
    expect(ada.page.locator('[data-action="more"]')).to_be_hidden()


def test_a_phone_says_that_there_is_more_until_the_last_line(finished, new_player):
    guest, code = finished
    ada = new_player(guest)
    ada.open(f"/t/{code}")
    more, last = ada.page.locator('[data-action="more"]'), ada.page.locator(".result tr").last
    expect(more).to_be_in_viewport()
    expect(last).not_to_be_in_viewport()
    assert not ada.faults()
    more.tap()
    expect(ada.page.locator(".reason")).not_to_be_in_viewport()
    ada.page.locator(".sheet-body").evaluate("body => body.scrollTo(0, body.scrollHeight)")
    expect(more).to_be_hidden()
    for part in (last, ada.page.locator(".result thead .avatar").first, ada.page.locator("footer")):
        expect(part).to_be_in_viewport(ratio=0.9)
