import pytest
from playwright.sync_api import expect

from app.rules.registry import games
from tests.browser.refusals import forgive_refusal
from tests.support.server import ok


def names_at(player):
    return player.page.locator(".lobby-seat bdi")


@pytest.fixture
def ada(site):
    return site.guest("Ada")


@pytest.fixture
def code(ada):
    return ada.open_table("leader", empty=3)


@pytest.fixture
def host(new_player, ada, code):
    player = new_player(ada)
    player.open(f"/t/{code}")
    return player


def test_a_stranger_sits_with_one_field_and_one_tap(new_player, host, code):
    friend = new_player(language="it")
    friend.open(f"/t/{code}")
    friend.sit_as("<b>Ugo</b> 🐺")
    expect(names_at(host)).to_have_text(["Ada", "<b>Ugo</b> 🐺"])
    expect(friend.page.get_by_role("heading", name="Ci sei!")).to_be_visible()
    friend.press("leave")
    expect(names_at(host)).to_have_text(["Ada"])
    friend.press("sit")
    expect(names_at(host)).to_have_count(2)


def test_a_guest_is_told_of_a_slow_table_and_a_late_second_tap_keeps_the_seat(
    site, new_player, ada, code
):
    ok(ada.request("PATCH", f"/tables/{code}", json={"house": {"slow": True, "listed": True}}))
    nonno = new_player(site.guest("Nonno"))
    nonno.open(f"/t/{code}")
    expect(nonno.page.locator(".lobby-next")).to_contain_text("moves when they have time")
    expect(nonno.page.locator(".lobby-listing")).to_contain_text("Open to everyone")
    expect(nonno.page.locator('[data-action="list"]')).to_be_hidden()
    nonno.press("sit")
    leave = nonno.page.locator('[data-action="leave"]')
    expect(leave).to_be_visible()
    expect(leave).not_to_be_in_viewport()


def test_typing_survives_what_others_do(new_player, ada, code):
    friend = new_player()
    friend.open(f"/t/{code}")
    field = friend.page.get_by_label("Your name")
    field.press_sequentially("Nonna")
    ok(ada.post(f"/tables/{code}/seats", bot="random"))
    expect(names_at(friend)).to_have_count(2)
    friend.page.keyboard.type(" Pia\n")
    expect(friend.page.locator(".lobby-seat.mine bdi")).to_have_text("Nonna Pia")


@pytest.mark.parametrize("name", ["  ", "x" * 25])
def test_a_blank_or_long_name_is_explained(new_player, code, name):
    friend = new_player()
    friend.open(f"/t/{code}")
    friend.sit_as(name)
    expect(friend.page.get_by_text("up to 24 characters")).to_be_visible()
    forgive_refusal(friend)


def test_the_host_adds_and_removes_bots(host):
    expect(host.page.get_by_label("New bots")).to_have_value("easy")
    host.page.get_by_label("New bots").select_option(label="good bot")
    host.press("add-bot")
    expect(host.page.locator(".lobby-seat").nth(1)).to_contain_text("good bot")
    host.press("remove")
    expect(names_at(host)).to_have_text(["Ada"])


def test_a_variant_that_the_game_refuses_is_explained_and_put_back(host):
    host.page.get_by_role("button", name="3", exact=True).tap()
    expect(host.page.locator(".lobby-seat")).to_have_count(3)
    teams = host.page.get_by_role("switch", name="Two teams")
    teams.tap()
    expect(host.page.get_by_text("Playing in teams takes four players.")).to_be_visible()
    expect(teams).not_to_be_checked()
    forgive_refusal(host)


@pytest.mark.parametrize(("action", "seats"), [("start", 4), ("start-as-we-are", 2)])
def test_one_tap_starts_with_bots_or_without(site, host, ada, code, action, seats):
    ok(site.guest("Bob").post(f"/tables/{code}/seats"))
    expect(names_at(host)).to_have_count(2)
    host.page.get_by_role("switch", name="Several deals").tap()
    host.press(action)
    expect(host.page.locator("#match")).to_be_visible()
    table = ok(ada.get(f"/tables/{code}"))
    assert (len(table["seats"]), table["options"]["series"]) == (seats, True)


