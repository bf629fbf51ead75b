"""A tap does what was meant, once."""

import pytest
from playwright.sync_api import expect

from tests.support.server import ok

CHOSEN = ".hand [aria-pressed]"
#: A button that puts another in its place, beside one that was there all along.
BUTTONS = """() => {
  window.pressed = [];
  const button = (name, left) => {
    const made = Object.assign(document.createElement("button"), { id: name });
    made.style.cssText = `position: fixed; z-index: 99; top: 0; left: ${left}px; padding: 20px`;
    made.addEventListener("click", () => pressed.push(name));
    return made;
  };
  document.body.append(button("first", 0), button("neighbour", 40));
  first.addEventListener("click", () => first.replaceWith(button("new", 0)));
}"""


def stop_time(player):
    """However busy the machine is, two taps are now a double tap."""
    player.page.clock.install(time=0)
    player.page.clock.pause_at(3600)


@pytest.fixture
def buttons(new_player):
    player = new_player(guarded=True)
    stop_time(player)
    player.open("/")
    player.page.evaluate(BUTTONS)
    player.page.touchscreen.tap(30, 20)
    return player.page


def test_what_has_just_appeared_under_a_tap_ignores_the_next_for_a_moment(buttons):
    buttons.touchscreen.tap(33, 22)
    assert buttons.evaluate("pressed") == ["first"]
    buttons.clock.run_for(600)
    buttons.touchscreen.tap(33, 22)
    assert buttons.evaluate("pressed") == ["first", "new"]


def test_what_was_already_there_takes_quick_taps_and_keys_never_wait(buttons):
    buttons.locator("#new").press("Enter")
    for _ in range(2):
        buttons.touchscreen.tap(48, 20)
    assert buttons.evaluate("pressed") == ["first", "new", "neighbour", "neighbour"]


def test_a_neighbour_that_slides_under_the_finger_waits_too(buttons):
    buttons.locator("#neighbour").evaluate(
        "button => (button.style.cssText += 'left: 0; z-index: 100')"
    )
    buttons.touchscreen.tap(30, 20)
    assert buttons.evaluate("pressed") == ["first"]


def test_a_double_tap_on_remove_seats_no_bot(site, new_player):
    ada = site.guest("Ada")
    code = ada.open_table("leader", bots=1)
    host = new_player(ada, guarded=True)
    stop_time(host)
    host.open(f"/t/{code}")
    remove = host.page.locator('[data-action="remove"]')
    expect(remove).to_be_visible()
    point = remove.evaluate("(button) => (button.scrollIntoView(), eyes.reach(button))")
    host.page.touchscreen.tap(*point)
    expect(remove).to_have_count(0)
    requests = []
    host.page.on("request", requests.append)
    host.page.touchscreen.tap(*point)
    host.page.evaluate("fetch('/healthz')")
    assert [request.url for request in requests if request.method != "GET"] == []
    assert ok(ada.get(f"/tables/{code}"))["seats"][1] is None


def test_a_double_tap_on_play_again_asks_once(fed):
    table = fed("leader")
    table.show(table.moment("result"))
    table.page.locator('[data-action="rematch"]').evaluate(
        "button => (button.click(), button.click())"
    )
    assert table.page.evaluate("sent") == [{"type": "again"}]


def ask_for_second_taps(table):
    table.player.press("menu")
    table.page.get_by_label("Ask for a second tap").check()
    table.player.press("close")


def test_a_player_can_ask_for_a_second_tap_on_a_card(screen):
    table = screen("skattomostro", 2, hand0="red-1 red-2")
    ask_for_second_taps(table)
    table.tap("red-1")
    table.tap("red-2")
    expect(table.page.locator(".prompt")).to_have_text("Tap again to confirm")
    expect(table.page.locator(CHOSEN)).to_have_attribute("data-face", "red-2")
    assert table.sent == []
    table.tap("red-2")
    assert table.sent == [table.answer("red-2")]


@pytest.fixture
def window(screen):
    """Seat 1 has played a Monster, and seat 0 may jump in with a Flash."""
    hands = {"hand0": "red-2 skatto-flash", "hand1": "blue-1 blue-4", "hand2": "blue-2 blue-3"}
    table = screen("skattomostro", 3, first=1, timed=True, **hands)
    table.play(1, "blue-1")
    return table


def test_a_button_waits_for_the_second_tap_too(window):
    ask_for_second_taps(window)
    window.player.tap("[data-option]")
    assert window.sent == []
    window.player.tap("[data-option][aria-pressed]")
    assert window.sent == [window.answer("pass")]


def test_a_claim_stays_marked_until_its_window_closes(window):
    window.tap("skatto-flash")
    window.play(0, "skatto-flash")
    expect(window.page.locator(CHOSEN)).to_have_attribute("data-face", "skatto-flash")
    expect(window.page.locator(".prompt")).to_contain_text("Got it!")
    window.match.time_up()
    window.show_last_move()
    expect(window.page.locator(CHOSEN)).to_have_count(0)
    expect(window.page.locator(".prompt")).not_to_contain_text("Got it!")


def test_a_call_pressed_while_the_move_is_on_its_way_is_made_when_it_arrives(screen):
    table = screen("mostro", 2, hand0="skatto-flash red-2")
    played = table.answer("skatto-flash")
    table.tap("skatto-flash")
    table.page.locator(".me .unlit").tap()
    assert table.sent == [played]
    table.play(0, "skatto-flash")
    assert table.sent == [played, table.answer("mostro")]
