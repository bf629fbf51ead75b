"""Nobody touches a TV."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import DESKTOP
from tests.support.server import play_out

# The sheet is gone in a few seconds, which a busy machine may miss.
NOTE_REPORTS = """new MutationObserver(() => {
  window.reported ||= Boolean(document.querySelector(".report"));
}).observe(document, { childList: true, subtree: true })"""


@pytest.mark.parametrize(("game", "options"), [("match-day", {}), ("leader", {"series": True})])
def test_it_follows_several_rounds_and_a_rematch(site, new_player, game, options):
    ada = site.guest("Ada")
    code = ada.open_table(game, bots=1, **options)
    ada.start(code)
    tv, client = new_player(screen=DESKTOP), ada.connect(code)
    sheet = tv.page.locator(".sheet")
    tv.page.add_init_script(NOTE_REPORTS)
    tv.open(f"/t/{code}?screen")
    expect(tv.page.locator(".rival")).to_have_count(2)

    while not any(
        e["type"] == "report" for frame in client.frames for e in frame.get("events", ())
    ):
        play_out(client, moves=1)
    tv.page.wait_for_function("() => window.reported")
    play_out(client, moves=1)
    expect(sheet).to_have_count(0)
    assert not client.view["result"]

    play_out(client)
    expect(tv.page.locator(".result")).to_be_visible()
    client.send(type="again")
    expect(sheet).to_have_count(0)
