"""Phones as they are: notches, dark modes, large fonts, sleep, and sockets that never open."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit.auditor import SCREENS

NOTCH = 47
WAKE_LOCKS = """
  window.locks = 0;
  navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
"""
FONT_SIZE = "element => parseFloat(getComputedStyle(element).fontSize)"


def emulate(player, command, **arguments):
    player.context.new_cdp_session(player.page).send(command, arguments)


@pytest.fixture
def table(fed):
    table = fed("skattomostro")
    table.show(table.moment("play_card"))
    return table


def test_forced_dark_mode_changes_no_colour(table):
    table.page.emulate_media(color_scheme="dark")
    before = table.page.screenshot()
    emulate(table.player, "Emulation.setAutoDarkModeOverride", enabled=True)
    assert table.changed_pixels(before, table.page.screenshot()) == 0


def test_nothing_lies_under_a_notch(table):
    screen = SCREENS["844x390"]
    table.page.set_viewport_size(screen)
    insets = {"left": NOTCH, "right": NOTCH, "bottom": 21}
    emulate(table.player, "Emulation.setSafeAreaInsetsOverride", insets=insets)
    table.show(table.moment("play_card"))
    assert table.faults() == []
    for control in table.page.locator(".bar button:visible, .log summary").all():
        box = control.bounding_box()
        assert NOTCH <= box["x"] <= screen["width"] - NOTCH - box["width"]


def test_what_is_read_follows_a_doubled_system_font(table):
    emulate(table.player, "Page.setFontSizes", fontSizes={"standard": 32})
    table.show(table.moment("play_card"))
    assert table.page.locator(".prompt > [role=status]").evaluate(FONT_SIZE) >= 24
    assert table.faults() == []
    table.player.press("menu")
    assert table.page.locator(".sheet").evaluate(FONT_SIZE) >= 30
    assert table.faults() == []


def test_every_control_can_be_hit_at_double_zoom(table):
    table.page.set_viewport_size({"width": 180, "height": 320})
    table.show(table.moment("play_card"))
    assert [fault for fault in table.faults() if fault.startswith("cannot be hit")] == []


def test_no_field_is_small_enough_to_make_ios_zoom(table):
    table.page.set_viewport_size(SCREENS["640x360"])
    table.player.press("menu")
    fields = table.page.locator(".match :is(select, input:not([type=radio], [type=checkbox]))")
    assert min(field.evaluate(FONT_SIZE) for field in fields.all()) >= 16


@pytest.mark.parametrize(("query", "in_lobby"), [("", 0), ("?screen", 1)])
def test_the_screen_stays_on_in_a_match_and_always_on_a_tv(site, new_player, query, in_lobby):
    ada = site.guest("Ada")
    code = ada.open_table("leader", bots=1)
    player = new_player(ada)
    page = player.page
    page.add_init_script(WAKE_LOCKS)
    player.open(f"/t/{code}{query}")
    expect(page.locator("#lobby")).to_be_visible()
    assert page.evaluate("locks") == in_lobby
    client = ada.connect(code)
    match = ada.start(code)
    expect(page.locator(".rival").first).to_be_visible()
    assert page.evaluate("locks") == 1
    client.send(type="resign", match=match)
    expect(page.locator(".result")).to_be_visible()
    assert page.evaluate("locks") == in_lobby


def test_a_socket_that_never_opens_is_explained(site, new_player):
    ada = site.guest("Ada")
    player = new_player(ada)
    player.page.route_web_socket("**/socket*", lambda socket: socket.close())
    player.open(f"/t/{ada.open_table('leader', bots=1)}")
    expect(player.page.locator(".offline")).to_contain_text("Try another browser")
