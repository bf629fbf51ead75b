"""Screen readers, keyboards, languages and namesakes. test_every_game.py checks each table."""

from playwright.sync_api import expect

from app.web.pages.names import told_apart
from tests.browser.player import DESKTOP


def test_no_page_has_a_serious_fault(site, new_player):
    guest = site.guest()
    match = guest.play_bots()
    ada = new_player(guest, screen=DESKTOP)
    found = {}
    for path in (
        "/games/raiders", "/leaderboards", "/matches", f"/matches/{match}",
        f"/players/{guest.id}", "/me/recover", "/api/v1/docs", "/nowhere",
    ):  # fmt: skip
        ada.open(path)
        found[path] = ada.faults()
    ada.errors[:] = [error for error in ada.errors if "/nowhere" not in error]
    assert not {path: faults for path, faults in found.items() if faults}


def test_neither_has_the_lobby_nor_what_opens_over_the_table(site, new_player):
    guest = site.guest()
    ada = new_player(guest, screen=DESKTOP)
    ada.open(f"/t/{guest.open_table('leader', bots=1, empty=1)}")
    for panel in (".lobby-children", ".lobby-house"):
        ada.page.locator(f"{panel} summary").tap()
    assert not ada.faults()
    for action in ("start", "menu"):
        ada.press(action)
    assert not ada.faults()
    for action in ("resign", "confirm"):
        ada.press(action)
    expect(ada.page.locator(".sheet.result")).to_be_visible()
    assert not ada.faults()


def test_arrows_go_round_the_lit_cards_and_tab_still_leaves_them(screen):
    table = screen("leader", 2, hand0="red-1 red-2 red-3")
    visited = []
    for key in ("Tab", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        table.page.keyboard.press(key)
        visited.append(table.page.evaluate("document.activeElement.dataset.face"))
    assert visited == ["red-1", "red-2", "red-3", "red-1", "red-3"]
    table.page.keyboard.press("Tab")
    expect(table.page.locator(".log summary")).to_be_focused()
    for key in ("Shift+Tab", "Enter"):
        table.page.keyboard.press(key)
    assert table.sent == [table.answer("red-3")]


def test_the_language_changes_in_mid_match_for_one_reader(site, new_player):
    guest = site.guest()
    code = guest.open_table("leader", bots=1)
    guest.start(code)
    ada = new_player(guest)
    ada.open(f"/t/{code}")
    prompt = ada.look()["prompt"]
    ada.press("menu")
    ada.page.locator(".sheet select").select_option("it")
    expect(ada.page.locator(".seat.me .name")).to_have_text("Tu")
    assert ada.look()["prompt"] == prompt


def test_namesakes_are_told_apart_in_the_lobby_in_chat_and_at_the_table(site, new_player):
    names, called = ["Ada", "ada", "Ada 2"], ["Ada", "ada 3", "Ada 2"]
    assert told_apart(names) == called
    host, *friends = map(site.guest, names)
    code = host.open_table("leader", *friends)
    watcher = new_player(screen=DESKTOP)
    watcher.open(f"/t/{code}")
    expect(watcher.page.locator(".lobby-seat bdi")).to_have_text(called)
    host.start(code)
    friends[0].connect(code).send(type="chat", text="hello")
    expect(watcher.page.locator(".seat .name")).to_have_text(called)
    expect(watcher.page.locator(".log .said")).to_have_text("ada 3: hello")
