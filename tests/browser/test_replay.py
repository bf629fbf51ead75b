"""A finished match, watched again on a phone."""

import re

import pytest
from playwright.sync_api import expect

from app.rules.registry import game_named
from tests.browser.audit.auditor import FAULTS, SCREENS
from tests.browser.audit.moments import fullest_table
from tests.support.server import ok, play_out

TABLE = "() => [...document.querySelectorAll('.stage .card')].map((card) => card.dataset.symbol)"


@pytest.fixture(scope="module")
def played(site):
    """A guest, and the code, id and last move of the match that they played."""
    ada = site.guest("Ada")
    code = ada.open_table("skattomostro", bots=1)
    match = ada.start(code)
    play_out(ada.connect(code))
    return ada, code, match, ok(ada.get(f"/matches/{match}/moves"))["items"][-1]["seq"]


def test_stepping_scrubbing_and_a_link_all_reach_the_same_table(new_player, played):
    ada, _, match, last = played
    player = new_player(ada)
    page, slider = player.page, player.page.get_by_role("slider")
    player.open(f"/matches/{match}")
    expect(page.locator(".hand .card[data-face]").first).to_be_visible()
    dealt = page.evaluate(TABLE)
    for _ in range(3):
        player.press("next")
        page.keyboard.press("ArrowRight")
    move, stepped = slider.input_value(), page.evaluate(TABLE)
    assert int(move) >= 6
    assert stepped != dealt
    expect(page).to_have_url(re.compile(rf"\?seat=0&move={move}$"))
    link = page.url

    page.keyboard.press("End")
    expect(page.locator(".result")).to_contain_text("Ada")
    expect(slider).to_have_value(str(last))
    page.keyboard.press("Home")
    expect(page.locator(".result")).to_have_count(0)
    assert page.evaluate(TABLE) == dealt
    slider.fill(move)
    assert page.evaluate(TABLE) == stepped

    player.open(link)
    expect(slider).to_have_value(move)
    assert page.evaluate(TABLE) == stepped
    player.press("previous")
    assert int(slider.input_value()) < int(move)


def test_a_stranger_sees_every_hand_reads_the_result_and_lets_it_play(new_player, played):
    _, _, match, last = played
    player = new_player()
    page, slider = player.page, player.page.get_by_role("slider")
    player.open(f"/matches/{match}?seat=9&move=x")
    expect(page.locator(".open-hands .spread:has([data-face][aria-label])")).to_have_count(2)
    player.press("result")
    expect(page.locator(".result .standings li")).to_have_count(2)
    expect(slider).to_have_value("0")
    player.press("close")

    page.get_by_label("Whose cards to see").select_option("1")
    expect(page.locator('.seat.me[data-seat="1"]')).to_be_visible()
    expect(page.locator(".open-hands")).to_have_count(0)

    page.clock.install()
    slider.fill(str(last - 3))
    player.press("toggle")
    page.clock.run_for(20_000)
    expect(slider).to_have_value(str(last))
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_the_result_at_the_table_leads_to_the_replay(new_player, played):
    ada, code, match, _ = played
    player = new_player(ada)
    player.open(f"/t/{code}")
    link = player.page.locator(".result").get_by_role("link", name="Replay")
    expect(link).to_have_attribute("href", f"/matches/{match}")


@pytest.mark.parametrize("game", ["monster-lands", "mostro"])
def test_the_fullest_table_fits_a_phone_with_every_card_open(site, new_player, game):
    players, options = fullest_table(game_named(game))
    match = site.guest("Massimiliano").play_bots(game, bots=players - 1, **options)
    player = new_player()
    player.page.add_init_script(path=FAULTS)
    for screen in "360x640", "640x360":
        player.page.set_viewport_size(SCREENS[screen])
        player.open(f"/matches/{match}?seat=all&move=12")
        expect(player.page.locator(".rival")).to_have_count(players)
        player.page.wait_for_load_state("networkidle")
        assert player.page.evaluate("audit.faults()") == [], screen
