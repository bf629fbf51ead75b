import pytest
from playwright.sync_api import expect

from app.rules.registry import games
from tests.browser.player import DESKTOP, PHONE
from tests.support.server import ok

#: What sticks out of the screen or is cut off by its box, outside the rows that scroll.
MISFITS = """() => [...document.querySelectorAll("body *")].filter((each) => {
  const box = each.getBoundingClientRect();
  if (!box.width || each.closest("svg, .visually-hidden, option, details:not([open]) > div"))
    return false;
  for (let outer = each.parentElement; outer; outer = outer.parentElement)
    if (getComputedStyle(outer).overflowX === "auto") return false;
  const { overflowX, textOverflow } = getComputedStyle(each);
  const spills = each.matches("h1, h2, p, a, button, dl, label") && !each.querySelector(".avatar")
    && overflowX !== "auto" && textOverflow !== "ellipsis"
    && each.scrollWidth > each.clientWidth + 2;
  return spills || box.left < -1 || box.right > innerWidth + 1;
}).map((each) => each.outerHTML.slice(0, 90))"""
#: iOS zooms in on these.
SMALL_FIELDS = """() => [...document.querySelectorAll("input, select, textarea")]
  .filter((each) => parseFloat(getComputedStyle(each).fontSize) < 16)
  .map((each) => each.outerHTML.slice(0, 90))"""


def showing(player):
    return player.page.locator("article:visible")


def test_filters_combine_on_a_phone(new_player):
    visitor = new_player()
    visitor.open("/")
    visitor.page.get_by_role("combobox", name="Players").select_option(label="6+")
    visitor.page.get_by_role("combobox", name="Age").select_option(label="6 years")
    fitting = [g for g in games().values() if max(g.info.players) >= 6 and g.info.age <= 6]
    expect(showing(visitor)).to_have_count(len(fitting))


def test_length_and_kind_filter_too_and_an_empty_catalogue_says_so(new_player):
    visitor = new_player()
    visitor.open("/")
    menus = {name: visitor.page.get_by_role("combobox", name=name) for name in ("Length", "Kind")}
    for menu in menus.values():
        [chosen] = menu.select_option(index=1)
        assert 0 < len(chosen.split()) < len(games())
        expect(showing(visitor)).to_have_count(len(chosen.split()))
        menu.select_option(index=0)
    menus["Kind"].select_option(index=menus["Kind"].locator("option").count() - 1)
    visitor.page.get_by_role("combobox", name="Players").select_option(label="6+")
    expect(visitor.page.locator("#no-games")).to_be_visible()


def test_a_game_starts_against_bots_with_one_tap_on_the_catalogue(site, new_player):
    guest = site.guest()
    ada = new_player(guest)
    ada.open("/")
    expect(ada.page.locator("form.start")).to_have_count(len(games()))
    ada.page.locator('form[data-game="leader"] button').tap()
    expect(ada.page.locator(".rival[data-bot]")).to_have_count(3)
    table = ok(guest.get(f"/tables/{ada.page.url.rpartition('/')[2]}"))
    assert [seat["bot"] for seat in table["seats"]] == [None, "easy", "easy", "easy"]


def test_a_second_press_switches_a_filter_off(new_player):
    visitor = new_player(screen=DESKTOP)
    visitor.open("/")
    five = visitor.page.get_by_role("button", name="5", exact=True)
    five.click()
    expect(showing(visitor)).to_have_count(sum(5 in g.info.players for g in games().values()))
    five.click()
    expect(showing(visitor)).to_have_count(len(games()))


def test_bots_take_one_tap_and_a_name_is_asked_once(new_player):
    visitor = new_player()
    visitor.open("/games/leader")
    visitor.page.get_by_label("Your name").fill("Niccolò 🐺")
    visitor.press("play-bots")
    expect(visitor.page.locator("#match")).to_be_visible()
    visitor.open("/games/leader")
    visitor.press("play-friends")
    expect(visitor.page.locator(".lobby-seat bdi")).to_have_text(["Niccolò 🐺"])


