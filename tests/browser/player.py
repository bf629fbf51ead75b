"""A person with a device of their own, who sees only the page and acts only by tapping."""

import random
import tempfile
import time
from pathlib import Path

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1440, "height": 900}
#: Seconds to wait for anything. It is only spent when a test fails.
PATIENCE = 30
#: Taps on one prompt after which it clearly cannot be answered.
MOST_TAPS = 200
CLOSE_SHEET = '.sheet [data-action="close"]'


class Player:
    def __init__(self, browser, url, *, screen=PHONE, language="en", token=None, seed=0, scale=1):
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
        tapped = self.taps.setdefault(sight["prompt"], [])
        assert len(tapped) < MOST_TAPS, f"tapping does not answer the prompt: {tapped[-10:]}"
        if sight["writing"]:
            tapped.append("form")
            self._write()
            return
        # Tapping a card again would put it back.
        fresh = [name for name in sight["targets"] if name not in tapped]
        name = self.dice.choice(fresh or sight["targets"])
        tapped.append(name)
        self._tap_at("name => eyes.pointTo(name)", name)

    def _tap_at(self, finder, what):
        # Someone else's move may have taken it away since we looked.
        if point := self.page.evaluate(finder, what):
            self.page.touchscreen.tap(*point)

    def _write(self):
        form = self.page.locator("form.write")
        for number, field in enumerate(form.locator("input, textarea").all()):
            field.fill(f"<è {number}>")
        form.locator('button:not([type="button"])').tap()


def play(players, moves=None):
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
                player.act(sight)
                deadline = time.monotonic() + PATIENCE
            elif time.monotonic() > deadline:
                raise AssertionError(_why_stuck(playing))


def _why_stuck(players):
    folder = Path(tempfile.mkdtemp(prefix="tavolata-stuck-"))
    for number, player in enumerate(players):
        player.page.screenshot(path=folder / f"{number}.png")
    sights = [player.look(patience=0) for player in players]
    return f"nothing is offered, or some of it is covered: {sights}. See the pictures in {folder}"
