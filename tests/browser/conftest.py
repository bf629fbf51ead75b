from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from app.rules.registry import game_named
from tavolata.testing import position
from tests.browser import chromium
from tests.browser.audit.auditor import Auditor
from tests.browser.player import PATIENCE, Player
from tests.browser.screen import Screen
from tests.support.server import server_process

expect.set_options(timeout=PATIENCE * 1000)


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.browser)


# Not for the session: while Playwright is open, no other test can run an event loop.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        if not chromium.find(playwright):
            pytest.skip("No Chromium was found. Run: playwright install chromium")
        with chromium.launch(playwright) as browser:
            yield browser


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """A server at pace 0 that always deals the same cards, shared by these tests."""
    folder = tmp_path_factory.mktemp("site")
    with server_process(folder, program="tests.support.seeded") as server:
        yield server


@pytest.fixture
def new_player(browser, site):
    """Makes players. An error on any of their pages fails the test."""
    players = []

    def make(guest=None, url=site.url, art=False, **device):
        token = guest and guest.token
        players.append(Player(browser, url, token=token, seed=len(players), art=art, **device))
        return players[-1]

    yield make
    for player in players:
        player.close()
    assert not [error for player in players for error in player.errors]


@pytest.fixture
def screen(site, new_player):
    def show(game, players, calm=True, **arrangement):
        host = site.guest("<b>Ugo</b>")
        code = host.open_table(game, bots=players - 1)
        player = new_player(host)
        player.page.emulate_media(reduced_motion="reduce" if calm else "no-preference")
        player.open(f"/t/{code}")
        summary = host.connect(code).view["table"] | {"status": "playing"}
        return Screen(player, position(game_named(game), players, **arrangement), summary)

    return show


@pytest.fixture
def fed(site, new_player):
    """Opens a game's real page, which shows the moments that the test gives it."""

    def open_page(game, **device):
        host = site.guest("Ada")
        return Auditor(new_player(host, **device), host, game_named(game))

    return open_page
