"""The player due next picks a card during a window, and it is played only if nobody claims."""

import pytest
from playwright.sync_api import expect

PICKED = ".hand [aria-pressed]"


@pytest.fixture
def window(screen):
    """Three players, just after seat `first` has played a Monster. Seat 1 holds a Flash."""

    def open_after(first=2, mine="red-1 red-2"):
        hands = {"hand0": mine, "hand1": "blue-1 skatto-flash", "hand2": "blue-2 blue-3"}
        table = screen("skattomostro", 3, first=first, timed=True, **hands)
        table.play(first, f"blue-{first}")
        return table

    return open_after


def close(table):
    table.match.time_up()
    table.show_last_move()


def test_the_last_card_picked_is_played_and_nothing_is_sent_before(window):
    table = window()
    line = table.page.locator(".prompt")
    expect(line).to_have_text("You're next: pick your card now")
    table.tap("red-1")
    table.tap("red-2")
    expect(line).to_have_text("If nobody jumps in, you play red 2")
    expect(table.page.locator(PICKED)).to_have_attribute("data-face", "red-2")
    assert table.sent == []
    close(table)
    assert table.sent == [table.answer("red-2")]


def test_a_card_can_be_picked_after_passing(window):
    table = window()
    table.play(0, "pass")
    table.tap("red-2")
    close(table)
    assert table.sent == [table.answer("red-2")]


def test_a_second_tap_puts_the_card_back(window):
    table = window()
    table.tap("red-2")
    table.tap("red-2")
    close(table)
    assert (table.match.asked, table.sent) == ([0], [])


def test_a_claim_by_someone_else_drops_the_pick(window):
    table = window()
    table.tap("red-2")
    table.play(1, "skatto-flash")
    expect(table.page.locator(PICKED)).to_have_count(1)
    close(table)
    expect(table.page.locator(PICKED)).to_have_count(0)
    assert table.sent == []


def test_tapping_a_flash_claims_and_drops_the_pick(window):
    table = window(mine="red-2 skatto-flash")
    table.tap("red-2")
    table.tap("skatto-flash")
    expect(table.page.locator(PICKED)).to_have_attribute("data-face", "skatto-flash")
    assert table.sent == [table.answer("skatto-flash")]


def test_a_page_that_missed_the_end_of_the_window_plays_nothing(window):
    table = window()
    table.tap("red-2")
    table.match.time_up()
    table.page.evaluate("now => show({ ...now, table: view.table })", table.match.view(0))
    expect(table.page.locator(".hand .lit")).to_have_count(2)
    assert table.sent == []


def test_only_the_player_due_next_can_pick(window):
    table = window(first=1)
    table.tap("red-2")
    assert "That card can't be played now" in table.page.evaluate("said")
    expect(table.page.locator(PICKED)).to_have_count(0)
