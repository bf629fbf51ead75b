"""Three friends on three phones: an undo, a removal, leaving, and a new host."""

import re

from playwright.sync_api import expect

from tests.browser.player import play


def from_menu(player, *actions):
    for action in ("menu", *actions):
        player.press(action)


def test_an_undo_a_removal_and_a_host_who_goes_home(site, new_player):
    guests = [site.guest(name) for name in ("Ada", "Bob", "Cy")]
    code = guests[0].open_table("leader", *guests[1:])
    match = guests[0].start(code)
    ada, bob, cy = players = [new_player(guest) for guest in guests]
    for player in players:
        player.open(f"/t/{code}")
    hand = ada.page.locator(".hand [data-face]")
    expect(hand.first).to_be_visible()
    dealt = hand.count()
    play(players, moves=1)
    expect(hand).to_have_count(dealt - 1)

    from_menu(ada, "undo")
    expect(bob.page.locator(".holdup")).to_contain_text("no longer be rated")
    bob.press("undo-no")
    expect(ada.page.locator(".holdup")).to_contain_text("Bob said no")
    from_menu(ada, "undo")
    bob.press("undo-yes")
    expect(ada.page.locator(".holdup")).to_contain_text("Waiting for Cy.")
    cy.page.reload()
    cy.press("undo-yes")
    expect(hand).to_have_count(dealt)
    play(players, moves=1)

    from_menu(ada)
    ada.page.locator('[data-action="remove-player"]').last.tap()
    ada.press("confirm")
    expect(cy.page.locator(".holdup")).to_contain_text("The host removed you")
    expect(cy.page.locator(".hand")).to_have_count(0)
    expect(bob.page.locator("[data-stand-in]")).to_contain_text("Cy")

    from_menu(ada, "abandon")
    bob.press("agree")
    ada.press("leave-table")
    expect(ada.page).not_to_have_url(re.compile(code))
    expect(bob.page.locator(".host-news")).to_contain_text("You are the host now")
    expect(bob.page.locator(".result .wishes")).to_have_text("Ada and Cy have left.")
    news, sheet = (bob.page.locator(each).bounding_box() for each in (".host-news", ".result"))
    assert sheet["y"] + sheet["height"] <= news["y"]
    bob.press("host-ok")
    bob.press("another-game")
    # The button moves when the list of games arrives.
    expect(bob.page.locator('[data-action="game-tana"]')).to_be_attached()
    bob.press("lobby")
    expect(bob.page.locator(".lobby-seat.mine")).to_contain_text("host")
    expect(cy.page.locator(".lobby-next h2")).to_have_text("The host removed you from this table.")

    ada.open(f"/matches/{match}?seat=0&move=1")
    expect(hand).to_have_count(dealt - 1)
    ada.page.keyboard.press("ArrowRight")
    expect(hand).to_have_count(dealt)
    expect(ada.page.locator(".log li").last).to_have_text("You took your move back")
