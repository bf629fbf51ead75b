"""A person with a device of their own, who sees only the page and acts by taps or keys."""

import random
import re
import tempfile
import time
from pathlib import Path

import pytest

from app.rules.registry import games

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1440, "height": 900}
#: Seconds to wait for anything. It is only spent when a test fails.
PATIENCE = 30
#: Taps on one prompt after which it clearly cannot be answered.
MOST_TAPS = 200
#: Presses of Tab within which something lit must have the focus.
MOST_TABS = 3
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
AUDIT = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => impact === "serious" || impact === "critical")
  .flatMap(({ id, nodes }) => nodes.map((node) => `${id} ${node.target}: ${node.failureSummary}`))
"""
CLOSE_SHEET = '.sheet [data-action="close"]'
SPRITES = re.compile("|".join({f"/art/{rules.info.deck}.svg" for rules in games().values()}))
BLANK = {"body": '<svg xmlns="http://www.w3.org/2000/svg"/>', "content_type": "image/svg+xml"}
# A blank page has no storage.
NO_TIPS = 'if (location.host) localStorage.setItem("tavolata.tips", "off")'


class Player:
    def __init__(
        self, browser, url, *, screen=PHONE, language="en", token=None, seed=0, scale=1,
        tips=False, guarded=False, art=True,
    ):  # fmt: skip
        """With `tips`, goal cards and tips show. If `guarded`, a tap can come too soon.

        Without `art`, cards and Monsters are blank: their pictures are most of the work of
        drawing a table, and change no size.
        """
        self.context = browser.new_context(
            base_url=url,
            viewport=screen,
            device_scale_factor=scale,
            locale=language,
            has_touch=True,
            reduced_motion="reduce",
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.add_init_script(path=Path(__file__).with_name("eyes.js"))
        if not guarded:
            self.context.add_init_script("window.tapGuardMs = 0")
        if not tips:
            self.context.add_init_script(NO_TIPS)
        if not art:
            self.context.route(SPRITES, lambda route: route.fulfill(**BLANK))
        if token:
            self.context.add_cookies([{"name": "tavolata_token", "value": token, "url": url}])
        self.page = self.context.new_page()
        self.dice = random.Random(seed)
        #: What the console and the page reported as errors. A test that expects one removes it.
        self.errors = []
        #: For each prompt acted on, what was tapped.
        self.taps = {}
        self.page.on("console", self._note_console)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))

    def _note_console(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location['url']})")

    def close(self):
        self.context.close()

    # Any page

    def open(self, address):
        self.page.goto(address)

    def press(self, action):
        self.page.locator(f'[data-action="{action}"]:visible').first.tap()

    def sit_as(self, name):
        self.page.locator('input[name="name"]:visible').fill(name)
        self.press("sit")

    def faults(self):
        """What axe-core finds seriously wrong with the page as it stands."""
        if not AXE.exists():
            pytest.skip("axe-core is missing. Run: npm install")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(f"() => {{ {AXE.read_text(encoding='utf-8')} }}")
        return self.page.evaluate(AUDIT)

    # The table

    def look(self, patience=PATIENCE):
        """The table as soon as there is something to do, or after `patience`: see eyes.js."""
        return self.page.evaluate("patience => eyes.waitToAct(patience)", patience * 1000)

    def tap(self, selector):
        """Tap a part of this element that nothing covers."""
        point = self.page.locator(selector).first.evaluate("element => eyes.reach(element)")
        assert point, f"{selector} is covered or off the screen"
        self.page.touchscreen.tap(*point)

    def act(self, sight):
        """Tap any one thing that is offered, fill in the open form, or put a round's score away."""
        if sight["reading"]:
            self._tap_at("selector => eyes.reach(document.querySelector(selector))", CLOSE_SHEET)
            return
        tapped = self._tapped(sight)
        if sight["writing"]:
            tapped.append("form")
            self._write()
            return
        self._tap_at("name => eyes.pointTo(name)", self._pick(sight, tapped))

    def _tap_at(self, finder, what):
        # Someone else's move may have taken it away since we looked.
        if point := self.page.evaluate(finder, what):
            self.page.touchscreen.tap(*point)

    def act_by_keys(self, sight):
        """The same, with only Tab, an arrow, Enter, Escape and letters."""
        keys = self.page.keyboard
        if sight["reading"]:
            keys.press("Escape")
            return
        tapped = self._tapped(sight)
        if sight["writing"]:
            tapped.append("form")
            for number in range(self.page.locator("form.write input").count()):
                keys.type(str(number))
                keys.press("Tab")
            keys.press("Shift+Tab")
            keys.press("Enter")
            return
        name = self._pick(sight, tapped)
        # In a choice of several parts, the focus is still on the last of them.
        first = "ArrowRight" if len(tapped) > 1 else "Tab"
        reached = self._press_until(first, sight["targets"], MOST_TABS)
        if reached and self._press_until("ArrowRight", [name], len(sight["targets"]) + MOST_TABS):
            keys.press("Enter")
        else:
            # Someone else's move may have taken it away since we looked.
            assert self.look(patience=0) != sight, f"the keyboard does not reach {name}"

    def _press_until(self, key, names, most):
        for _ in range(most):
            if self.page.evaluate("eyes.focused()") in names:
                return True
            self.page.keyboard.press(key)
        return self.page.evaluate("eyes.focused()") in names

    def _tapped(self, sight):
        tapped = self.taps.setdefault(sight["prompt"], [])
        assert len(tapped) < MOST_TAPS, f"tapping does not answer the prompt: {tapped[-10:]}"
        return tapped

    def _pick(self, sight, tapped):
        # Tapping a card again would put it back.
        fresh = [name for name in sight["targets"] if name not in tapped]
        tapped.append(self.dice.choice(fresh or sight["targets"]))
        return tapped[-1]

    def _write(self):
        form = self.page.locator("form.write")
        for number, field in enumerate(form.locator("input, textarea").all()):
            field.fill(f"<è {number}>")
        form.locator('button:not([type="button"])').tap()


def play(players, moves=None, act=Player.act):
    """Everyone taps at random, until the result shows or they have made this many moves."""
    playing = list(players)
    deadline = time.monotonic() + PATIENCE
    while playing:
        for player in list(playing):
            sight = player.look(patience=0.01 if len(playing) > 1 else 1)
            assert not player.errors
            assert not (sight["ready"] and sight["scrolls"]), "the table does not fit the screen"
            if sight["over"]:
                playing.remove(player)
            elif sight["ready"]:
                is_new = not sight["reading"] and sight["prompt"] not in player.taps
                if is_new and sum(len(each.taps) for each in players) == moves:
                    return
                act(player, sight)
                # Closing a sheet is no progress, or one that will not close would hold us for ever.
                if not sight["reading"]:
                    deadline = time.monotonic() + PATIENCE
            if playing and time.monotonic() > deadline:
                raise AssertionError(_why_stuck(playing))


def _why_stuck(players):
    folder = Path(tempfile.mkdtemp(prefix="tavolata-stuck-"))
    for number, player in enumerate(players):
        player.page.screenshot(path=folder / f"{number}.png")
    sights = [player.look(patience=0) for player in players]
    return f"nothing is offered, or some of it is covered: {sights}. See the pictures in {folder}"
