from playwright.sync_api import expect

from tests.browser.player import play


def test_two_friends_and_a_bot_play_a_whole_match(new_player):
    ada, nonno = new_player(art=True), new_player(language="it")

    ada.open("/")
    ada.page.locator('.game[data-game="skattomostro"]').tap()
    ada.page.locator('input[name="name"]').fill("Ada")
    ada.press("play-friends")
    nonno.open(ada.page.locator(".lobby-invite input").input_value())
    nonno.sit_as("Nonno")
    expect(ada.page.locator(".lobby-seats")).to_contain_text("Nonno")
    ada.press("add-bot")
    expect(nonno.page.locator(".lobby-seat bdi")).to_have_count(3)
    ada.press("start-as-we-are")

    play([ada, nonno])

    for player in ada, nonno:
        assert player.taps
        expect(player.page.locator(".result")).to_contain_text("Nonno")
    ada.open("/matches")
    record = ada.page.locator(".record", has_text="Nonno")
    expect(record).to_contain_text("sKattoMostro!")
    expect(record).to_contain_text("Ada")
    expect(record.locator("li")).to_have_count(3)
