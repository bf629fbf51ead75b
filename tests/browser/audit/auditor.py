"""Shows moments on a real table's page, at each size of screen, and gathers what is wrong."""

import json
from base64 import b64encode
from functools import cached_property
from pathlib import Path

from tests.browser.audit.moments import fullest_table, moments

SCREENS = {
    "320x568": {"width": 320, "height": 568},
    "360x640": {"width": 360, "height": 640},
    "640x360": {"width": 640, "height": 360},
    "844x390": {"width": 844, "height": 390},
    "768x1024": {"width": 768, "height": 1024},
    "1440x900": {"width": 1440, "height": 900},
}
#: A focus ring is the same at every size.
FOCUS_SCREEN = "360x640"
FEED = Path(__file__).with_name("feed.js")
FAULTS = Path(__file__).with_name("faults.js")


class Auditor:
    """A table's page that hears from this object, and not from the server."""

    def __init__(self, player, host, rules):
        self.player, self.page, self.rules = player, player.page, rules
        players, options = fullest_table(rules)
        code = host.open_table(rules.info.id, bots=players - 1, **options)
        self.summary = host.connect(code).view["table"]
        for script in FEED, FAULTS:
            self.page.add_init_script(path=script)
        player.open(f"/t/{code}")
        self.page.wait_for_function("() => window.feed")
        self.page.evaluate("document.fonts.load('600 1em Fredoka')")
        self.page.evaluate("document.fonts.load('500 1em Fredoka')")

    @cached_property
    def moments(self):
        return moments(self.rules, self.summary)

    def moment(self, name):
        return next(moment for moment in self.moments if moment.name == name)

    def show(self, moment):
        # As one string, a view reaches the page many times faster.
        self.page.evaluate("text => present(JSON.parse(text))", json.dumps(vars(moment)))

    def faults(self):
        return self.page.evaluate("audit.faults()")

    def paint(self, painted):
        """Painting is much of the work, and only a picture needs it."""
        self.page.evaluate("on => (document.documentElement.style.opacity = on ? '' : 0)", painted)

    def focus_faults(self):
        """The kinds of offered thing that look the same with the keyboard's focus as without."""
        # After a key, the browser shows the focus.
        self.page.keyboard.press("Shift")
        while control := self.page.evaluate("audit.nextToFocus()"):
            before = self.page.screenshot(clip=control["clip"])
            self.page.evaluate("toFocus.focus({ preventScroll: true })")
            after = self.page.screenshot(clip=control["clip"])
            # A line one pixel thick, all the way round.
            if self.changed_pixels(before, after) < control["outline"]:
                yield f"focus does not show: {control['name']}"

    def changed_pixels(self, *pictures):
        both = [b64encode(picture).decode() for picture in pictures]
        return self.page.evaluate("both => audit.changedPixels(both)", both)

    def run(self, chosen, screens=SCREENS, seen=None):
        """Each fault, with the screens and moments that have it. `seen` is called for each."""
        found = {}
        for screen in screens:
            self.paint(bool(seen) or screen == FOCUS_SCREEN)
            self.page.set_viewport_size(SCREENS[screen])
            for moment in chosen:
                self.show(moment)
                faults = self.faults()
                if seen:
                    seen(screen, moment, faults)
                if screen == FOCUS_SCREEN:
                    faults += self.focus_faults()
                for fault in faults:
                    found.setdefault(fault, {}).setdefault(screen, []).append(moment.name)
        return found


def in_words(found):
    return "\n".join(
        f"{fault}  @ {'; '.join(f'{screen} {_some(names)}' for screen, names in screens.items())}"
        for fault, screens in found.items()
    )


def _some(names):
    return names[0] + (f" +{len(names) - 1}" if len(names) > 1 else "")