def test_the_chosen_language_lasts(new_player):
    visitor = new_player()
    visitor.open("/")
    visitor.page.get_by_role("button", name="Italiano").tap()
    visitor.page.get_by_role("link", name="Partite").tap()
    expect(visitor.page.get_by_role("heading", level=1)).to_have_text("Partite")


@pytest.mark.parametrize("old", [True, False])
def test_only_an_old_browser_is_told_so(new_player, old):
    visitor = new_player()
    if old:
        visitor.context.add_init_script("CSS.supports = (name) => name !== 'aspect-ratio'")
    visitor.open("/")
    expect(visitor.page.get_by_text("This browser is too old")).to_be_visible(visible=old)


def test_a_learned_game_is_marked_and_suggested(new_player):
    visitor = new_player()
    visitor.open("/")
    expect(visitor.page.locator(".suggestions a")).to_have_count(1)
    visitor.page.evaluate("localStorage['tavolata.learned.leader'] = 'main'")
    visitor.open("/")
    expect(visitor.page.locator("[data-learned]")).to_have_attribute("data-lesson", "leader")
    expect(visitor.page.locator(".suggestions a").first).to_have_attribute("href", "/games/leader")


@pytest.mark.parametrize(
    ("width", "font"), [(320, 16), (360, 32), (180, 16)], ids=["small", "doubled font", "zoomed"]
)
def test_every_page_fits_a_phone_and_no_field_makes_it_zoom(site, new_player, width, font):
    ada, bob = site.guest("Massimiliano Buonaventur"), site.guest("Bob")
    ada.play_bots()
    code = ada.open_table("idola", bob, empty=2)
    # So that the home page has a listed table, and a count of who is playing.
    listed = bob.open_table("leader", empty=1)
    bob.request("PATCH", f"/tables/{listed}", json={"house": {"listed": True}}).raise_for_status()
    waiting = bob.connect(listed)
    theirs = ["/", "/me", "/matches", f"/players/{ada.id}", "/leaderboards?game=leader"]
    theirs += ["/games/raiders", f"/t/{code}", f"/t/{ada.open_table('raiders', empty=1)}"]
    theirs += ["/games/leader", "/matches?name=massi", f"/players/{ada.id}/versus/{bob.id}"]
    anyones = ["/games/accalappiamostri", "/me/recover", f"/t/{code}"]
    found = {}
    for guest, pages in ((ada, theirs), (None, anyones)):
        player = new_player(guest, screen=PHONE | {"width": width}, language="it")
        page = player.page
        settings = player.context.new_cdp_session(page)
        for address in pages:
            player.open(address)
            settings.send("Page.setFontSizes", {"fontSizes": {"standard": font}})
            expect(page.locator("body")).to_have_css("font-size", f"{font}px")
            page.locator("h1:visible").wait_for()
            page.evaluate("document.querySelectorAll('details').forEach((it) => (it.open = true))")
            found[address, bool(guest)] = page.evaluate(MISFITS) + page.evaluate(SMALL_FIELDS)
    waiting.close()
    bob.request("DELETE", f"/tables/{listed}").raise_for_status()
    faults = [f"{where}: {fault}" for where, faults in found.items() for fault in faults[:5]]
    assert not faults, "\n".join(faults)


def test_a_newcomer_can_be_private_and_reads_the_history_in_their_own_zone(site, new_player):
    visitor = new_player()
    page = visitor.page
    zone = {"timezoneId": "Europe/Rome"}
    visitor.context.new_cdp_session(page).send("Emulation.setTimezoneOverride", zone)
    visitor.open("/matches")
    expect(page.locator("[data-zone]")).to_have_attribute("data-zone", "Europe/Rome")
    visitor.open("/games/leader")
    page.fill("#name", "Timida")
    page.get_by_label("Show them only to people I play with").check()
    page.click('[data-action="play-friends"]')
    page.wait_for_url("**/t/*")
    visitor.open("/me")
    page.click('[data-action="be-public"]')
    expect(page.locator('[data-action="be-private"]')).to_be_visible()
