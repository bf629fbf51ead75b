"""Pan and zoom, on a board that has outgrown a phone."""

import pytest
from playwright.sync_api import expect

#: Twenty cards in a row, with the only 1 and the only pink card at its two ends.
FILLING = [
    f"{family}-{value}"
    for family in ("red", "blue", "green", "black", "orange", "purple")
    for value in (2, 3, 4)
]
STRIP = " ".join(f"{face}@{x},0" for x, face in enumerate(["yellow-1", *FILLING, "pink-5"]))
IN_SIGHT = """all => all.map((lit) => lit.getBoundingClientRect())
  .filter(({ left, right }) => left >= 0 && right <= innerWidth).length"""


@pytest.fixture
def strip(screen):
    return lambda deck, first=0: screen(
        "monster-lands", 2, map=STRIP, deck=f"{deck} ...", first=first
    )


def place(table, id):
    return table.page.locator(f'.place[data-id="{id}"]')


def width(table):
    return place(table, "9,0").bounding_box()["width"]


def touch(table, *moments):
    """Fingers that land on the first points given, move through the others, and lift."""
    device = table.page.context.new_cdp_session(table.page)
    for number, points in enumerate([*moments, []]):
        kind = "touchEnd" if not points else "touchMove" if number else "touchStart"
        fingers = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(points)]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


def test_as_many_lit_places_as_fit_come_into_sight_large_enough_to_tap(strip):
    """Six lie beside the orange cards, and three far away beside the 1."""
    table = strip("pink-2 orange-1", first=1)
    expect(place(table, "0,0")).not_to_be_in_viewport()
    table.play(1, "20,0")
    expect(table.page.locator(".board .lit")).to_have_count(9)
    assert table.page.locator(".board .lit").evaluate_all(IN_SIGHT) == 6
    assert width(table) >= 38


def test_a_card_laid_by_a_rival_comes_into_sight(strip):
    table = strip("pink-1 skatto-base yellow-5", first=1)
    expect(place(table, "0,0")).not_to_be_in_viewport()
    table.play(1, "-1,0")
    expect(place(table, "-1,0")).to_be_in_viewport(ratio=1)


def test_the_buttons_zoom_out_to_the_whole_board_and_in_again(strip):
    table = strip("pink-1")
    for _ in range(5):
        table.page.locator(".lens button").first.tap()
    for end in "-1,0", "20,0":
        expect(place(table, end)).to_be_in_viewport(ratio=0.9)
    small = width(table)
    table.page.locator(".lens button").last.tap()
    assert width(table) > small


def test_two_fingers_zoom_and_one_pans(strip):
    table = strip("pink-1", first=1)
    before = width(table)
    touch(table, *([(180 - apart, 300), (180 + apart, 300)] for apart in (40, 50, 60, 70, 80)))
    table.page.wait_for_function(
        "([cell, least]) => cell.offsetWidth > least",
        arg=[place(table, "9,0").element_handle(), before * 1.3],
    )
    viewport = table.page.locator(".board .viewport")
    left = viewport.evaluate("view => view.scrollLeft")
    touch(table, *([(x, 300)] for x in range(60, 300, 30)))
    table.page.wait_for_function(
        "([view, left]) => view.scrollLeft < left - 100", arg=[viewport.element_handle(), left]
    )


def test_dragging_from_a_lit_place_pans_and_plays_nothing(strip):
    table = strip("yellow-5")
    mouse = table.page.mouse
    lit = place(table, "0,1")
    lit.scroll_into_view_if_needed()
    box = lit.bounding_box()
    mouse.move(box["x"] + 30, box["y"] + 20)
    mouse.down()
    mouse.move(box["x"] + 5, box["y"] + 20, steps=5)
    mouse.up()
    assert (lit.bounding_box()["x"], table.sent) == (box["x"] - 25, [])
    lit.click()
    assert len(table.sent) == 1
