from playwright.sync_api import expect

from tests.browser.player import play


def test_a_solitaire_starts_with_one_tap_and_no_lobby(site, new_player):
    ada = new_player(site.guest("Ada"))
    ada.open("/")
    ada.page.locator('form[data-game="mostro-solitario"] button').tap()
    expect(ada.page.locator(".prompt")).to_have_text("Tap the deck to draw")
    play([ada], moves=2)
    expect(ada.page.locator('[data-id="deck"] .count')).to_have_text("47")
