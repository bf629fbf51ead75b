"""Finding a table, sharing a tablet, and getting back in without the cookie."""

import re

from playwright.sync_api import expect

from tests.support.server import ok


def hand_of(player):
    cards = player.page.locator(".hand [data-face]")
    expect(cards.first).to_be_visible()
    return set(cards.evaluate_all("all => all.map(it => it.dataset.face)"))


def test_from_the_catalogue_to_a_listed_table_and_a_shared_tablet(site, new_player):
    ada, tablet = new_player(site.guest("Ada")), new_player(language="it")
    tablet.open("/")
    ada.open("/")
    ada.page.locator('[data-filter="players"] select').select_option(label="5")
    ada.page.locator('[data-game="raiders"] h2 a').tap()
    ada.press("play-friends")
    expect(ada.page.locator(".lobby-seat")).to_have_count(5)
    ada.page.locator('[data-seats="2"]').tap()
    ada.press("list")

    code = ada.page.url.rpartition("/")[2]
    listed = tablet.page.locator(f'.listed-tables [data-code="{code}"]')
    expect(listed).to_contain_text("Un posto libero")
    assert not tablet.faults()
    listed.tap()
    first, second = tablet.page, tablet.context.new_page()
    second.goto(f"/t/{code}")
    expect(second.locator('[data-action="sit"]')).to_be_visible()
    for tablet.page in (first, second):
        tablet.sit_as("Dario")
        expect(tablet.page.locator(".lobby-seat.mine bdi")).to_have_text("Dario")
        # The second tab would otherwise find the table full.
        if tablet.page is first:
            tablet.press("leave")
    status = ada.page.locator(".lobby-next h2")
    expect(status).to_have_text("Everyone is here!")

    tablet.press("not-me")
    expect(tablet.page.locator("[data-warning]")).to_contain_text("Dario può entrare solo da")
    assert not tablet.faults()
    tablet.press("sign-out")
    expect(status).to_have_text("Every seat is taken, but Dario is away")
    ada.press("remove")
    for tab in (first, second):
        expect(tab.locator('input[name="name"]')).to_be_visible()
    second.close()
    tablet.page = first
    tablet.open("/")

    ada.page.locator(".lobby-house summary").tap()
    ada.press("new-link")
    expect(ada.page.get_by_text("Here is the new link")).to_be_in_viewport()
    expect(ada.page.locator(".lobby-invite input")).not_to_have_value(re.compile(code))
    ada.press("close-table")
    expect(ada.page.locator(".games")).to_be_visible()
    expect(ada.page.locator(".open-tables")).to_have_count(0)
    expect(tablet.page.locator(".listed-tables")).to_have_count(0)


def test_anna_loses_her_cookie_is_let_back_in_and_takes_her_seat_back(site, new_player):
    guests = site.guest("Anna"), site.guest("Bob")
    code = guests[0].open_table("leader", guests[1])
    guests[0].start(code)
    anna, bob, again = new_player(guests[0]), new_player(guests[1]), new_player(language="it")
    for player in (anna, bob):
        player.open(f"/t/{code}")
    hers = hand_of(anna)
    anna.open("about:blank")

    again.open(f"/t/{code}).")
    for answer, outcome in (("refuse-seat", "ha detto di no"), ("grant-seat", "Giochi al posto")):
        expect(again.page.locator('[data-action="ask-for-seat"]')).to_have_text("Sono Anna")
        again.press("ask-for-seat")
        expect(again.page.locator(".loans")).to_contain_text("Manca il sì di Bob")
        expect(bob.page.locator(".loans")).to_contain_text("says that they are Anna")
        bob.press(answer)
        expect(again.page.locator(".loans")).to_contain_text(outcome)
    assert hand_of(again) == hers
    assert not again.faults()
    again.press("close-loans")
    again.page.locator(".hand .lit").last.press("Enter")
    expect(again.page.locator(".hand [data-face]")).to_have_count(len(hers) - 1)

    for action in ("menu", "house", "new-link"):
        bob.press(action)
    link = bob.page.locator(".sheet .lobby-invite input")
    expect(link).to_be_visible()
    expect(link).to_have_value(ok(guests[1].get(f"/tables/{code}"))["invite"])

    anna.open(f"/t/{code}")
    expect(anna.page.locator(".loans")).to_contain_text("It is yours again")
    expect(again.page.locator(".loans")).to_contain_text("Anna è di nuovo qui")
    expect(again.page.locator(".hand")).to_have_count(0)


def test_whoever_loses_their_cookie_among_bots_is_told_what_they_can_do(site, new_player):
    anna = site.guest("Anna")
    code = anna.open_table("leader", bots=1)
    anna.start(code)
    again = new_player()
    again.open(f"/t/{code}")
    expect(again.page.locator(".loans")).to_contain_text("Are you Anna?")
    expect(again.page.locator('[data-action="ask-for-seat"]')).to_have_count(0)
    assert not again.faults()
    again.page.get_by_role("link", name="Use a code").tap()
    expect(again.page).to_have_url(re.compile("/me/recover$"))