def test_the_link_is_copied_without_the_clipboard_api(site, host, code):
    host.page.evaluate("delete Navigator.prototype.clipboard")
    host.press("copy")
    expect(host.page.get_by_text("Copied!")).to_be_visible()
    host.open("/")
    host.page.get_by_label("Got a table code?").press("ControlOrMeta+v")
    host.page.keyboard.press("Enter")
    expect(host.page).to_have_url(f"{site.url}/t/{code}")


def test_the_qr_code_and_the_copy_button_are_in_sight_on_a_phone(host):
    code = host.page.locator(".lobby-invite img")
    assert code.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    expect(code).to_be_in_viewport(ratio=1)
    expect(host.page.locator('[data-action="copy"]')).to_be_in_viewport(ratio=0.5)


def test_the_rules_can_be_read_while_waiting(host):
    host.page.get_by_text("How to play").tap()
    expect(host.page.locator(".lobby .rules-summary li")).to_have_count(5)


def test_a_child_who_cannot_type_sits_down_as_a_monster(new_player, ada, code):
    ok(ada.request("PUT", f"/tables/{code}/seats/0/avatar", json={"avatar": 0}))
    child = new_player()
    child.open(f"/t/{code}")
    child.press("pick-monster")
    expect(child.page.get_by_role("button", name="Pink")).to_be_disabled()
    for action in ("colour-green", "shape-1", "sit"):
        child.press(action)
    expect(child.page.locator(".lobby-seat.mine bdi")).to_have_text("Sprout")
    portrait = child.page.locator(".lobby-seat.mine .avatar .art")
    expect(portrait).to_have_attribute("data-art", "fig-green-1")
    child.press("change-monster")
    with child.page.expect_response("**/api/v1/me"):
        child.press("colour-blue")
    expect(portrait).to_have_attribute("data-art", "fig-blue-1")
    assert child.faults() == []
    child.open("/me")
    expect(child.page.get_by_role("button", name="Blue")).to_have_attribute("aria-pressed", "true")


def test_house_rules_are_folded_away_shown_to_all_and_remembered(site, new_player, ada):
    rule = next(each for each in games()["spaccafamiglie"].info.options if each.house_rule)
    bob = site.guest("Bob")
    code = ada.open_table("spaccafamiglie", bob)
    host, guest = new_player(ada), new_player(bob)
    for player in (host, guest):
        player.open(f"/t/{code}")
    guest.page.get_by_text("How to play").tap()
    switch = host.page.locator(f'[data-variant="{rule.name}"]')
    expect(switch).to_be_hidden()
    host.press("house-rules")
    with host.page.expect_response(f"**/tables/{code}"):
        switch.tap()
    expect(guest.page.locator(".lobby .house-rule-list li")).to_have_count(1)
    expect(guest.page.locator(".lobby .rules-house li")).to_have_count(1)

    menu = host.page.locator('select[name="game"]')
    for game, name in (("leader", "Leader"), ("spaccafamiglie", "Spaccafamiglie")):
        menu.select_option(game)
        expect(host.page.locator(".lobby-bar h1")).to_have_text(name)
    expect(switch).to_be_checked()
    host.open("/games/spaccafamiglie")
    host.press("play-friends")
    expect(host.page.get_by_text("House rules: one is on")).to_be_visible()


def test_a_remembered_house_rule_that_is_gone_does_not_stop_a_table(new_player, ada):
    host = new_player(ada)
    host.open("/games/leader")
    host.page.evaluate("""localStorage["tavolata.house-rules.leader"] = '{"gone":true}'""")
    host.press("play-friends")
    expect(names_at(host)).to_have_text(["Ada"])
    forgive_refusal(host)
