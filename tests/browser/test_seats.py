"""One person on several devices, and several people on one."""

import json
import random

from playwright.sync_api import expect

from tests.browser.player import DESKTOP
from tests.support.server import Client, ok


def faces_in(player):
    return set(
        player.page.locator("[data-face]").evaluate_all("all => all.map(it => it.dataset.face)")
    )


def hand_of(client):
    view = client.catch_up()
    return {card["face"] for card in view["zones"][f"hand{view['seat']}"]["cards"].values()}


def lift_curtain_for(player, name):
    expect(player.page.locator(".curtain h1")).to_have_text(f"Pass it to {name}")
    assert not player.page.locator("[data-face], [data-tap], .log li").count()
    player.press("lift-curtain")


def test_two_tabs_on_one_seat_both_play(site, new_player):
    guest = site.guest()
    code = guest.open_table("leader", bots=1)
    guest.start(code)
    ada = new_player(guest)
    tabs = [ada.page, ada.context.new_page()]
    for tab in tabs:
        tab.goto(f"/t/{code}")
    for tab in tabs:
        face = tab.locator(".hand .lit").last.get_attribute("data-face")
        card = f'.hand [data-face="{face}"]'
        tab.locator(card).press("Enter")
        for each in tabs:
            expect(each.locator(".hand")).to_be_visible()
            expect(each.locator(card)).to_have_count(0)


def test_a_link_brings_my_seat_to_another_device_until_i_sign_it_out(site, new_player):
    guest = site.guest("D'Amico")
    code = guest.open_table("leader", bots=1)
    guest.start(code)
    phone, laptop = new_player(guest), new_player(screen=DESKTOP)
    phone.open("/me")
    phone.press("link")
    expect(phone.page.locator(".qr svg")).to_be_visible()
    assert not phone.faults()

    laptop.open(phone.page.locator(".secret code").inner_text())
    laptop.page.reload()
    assert not laptop.faults()
    laptop.press("sign-in")
    expect(laptop.page.locator(".pill.me")).to_have_text("D'Amico")
    laptop.page.locator(".open-tables a").tap()
    expect(laptop.page.locator(".hand")).to_be_visible()

    phone.page.reload()
    phone.press("sign-out-others")
    expect(laptop.page.locator(".seat.rival")).to_have_count(2)
    expect(laptop.page.locator(".hand")).to_have_count(0)


def test_a_recovery_code_a_new_name_a_token_a_download_and_the_end(site, new_player):
    ada = new_player(site.guest("Ada"))
    ada.open("/me")
    ada.press("recovery")
    code = ada.page.locator(".secret code").inner_text()
    ada.context.clear_cookies()
    ada.open("/me")
    ada.page.locator('[name="key"]').fill(code.upper())
    ada.press("sign-in")
    ada.page.locator(".pill.me").tap()

    ada.page.locator('[data-task="rename"] input').fill("<b>Ugo</b>")
    ada.press("rename")
    expect(ada.page.locator("h1")).to_have_text("<b>Ugo</b>")
    ada.page.locator('[data-task="token"] input').fill("a/b")
    ada.press("token")
    script = {"Authorization": f"Bearer {ada.page.locator('.secret code').inner_text()}"}
    assert ok(site.http.get("/api/v1/me", headers=script))["name"] == "<b>Ugo</b>"
    with ada.page.expect_download() as download:
        ada.press("download")
    assert json.loads(download.value.path().read_bytes())["tokens"][-1]["label"] == "a/b"

    ada.page.locator("summary").tap()
    ada.press("erase")
    expect(ada.page.locator(".games")).to_be_visible()
    expect(ada.page.locator(".pill.me")).to_have_count(0)
    assert site.http.get("/api/v1/me", headers=script).status_code == 401


def test_a_form_cannot_be_sent_before_its_script_has_come(site, new_player):
    ada, held = new_player(site.guest("Ada")), []
    ada.page.route("**/me.js*", lambda route: held.append(route))
    with ada.page.expect_request("**/me.js*"):
        ada.page.goto("/me", wait_until="commit")
    rename = ada.page.locator('[data-action="rename"]')
    expect(rename).to_be_disabled()
    held[0].continue_()
    expect(rename).to_be_enabled()


