"""Every game on every screen; and that the audit would notice if something were wrong."""

import pytest
from playwright.sync_api import expect

from app.rules.registry import games
from tavolata.testing import position
from tests.browser.audit.auditor import SCREENS, in_words
from tests.browser.audit.moments import Moment, moments_after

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


def assert_caught(table, fault, selector, style):
    """Gives these parts of the table a faulty style for one look."""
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
    parts.evaluate_all("all => all.forEach((part) => (part.style.cssText = part.dataset.before))")


@pytest.mark.parametrize("game", games())
def test_nothing_is_wrong_on_any_screen(game, fed):
    table = fed(game, language="it")
    found = table.run(table.moments)
    assert not found, f"See it with: scripts/audit {game} --sheet FOLDER\n{in_words(found)}"


def test_nor_when_the_fisherman_makes_one_choose_among_four_rivals(fed):
    table = fed("raiders", language="it")
    options = dict.fromkeys(["lost_treasure", "cursed_loot", "castaway_fisherman"], True)
    # The reserve is empty, so a doubloon must come from whoever is richest.
    state = {"doubloons": [0, 5, 5, 5, 5]}
    deals = (position(table.rules, 5, options=options, state=state, seed=str(n)) for n in range(50))
    played = (moments_after(deal.match, table.summary, most_moves=4) for deal in deals)
    moment = next(each["take_from_whom"] for each in played if "take_from_whom" in each)
    assert len(moment.view["prompt"]["options"]) == 4
    found = table.run([moment])
    assert not found, in_words(found)

    table.page.set_viewport_size(SCREENS["360x640"])
    table.show(moment)
    in_one_row = "flex: none; width: 20%; min-width: 0; white-space: nowrap"
    assert_caught(
        table, "text leaves its box: .actions", ".actions .btn, .actions .btn *", in_one_row
    )


def test_a_shout_lies_on_the_seat_that_it_is_about(fed):
    table = fed("mostro")
    # A shout is gone in two seconds, which a busy machine may miss.
    table.page.evaluate("() => { window.setTimeout = () => 0; }")
    view = table.moment("away").view
    for seat in set(range(8)) - {view["seat"]}:
        shout = {"type": "shout", "text": {"key": "you", "seat": seat}}
        table.show(Moment("shout", view, events=[shout]))
        expect(table.page.locator(f'.shout[data-seat="{seat}"]')).to_be_visible()
        assert table.faults() == []
    assert_caught(table, "shout on the wrong seat", ".shout", "margin-top: 10em")


def test_an_away_banner_over_the_rivals_is_caught(fed):
    table = fed("skattomostro")
    table.show(table.moment("away"))
    assert table.faults() == []
    assert_caught(table, "overlap: .seat.rival", ".holdup", "top: -29em; height: 8em")


def test_each_kind_of_fault_is_caught(fed):
    table = fed("skattomostro")
    table.show(table.moment("play_card"))
    assert table.faults() == []
    for fault, (selector, style) in PLANTED.items():
        assert_caught(table, fault, selector, style)
