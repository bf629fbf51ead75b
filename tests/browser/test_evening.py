"""An evening on two phones: hosting, talking, hold-ups, hints and rematches."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import DESKTOP
from tests.support.server import ok


@pytest.fixture
def friends(site, new_player):
    """Ada, who hosts and leads, and Bob, each with a table of Leader open."""

    def seat(bots=0, start=True):
        guests = site.guest("Ada"), site.guest("Bob")
        code = guests[0].open_table("leader", guests[1], bots=bots)
        if start:
            guests[0].start(code)
        players = [new_player(guest) for guest in guests]
        for player in players:
            player.open(f"/t/{code}")
        return *players, guests[0], code

    return seat


def from_menu(player, *actions):
    for action in ("menu", *actions):
        player.press(action)


def test_the_host_arranges_teams_locks_the_table_and_replaces_its_link(friends):
    ada, bob, _, code = friends(bots=2, start=False)
    ada.page.locator('[data-variant="teams"]').tap()
    expect(bob.page.locator(".lobby-seat.mine")).to_contain_text("Team 2")
    ada.page.locator('[data-action="swap"]').nth(1).tap()
    expect(bob.page.locator(".lobby-seat.mine")).to_contain_text("Team 1")
    ada.page.locator(".lobby-house summary").tap()
    ada.page.locator('[data-house="locked"]').tap()
    expect(bob.page.locator('.lobby [data-house="locked"]')).to_be_checked()
    ada.press("new-link")
    expect(bob.page).not_to_have_url(re.compile(code))
    expect(bob.page.locator(".lobby-seat.mine")).to_contain_text("Bob")


def test_the_host_sets_the_pace_and_a_timer_and_turns_hints_and_chat_off(friends):
    ada, bob, host, code = friends()
    bob.page.locator(".log summary").tap()
    allowed = [bob.page.locator(each) for each in ('[data-action="hint"]', '[name="remark"]')]
    for control in allowed:
        expect(control).to_be_visible()
    from_menu(ada, "house")
    changes = {"pace": "relaxed", "turn_seconds": 120, "hints": False, "chat": False}
    for name, value in changes.items():
        control = ada.page.locator(f'.sheet [data-house="{name}"]')
        if value:
            control.select_option(json.dumps(value))
        else:
            control.tap()
        host.connect(code).until(lambda view, n=name, v=value: view["table"]["house"][n] == v)
    for control in allowed:
        expect(control).to_be_hidden()
    expect(bob.page.locator(".rival .turn-timer")).to_be_visible()


def test_the_host_removes_a_person_who_cannot_return_to_a_locked_table(friends):
    ada, bob, _, _ = friends(start=False)
    expect(bob.page.locator(".lobby-seat.mine")).to_be_visible()
    ada.press("remove")
    expect(bob.page.locator('[data-action="sit"]')).to_be_visible()
    ada.page.locator(".lobby-house summary").tap()
    ada.page.locator('[data-house="locked"]').tap()
    expect(bob.page.locator('[data-action="sit"]')).to_be_hidden()
    expect(bob.page.locator(".lobby-seat bdi")).to_have_text(["Ada"])


def test_when_the_host_leaves_someone_else_can_start(friends):
    ada, bob, _, _ = friends(start=False)
    expect(bob.page.locator(".lobby-seat.mine")).to_be_visible()
    ada.press("leave")
    expect(bob.page.locator(".lobby-seat.mine")).to_contain_text("host")
    bob.press("start")
    expect(bob.page.locator(".hand")).to_be_visible()
    expect(ada.page.locator(".rival")).to_have_count(2)
    expect(ada.page.locator(".hand, .rival [data-face]")).to_have_count(0)


def test_the_host_makes_someone_else_host_in_mid_match(friends):
    ada, bob, host, code = friends()
    for player in (bob, ada):
        expect(player.page.locator(".rival:not([data-away])")).to_be_visible()
    from_menu(ada, "make-host")
    host.connect(code).until(lambda view: view["table"]["host"] == 1)
    from_menu(ada, "resign", "confirm")
    expect(bob.page.locator('[data-action="another-game"]')).to_be_visible()
    expect(ada.page.locator('[data-action="rematch"]')).to_be_visible()
    expect(ada.page.locator('[data-action="another-game"]')).to_be_hidden()
    bob.press("close")
    from_menu(bob)
    expect(bob.page.locator('[data-action="make-host"]')).to_be_visible()


def test_chat_is_plain_text_lasts_a_reload_and_can_be_muted(friends):
    ada, bob, _, _ = friends()
    expect(bob.page.locator(".hand")).to_be_visible()
    ada.page.locator(".log summary").tap()
    ada.page.locator('input[name="remark"]').fill("<b>Ciao</b>")
    ada.press("say")
    ada.page.locator('[data-reaction="bravo"]').tap()
    expect(bob.page.locator(".unread")).to_have_text("2")
    bob.page.reload()
    said = bob.page.locator(".said:not([hidden])")
    expect(said).to_have_text(["Ada: <b>Ciao</b>", "Ada: 👏 Bravo!"])
    from_menu(bob, "mute")
    expect(said).to_have_count(0)


def test_a_hint_a_timer_a_pause_and_a_bot_for_someone_who_left(friends):
    ada, bob, host, code = friends()
    ada.press("hint")
    expect(ada.page.locator(".hand [data-tap] > .bulb")).to_be_visible()
    ok(host.request("PATCH", f"/tables/{code}", json={"house": {"turn_seconds": 120}}))
    expect(ada.page.locator(".prompt .turn-timer")).to_be_visible()
    expect(bob.page.locator(".rival .turn-timer")).to_be_visible()
    from_menu(bob, "pause")
    expect(ada.page.locator(".holdup")).to_contain_text("Bob paused")
    ada.press("resume")
    expect(ada.page.locator(".holdup")).to_be_hidden()
    ada.open("about:blank")
    bob.press("stand-in")
    expect(bob.page.locator("#match")).to_have_attribute("data-prompt", "1.1.1")
    ada.open(f"/t/{code}")
    expect(bob.page.locator("[data-stand-in]")).to_have_count(0)


def test_a_rematch_a_tally_and_another_game_with_a_tv_looking_on(friends, new_player):
    ada, bob, host, code = friends()
    tv = new_player(host, screen=DESKTOP)
    tv.open(f"/t/{code}?screen")
    expect(tv.page.locator(".rival")).to_have_count(2)
    expect(bob.page.locator(".spectators")).to_have_text("1")
    from_menu(bob, "resign", "confirm")
    bob.press("rematch")
    expect(ada.page.locator(".wishes")).to_have_text("Bob wants a rematch!")
    ada.press("rematch")
    expect(ada.page.locator(".result")).to_be_hidden()
    from_menu(ada, "abandon")
    bob.press("agree")
    expect(bob.page.locator(".tally b")).to_have_text(["1", "0"])
    ada.press("another-game")
    ada.press("game-tana")
    for player in (bob, tv):
        expect(player.page.locator(".lobby-bar h1")).to_contain_text("Tana")
        expect(player.page.locator(".lobby-seat").first).to_contain_text("1 win")
