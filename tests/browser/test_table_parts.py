"""What the renderer gives every game: the tray, the standings and the match's clock."""

from copy import deepcopy

from playwright.sync_api import expect

from tests.browser.audit.auditor import SCREENS
from tests.browser.audit.moments import Moment


def changed(moment, table=None, result=None):
    view = deepcopy(moment.view)
    view["table"] |= table or {}
    if result:
        view["result"] |= result
    return Moment(moment.name, view)


def test_cards_on_offer_can_be_put_away_and_brought_back(fed):
    table = fed("skattomostro")
    table.show(table.moment("choose_from_album"))
    tray = table.page.locator(".tray")
    table.player.press("fold")
    expect(tray).to_be_hidden()
    assert table.faults() == []
    table.player.press("unfold")
    table.player.tap(".tray .lit")
    assert [frame["type"] for frame in table.page.evaluate("sent")] == ["move"]


def test_on_a_sideways_phone_a_full_tray_leaves_the_middle_in_sight(screen):
    numbers = range(1, 7)
    monsters = " ".join(f"{each}-{n}" for each in ("red", "blue", "green", "pink") for n in numbers)
    table = screen("skattomostro", 2, hand0="albumdeiricordi", discards=monsters)
    table.page.set_viewport_size(SCREENS["640x360"])
    table.play(0, "albumdeiricordi")
    expect(table.page.locator(".tray .lit")).to_have_count(24)
    tray, cage = (table.page.locator(part).bounding_box() for part in (".tray", ".cage"))
    assert tray["y"] + tray["height"] <= cage["y"]


def test_a_lost_solitaire_has_no_rank(fed):
    table = fed("mostro-solitario")
    table.show(changed(table.moment("result"), result={"winners": [], "ranks": [1]}))
    expect(table.page.locator(".standings .rank")).to_have_text([""])


def test_a_team_has_its_score_once(fed):
    table = fed("match-day")
    sheet = [{"label": {"key": "points"}, "values": [7, 4, 7, 4]}]
    result = {"winners": [0, 2], "scores": [3, 1, 3, 1], "ranks": [1, 3, 1, 3], "sheet": sheet}
    table.show(changed(table.moment("result"), {"teams": [0, 1, 0, 1]}, result))
    expect(table.page.locator(".standings .total")).to_have_text(["3", "1"])
    expect(table.page.locator(".score-sheet tbody td")).to_have_text(["7", "4"])
    expect(table.page.locator(".standings .player").first).to_have_text("Massimiliano, Mariagrazia")


def test_the_clock_of_a_timed_match_runs_down_but_not_while_it_is_paused(fed):
    table = fed("leader")
    clock, moment = table.page.get_by_role("timer"), table.moments[0]
    table.show(changed(moment, {"ends_in": 125_000, "paused": 0}))
    expect(clock).to_have_text("2:05")
    table.page.clock.set_fixed_time(1000)
    table.show(changed(moment, {"ends_in": 125_000, "paused": None}))
    table.page.clock.set_fixed_time(1060)
    expect(clock).to_have_text("1:05")
    pause = {"op": "add", "path": "/table/paused", "value": 0}
    table.page.evaluate("op => feed({ type: 'patch', seq: 1, events: [], ops: [op] })", pause)
    table.page.clock.set_fixed_time(1090)
    expect(clock).to_have_text("1:05")
    table.show(changed(moment, {"ends_in": None}))
    expect(clock).to_be_hidden()


def test_a_vote_hides_neither_the_rivals_nor_the_hand(fed):
    table = fed("leader")
    table.show(changed(table.moment("play_card"), {"abandon": [1]}))
    notice = table.page.locator('.holdup[data-kind="vote"]').bounding_box()
    rivals = [each.bounding_box() for each in table.page.locator(".rival .who").all()]
    assert max(box["y"] + box["height"] for box in rivals) <= notice["y"]
    assert notice["y"] + notice["height"] <= table.page.locator(".prompt").bounding_box()["y"]
