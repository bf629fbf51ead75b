"""A short audit in WebKit: real matches of each kind of table, on a phone held both ways."""

from pathlib import Path

import pytest
from selenium.webdriver import ActionChains

from app.rules.registry import game_named
from tests.browser import webkit
from tests.browser.audit.auditor import SCREENS
from tests.browser.audit.moments import fullest_table
from tests.support.server import PATIENCE

#: A hand at a round table, a board that grows, and a large seat with many buttons.
GAMES = ("skattomostro", "monster-lands", "raiders")
TAPS = 3
HERE = Path(__file__).parent
# WebKit's console cannot be read from outside.
NOTE_ERRORS = """
  window.errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
"""
LOOK = """
  const [patience, done] = arguments;
  const frame = () => new Promise(requestAnimationFrame);
  eyes.waitToAct(patience).then(async (sight) => {
    await document.fonts.ready.then(frame).then(frame);
    done({ ...sight, faults: audit.faults(), point: eyes.pointTo(sight.targets[0]) });
  });
"""


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    if not webkit.find():
        pytest.skip("WebKit is missing. Install the packages webkit2gtk-driver and xvfb.")
    with webkit.launch(tmp_path_factory.mktemp("webkit")) as driver:
        yield driver


@pytest.mark.parametrize("game", GAMES)
def test_it_can_be_played_and_nothing_is_wrong(game, driver, site):
    players, options = fullest_table(game_named(game))
    host = site.guest("Massimiliano")
    code = host.open_table(game, bots=players - 1, **options)
    host.start(code)
    driver.get(f"{site.url}/")
    driver.add_cookie({"name": "tavolata_token", "value": host.token})
    driver.execute_script('localStorage.setItem("tavolata.tips", "off")')
    driver.get(f"{site.url}/t/{code}")
    scripts = [(HERE / name).read_text(encoding="utf-8") for name in ("eyes.js", "audit/faults.js")]
    driver.execute_script("\n".join([NOTE_ERRORS, *scripts]))
    client = host.connect(code)
    first = client.until(lambda view: view["prompt"])["prompt"]["id"]

    for screen in "360x640", "640x360":
        webkit.resize(driver, **SCREENS[screen])
        for _ in range(TAPS):
            sight = driver.execute_async_script(LOOK, PATIENCE * 500)
            assert sight["ready"], sight
            assert sight["faults"] == [], screen
            if sight["point"]:
                mouse = ActionChains(driver, duration=0)
                mouse.w3c_actions.pointer_action.move_to_location(*sight["point"]).click()
                mouse.perform()

    client.until(lambda view: not view["prompt"] or view["prompt"]["id"] != first)
    assert driver.execute_script("return errors") == []
