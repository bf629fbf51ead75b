import pytest
from playwright.sync_api import expect

from app.rules.registry import games
from tests.browser.player import DESKTOP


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
    ada = new_player(site.guest())
    ada.open("/")
    expect(ada.page.locator("form.start")).to_have_count(len(games()))
    ada.page.locator('form[data-game="leader"] button').tap()
    expect(ada.page.locator(".rival[data-bot]")).to_have_count(3)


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
