"""Every game on every screen; and that the audit would notice if something were wrong."""

import pytest

from app.rules.registry import games
from tests.browser.audit.auditor import in_words

PLANTED = {
    "cannot be hit: .bar .round": (".log", "right: 100px"),
    "too small to tap: .hand .card": (".hand", "--card: 20px"),
    "too small to read: .centre": (".content", "--card: 20px"),
    "off the screen: .hand .card": (".hand", "top: 2em"),
    "overlap: .centre": (".prompt", "position: absolute; top: 38%; width: 100%; height: 25%"),
    "text leaves its box: .prompt": (".prompt", "width: 4em; white-space: nowrap"),
    "name cut short: .seat.rival": (".rival .name", "max-width: 3em"),
    "focus does not show: .hand .card": (".hand .lit", "opacity: 0.02"),
}


@pytest.mark.parametrize("game", games())
def test_nothing_is_wrong_on_any_screen(game, fed):
    table = fed(game, language="it")
    found = table.run(table.moments)
    assert not found, f"See it with: scripts/audit {game} --sheet FOLDER\n{in_words(found)}"


def test_each_kind_of_fault_is_caught(fed):
    table = fed("skattomostro")
    table.show(table.moment("play_card"))
    assert table.faults() == []
    for fault, (selector, style) in PLANTED.items():
        parts = table.page.locator(selector)
        parts.evaluate_all(
            """(all, style) => all.forEach((part) => {
              part.dataset.before = part.style.cssText;
              part.style.cssText += style;
            })""",
            style,
        )
        found = [*table.faults(), *(table.focus_faults() if "focus" in fault else ())]
        assert any(each.startswith(fault) for each in found), (fault, found)
        parts.evaluate_all(
            "all => all.forEach((part) => (part.style.cssText = part.dataset.before))"
        )
