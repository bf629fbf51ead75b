"""Takes a lesson by taps. As a program, it saves a contact sheet of every step."""

import argparse
import base64
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.player import MOST_TAPS, Player
from tests.support.server import serving

NEXT = '[data-lesson="next"]'
#: Waits for something to tap, and says what is wrong with the step.
INSPECT = """async (before) => {
  const find = (selector) => document.querySelector(selector);
  const next = () => find('[data-lesson="next"]');
  const step = () => find(".coach")?.dataset.step;
  const place = () => `${step()} ${next()?.outerHTML.split(">")[0]}`;
  const isNew = () => step() && next() && !find("[aria-busy]") && place() !== before;
  const deadline = performance.now() + (before ? 5000 : 20000);
  const frame = () => new Promise(requestAnimationFrame);
  while (!find('[data-lesson="done"]') && !isNew() && performance.now() < deadline) await frame();
  if (find('[data-lesson="done"]')) return null;
  await frame();
  await frame();
  const rings = () => [...document.querySelectorAll(".pointer:not([hidden])")];
  const isBig = (ring) => ring.offsetWidth > 8 && ring.offsetHeight > 8;
  const isRinged = () => rings().length && rings().every(isBig);
  // What has just appeared may still be growing.
  while (!isRinged() && performance.now() < deadline) await frame();
  const sentence = find('[data-lesson="text"]');
  if (!sentence || !next()) return { faults: ["there is nothing to tap"], stuck: true };
  const box = sentence.getBoundingClientRect();
  const table = find(".match").getBoundingClientRect();
  const point = next().matches("form *") ? middle(next()) : eyes.reach(next());
  function middle(element) {
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  }
  const faults = [
    sentence.scrollHeight > sentence.clientHeight + 2 && "the sentence does not fit",
    (box.top < table.bottom - 1 || box.bottom > innerHeight + 1) && "the sentence is out of place",
    !isRinged() && "what it points at is not in sight",
    !point && "the thing to tap is covered",
  ];
  return { place: place(), text: sentence.textContent, point, faults: faults.filter(Boolean) };
}"""


def take_lesson(player, after_looking=None, before_looking=None):
    """Tap what the open lesson asks for, to its end. Returns what was wrong on the way."""
    faults, place = [], None
    for _ in range(MOST_TAPS):
        if before_looking:
            before_looking()
            # It may have undone the last tap.
            place = None
        step = player.page.evaluate(INSPECT, place)
        if after_looking:
            after_looking()
        if step is None:
            return faults
        faults += [f"{fault}: {step.get('text', place)}" for fault in step["faults"]]
        if not step.get("point"):
            return faults
        if step["place"] == place:
            return [*faults, f"the tap did nothing: {step['text']}"]
        place = step["place"]
        player.page.touchscreen.tap(*step["point"])
    return [*faults, "the lesson does not end"]


def save_contact_sheet(page, pictures, width, path):
    """Lays the pictures out in rows of about 2000 pixels."""
    shown = min(width, 660)
    images = "".join(
        f'<img width="{shown}" src="data:image/jpeg;base64,{base64.b64encode(picture).decode()}"> '
        for picture in pictures
    )
    page.goto("about:blank")
    page.set_viewport_size({"width": 2000 // shown * (shown + 5), "height": 100})
    page.set_content(f'<body style="margin: 0; background: grey">{images}')
    page.screenshot(path=path, full_page=True)


def read_arguments():
    parser = argparse.ArgumentParser("python -m tests.browser.learner", description=__doc__)
    add = parser.add_argument
    add("lessons", nargs="+", metavar="GAME[.TOPIC]")
    add("--size", default="360x640", metavar="WIDTHxHEIGHT")
    add("--language", choices=["en", "it"], default="en")
    add("--out", type=Path, default=Path(tempfile.gettempdir()), metavar="FOLDER")
    return parser.parse_args()


def photograph(player, lesson, path):
    page, pictures = player.page, []
    game, _, topic = lesson.partition(".")
    if not page.goto(f"/games/{game}/lesson?topic={topic}").ok:
        return [f"it does not open. Try: scripts/lesson {game} {topic}"]
    page.wait_for_load_state("networkidle")
    faults = take_lesson(player, lambda: pictures.append(page.screenshot(type="jpeg")))
    save_contact_sheet(page, pictures, page.viewport_size["width"], path)
    print(path)
    return faults + player.errors


def main():
    wanted, faults = read_arguments(), []
    screen = dict(zip(("width", "height"), map(int, wanted.size.split("x")), strict=True))
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(folder) as server,
        sync_playwright() as playwright,
        chromium.launch(playwright) as browser,
    ):
        for lesson in wanted.lessons:
            player = Player(browser, server.url, screen=screen, language=wanted.language)
            path = wanted.out / f"lesson-{lesson}-{wanted.size}-{wanted.language}.png"
            faults += [f"{lesson}: {fault}" for fault in photograph(player, lesson, path)]
            player.close()
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