def test_the_home_page_marks_the_tables_that_wait_for_me(site, new_player):
    ada, bob = site.guest("Ada"), site.guest("Niccolò 🐺")
    for host, friend in ((ada, bob), (bob, ada)):
        host.start(host.open_table("leader", friend))
    ada.open_table("amigos", empty=1)
    phone = new_player(ada)
    phone.open("/")
    tables = phone.page.locator(".open-tables a")
    expect(tables.locator("small")).to_have_text(["Your turn", "Not started yet", "In progress"])
    expect(tables.first).to_contain_text("Niccolò 🐺")
    assert not phone.faults()


def test_a_child_shares_the_device_and_no_hand_is_behind_the_curtain(site, new_player):
    guest = site.guest("Ada")
    code = guest.open_table("leader", empty=1)
    ada = new_player(guest)
    ada.open(f"/t/{code}")
    ada.page.locator(".lobby-children summary").tap()
    ada.page.locator('[name="child"]').fill("Mia")
    ada.press("add-child")
    expect(ada.page.locator(".lobby-seat").last).to_contain_text("Miawith Ada")
    ada.press("start")

    lift_curtain_for(ada, "Ada")
    [mia] = ok(guest.get("/me/children"))["items"]
    hands = [hand_of(Client(guest.dial(code, query))) for query in ("", f"?as={mia['id']}")]
    assert faces_in(ada) >= hands[0]
    assert not faces_in(ada) & hands[1]
    ada.act(ada.look())
    lift_curtain_for(ada, "Mia")
    assert faces_in(ada) >= hands[1]
    assert len(faces_in(ada) & hands[0]) == 1

    ada.press("menu")
    ada.press("pass-device")
    lift_curtain_for(ada, "Ada")
    expect(ada.page.locator(".prompt")).to_have_text("Waiting for Mia…")
    ada.page.reload()
    expect(ada.page.locator(".curtain h1")).to_have_text("Pass it to Mia")
    assert not ada.faults()


def test_a_secret_question_for_all_goes_to_each_in_turn(site, new_player):
    guest = site.guest("Ada")
    code = guest.open_table("skatto-in-campo", empty=1)
    ok(guest.post(f"/tables/{code}/seats", child=ok(guest.post("/me/children", name="Mia"))["id"]))
    guest.start(code)
    watcher = site.stranger.connect(code)
    assert watcher.view["waiting"]["seats"] == [0, 1]
    ada = new_player(guest)
    ada.open(f"/t/{code}")

    for name in ("Ada", "Mia"):
        lift_curtain_for(ada, name)
        asked = ada.look()["prompt"]
        while (sight := ada.look(patience=0))["prompt"] == asked:
            ada.act(sight)
    assert len(ada.taps) == 2
    watcher.until(lambda view: view["waiting"] and view["waiting"]["seats"] == [0])


def test_a_timed_window_waits_for_each_person_on_the_device(site, new_player):
    guest = site.guest("Ada")
    code = guest.open_table("skattomostro", empty=1)
    ok(guest.post(f"/tables/{code}/seats", child=ok(guest.post("/me/children", name="Mia"))["id"]))
    guest.start(code)
    [mia] = ok(guest.get("/me/children"))["items"]
    seats = [Client(guest.dial(code, query)) for query in ("", f"?as={mia['id']}")]
    dice = random.Random(0)
    while not all(asked := [seat.catch_up()["prompt"] for seat in seats]):
        assert not seats[0].view["result"], "no window stayed open"
        for seat, prompt in zip(seats, asked, strict=True):
            # A window that has only just opened must stay open.
            if prompt and len(seat.view["waiting"]["seats"]) == 1:
                seat.move(dice)
    ada = new_player(guest)
    ada.open(f"/t/{code}")

    for name, prompt in zip(("Ada", "Mia"), asked, strict=True):
        lift_curtain_for(ada, name)
        assert ada.look()["prompt"] == prompt["id"]
        ada.tap("[data-option]")
    seats[1].until(lambda view: view["prompt"] != asked[1])
