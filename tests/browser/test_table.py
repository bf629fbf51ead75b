"""The renderer, given positions that the rules set up, with no socket in between."""

import pytest
from playwright.sync_api import expect

from app.rules.skattomostro.deck import MONSTERS
from tests.browser.player import PHONE


def test_twenty_cards_and_eight_players_fit_a_small_phone(screen):
    hand = [face.id for face in MONSTERS[:20]]
    table = screen("mostro", 8, hand0=" ".join(hand), monsters="black-1")
    sight = table.player.look(patience=0)
    assert not sight["scrolls"]
    for face in hand:
        card = table.page.locator(f'.hand [data-face="{face}"]')
        assert card.evaluate("card => eyes.reach(card)"), face
        assert card.bounding_box()["width"] >= 40
    for seat in table.page.locator(".seat").all():
        expect(seat).to_be_in_viewport(ratio=0.95)


def test_a_double_tap_sends_one_move(screen):
    table = screen("leader", 2, hand0="red-1 red-2 red-3")
    table.tap("red-2")
    table.tap("red-3")
    assert table.sent == [table.answer("red-2")]


def test_a_card_that_cannot_be_played_says_so_and_the_line_names_whom_we_wait_for(screen):
    table = screen("leader", 2, first=1, hand0="red-1 red-2 red-3")
    expect(table.page.locator(".prompt")).to_contain_text("Waiting for")
    table.tap("red-1")
    assert "Wait: it isn't your turn yet" in table.page.evaluate("said")
    assert table.sent == []


@pytest.mark.parametrize(("calm", "flights"), [(False, 1), (True, 0)])
def test_a_card_flies_unless_motion_is_reduced(screen, calm, flights):
    table = screen("leader", 2, calm=calm, first=1, hand1="red-1 red-2 red-3")
    expect(table.page.locator(".layer .card")).to_have_count(0)
    assert table.play(1, "red-2") == flights
    expect(table.page.locator(".layer .card")).to_have_count(0)
    expect(table.page.locator('[data-id="trick"] [data-face="red-2"] svg')).to_be_visible()


@pytest.mark.parametrize("seat", [0, 1, 7])
def test_a_long_shout_by_a_seat_at_the_edge_stays_on_the_screen(screen, seat):
    table = screen("mostro", 8)
    shout = {"type": "shout", "text": {"key": "Mostro! " * 6, "seat": seat}}
    box = table.page.evaluate(
        """async shout => {
          await patch({ ops: [], events: [shout] });
          return document.querySelector(".shout").getBoundingClientRect().toJSON();
        }""",
        shout,
    )
    assert 0 <= box["left"] < box["right"] <= PHONE["width"]
    assert 0 <= box["top"] < box["bottom"] <= PHONE["height"]


def test_a_number_changes_without_its_picture_being_built_again(screen):
    table = screen("leader", 2)
    coins = {"kind": "counter", "at": "seat1", "art": "sym-red", "number": 1}
    change = "op => patch({ ops: [op], events: [] })"
    table.page.evaluate(change, {"op": "add", "path": "/pieces/coins", "value": coins})
    counter = table.page.locator('[data-id="coins"]')
    picture = counter.locator("svg").element_handle()
    for value, kept in (coins | {"number": 2}, True), (coins | {"art": "sym-blue"}, False):
        table.page.evaluate(change, {"op": "replace", "path": "/pieces/coins", "value": value})
        expect(counter).to_have_text(str(value["number"]))
        assert picture.evaluate("svg => svg.isConnected") == kept


def test_the_log_says_it_in_words_and_pictures_and_to_a_screen_reader(screen):
    table = screen("skattomostro", 2, first=1, hand0="blue-1", hand1="red-1 red-2")
    table.play(1, "red-2")
    said = "played the red 2"
    expect(table.page.locator('.match > [aria-live="polite"]')).to_contain_text(said)
    expect(table.page.locator(".hand").get_by_role("button", name="blue 1")).to_be_visible()
    table.page.locator(".log summary").tap()
    expect(table.page.locator(".log li", has_text=said).locator("svg")).to_be_visible()


def test_on_my_turn_a_card_that_is_not_allowed_says_so(screen):
    table = screen("mostro", 2, hand0="red-1 blue-2", monsters="red-3")
    table.player.tap(".hand [aria-disabled]")
    assert table.page.evaluate("said").count("That card can't be played now") == 1
    assert table.sent == []


def test_the_rules_open_over_the_table_and_close_again(screen):
    table = screen("leader", 2, hand0="red-1 red-2 red-3")
    table.player.press("rules")
    rules = table.page.get_by_role("dialog", name="Leader")
    expect(rules.locator(".rules-summary li")).to_have_count(5)
    assert not table.player.faults()
    table.player.press("close")
    table.tap("red-2")
    assert table.sent == [table.answer("red-2")]


@pytest.mark.parametrize("size", [(768, 1024), (1024, 768), (640, 360)])
def test_eight_players_fit_a_tablet_and_a_phone_on_its_side(screen, size):
    table = screen("mostro", 8)
    table.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    sight = table.player.look()
    assert sight["ready"]
    assert not sight["scrolls"]
    for seat in table.page.locator(".seat").all():
        expect(seat).to_be_in_viewport(ratio=0.9)


def test_cards_buried_in_a_pile_are_spread_out_when_one_must_be_chosen(screen):
    table = screen("skattomostro", 2, hand0="albumdeiricordi", discards="red-1 blue-2 pink-3")
    table.play(0, "albumdeiricordi")
    expect(table.page.locator(".tray .lit")).to_have_count(3)
    table.tap("red-1")
    assert table.sent == [table.answer("red-1")]


def test_pressing_a_card_explains_it_and_does_not_play_it(screen):
    table = screen("leader", 2, hand0="red-1")
    table.page.locator('.hand [data-face="red-1"]').hover()
    table.page.mouse.down()
    expect(table.page.locator(".help")).to_contain_text("beats a lower card")
    table.page.mouse.up()
    assert table.sent == []


def test_a_hand_can_be_sorted(screen):
    table = screen("leader", 2, hand0="red-2 blue-3 green-1")

    def order():
        return table.page.locator(".hand .card").evaluate_all("all => all.map(c => c.dataset.face)")

    assert order() == ["blue-3", "green-1", "red-2"]
    table.player.press("menu")
    table.page.get_by_label("By number").check()
    assert order() == ["green-1", "red-2", "blue-3"]
