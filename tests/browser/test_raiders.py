"""Setting up the fullest table there is, and playing on it with a small phone."""

import pytest
from playwright.sync_api import expect

from app.rules.raiders.rules import Raiders
from tests.browser.player import play
from tests.browser.refusals import forgive_refusal

WHY_NOT = "Five can play only with both"


@pytest.fixture
def host(site, new_player):
    ada = site.guest("Ada")
    player = new_player(ada)
    player.open(f"/t/{ada.open_table('raiders', empty=3)}")
    return player


def press(host, *names):
    for name in names:
        selector = f'[data-seats="{name}"]' if name.isdigit() else f'[data-variant="{name}"]'
        host.page.locator(selector).tap()


@pytest.mark.parametrize(
    "order",
    [
        "lost_treasure cursed_loot 5",
        "cursed_loot 5 lost_treasure",
        "5 lost_treasure cursed_loot",
    ],
)
def test_five_seats_are_reached_in_any_order(host, order):
    press(host, *order.split())
    expect(host.page.locator(".lobby-seat")).to_have_count(5)
    expect(host.page.locator("[data-variant]:checked")).to_have_count(2)
    expect(host.page.get_by_text(WHY_NOT)).to_be_hidden()
    forgive_refusal(host)


def test_the_host_is_told_what_five_need(host):
    press(host, "5")
    expect(host.page.get_by_text(WHY_NOT)).to_be_in_viewport()
    press(host, "lost_treasure", "cursed_loot")
    expect(host.page.locator(".lobby-seat")).to_have_count(5)
    press(host, "cursed_loot")
    expect(host.page.get_by_text(WHY_NOT)).to_be_in_viewport()
    expect(host.page.locator('[data-variant="cursed_loot"]')).to_be_checked()
    forgive_refusal(host)


def test_castaways_are_drawn_by_lot(host):
    press(host, "flying_knives")
    for count in (3, 1):
        host.page.get_by_role("button", name=f"Draw {count}").tap()
        expect(host.page.locator('[data-variant^="castaway_"]:checked')).to_have_count(count)
    expect(host.page.locator('[data-variant="flying_knives"]')).to_be_checked()


def test_five_players_and_every_option_fit_a_small_phone_to_the_end(site, new_player):
    host = site.guest("Ada")
    everything = {option.name: True for option in Raiders.info.options}
    code = host.open_table("raiders", bots=4, **everything)
    host.start(code)
    ada = new_player(host)
    ada.open(f"/t/{code}")
    play([ada])
    expect(ada.page.locator(".score-sheet tbody tr")).to_have_count(14)
