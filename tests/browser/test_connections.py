"""A phone on a bad network, over plain http, against a friend on a good one."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAN_HOST
from tests.browser.player import play
from tests.support.proxy import DOWN, UP, proxy_to
from tests.support.server import ok, server_process

COUNT_SOCKETS = """window.socketsOpened = 0;
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    socketsOpened++;
  }
};"""
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


class Phone:
    """Ada's, with her first card of Leader to play. Bob has a plain socket."""

    def __init__(self, site, new_player, network):
        ada, bob = site.guest("Ada"), site.guest("Bob")
        code = ada.open_table("leader", bob)
        ada.start(code)
        self.ada, self.code = ada, code
        self.network, self.bob = network, bob.connect(code)
        self.player = new_player(ada, url=f"http://{LAN_HOST}:{network.port}")
        self.page, self.sent = self.player.page, []
        self.page.clock.install()
        self.page.add_init_script(COUNT_SOCKETS)
        self.page.on("websocket", self._listen)
        self.player.open(f"/t/{code}")
        self.player.look()
        self.page.evaluate("window.neverReloaded = true")
        self.offline = self.page.locator(".offline")
        self.hand = self.page.locator(".hand .card")
        self.dealt = self.hand.count()

    def _listen(self, socket):
        socket.on("framesent", lambda frame: self.sent.append(json.loads(frame)["type"]))

    def tap_a_card(self):
        self.player.tap(".hand .card:last-child")

    def say(self, text):
        self.page.locator(".log summary").tap()
        self.page.locator('[name="remark"]').fill(text)
        self.player.press("say")

    def go_offline(self):
        self.network.drop()
        self.network.cut()
        expect(self.offline).to_be_visible()

    def come_back(self):
        self.network.mend()
        self.wait(10)
        expect(self.offline).to_be_hidden()

    def wait(self, seconds):
        self.page.clock.run_for(seconds * 1000)

    def plays_seen_by_bob(self):
        self.bob.catch_up()
        events = (event for frame in self.bob.frames for event in frame.get("events", ()))
        return sum(event.get("from") == "hand0" for event in events)


@pytest.fixture
def phone(site, new_player):
    with proxy_to(site.port) as network:
        phone = Phone(site, new_player, network)
        yield phone
        assert phone.page.evaluate("window.neverReloaded")
        phone.player.close()
    phone.player.errors[:] = [each for each in phone.player.errors if "WebSocket" not in each]


@pytest.mark.parametrize("lost", [UP, DOWN])
def test_silence_is_noticed_in_ten_seconds_and_the_last_move_counts_once(phone, lost):
    phone.network.drop(lost)
    phone.tap_a_card()
    phone.wait(10)
    assert phone.offline.is_visible()
    expect(phone.hand).to_have_count(phone.dealt)

    phone.network.mend()
    phone.wait(10)

    expect(phone.offline).to_be_hidden()
    expect(phone.hand).to_have_count(phone.dealt - 1)
    assert phone.plays_seen_by_bob() == 1


def test_a_move_that_takes_long_says_that_it_is_on_its_way(phone):
    line = phone.page.locator(".prompt")
    phone.network.drop()
    phone.tap_a_card()
    phone.wait(1)
    expect(line).to_have_text("Your move is on its way…")
    phone.network.mend()
    phone.wait(10)
    expect(line).to_have_text("Waiting for Bob…")


def test_a_cut_is_said_and_what_was_typed_meanwhile_arrives(phone):
    phone.go_offline()
    phone.say("Back in a moment")
    phone.come_back()
    expect(phone.page.locator(".log .said")).to_have_text("Ada: Back in a moment")


@pytest.mark.parametrize("lost", [UP, DOWN])
def test_a_message_sent_into_a_silent_drop_arrives_once(phone, lost):
    field, said = phone.page.locator('[name="remark"]'), phone.page.locator(".log .said")
    phone.say("Hello there")
    expect(said).to_have_count(1)
    phone.network.drop(lost)
    field.fill(" Hello   there")
    phone.player.press("say")
    expect(field).to_have_attribute("placeholder", "Sending…")
    phone.wait(10)

    phone.come_back()

    expect(field).to_have_attribute("placeholder", "Say…")
    field.fill("Bye")
    phone.player.press("say")
    expect(said).to_have_text(["Ada: Hello there", "Ada: Hello there", "Ada: Bye"])


def test_a_message_that_is_refused_goes_back_in_the_field(phone):
    phone.go_offline()
    phone.say("Still there?")
    ok(phone.ada.request("PATCH", f"/tables/{phone.code}", json={"house": {"chat": False}}))
    phone.come_back()
    expect(phone.page.locator('[name="remark"]')).to_have_value("Still there?")
    expect(phone.page.locator(".unsent")).to_contain_text("Your message wasn't sent")


def test_a_message_that_has_not_arrived_is_in_the_field_after_a_reload(phone):
    phone.network.drop()
    phone.say("Still there?")
    phone.network.cut()
    # No socket of the old page may deliver it first.
    phone.page.goto("about:blank")
    phone.network.mend()
    phone.player.open(f"/t/{phone.code}")
    expect(phone.page.locator('[name="remark"]')).to_have_value("Still there?")
    phone.page.evaluate("window.neverReloaded = true")


@pytest.mark.parametrize("taps", [["pause"], ["resign", "confirm"]])
def test_a_tap_while_offline_says_that_it_was_not_sent_and_is_not_sent_later(phone, taps):
    phone.go_offline()
    for action in ("menu", *taps):
        phone.player.press(action)
    expect(phone.page.locator(".unsent")).to_contain_text("That wasn't sent")
    phone.come_back()
    phone.tap_a_card()
    expect(phone.hand).to_have_count(phone.dealt - 1)
    expect(phone.page.locator(".unsent")).to_be_empty()


def test_a_rematch_that_was_not_sent_is_not_shown_as_asked_for(phone):
    phone.bob.send(type="resign", match=phone.bob.view["table"]["match"])
    expect(phone.page.locator(".result")).to_be_visible()
    phone.go_offline()
    phone.player.press("rematch")
    expect(phone.page.locator(".unsent")).to_contain_text("That wasn't sent")
    expect(phone.page.locator(".wishes")).to_be_empty()


def test_a_tap_into_a_silent_drop_is_reported_even_once_the_page_is_back(phone):
    phone.network.drop()
    for action in ("menu", "pause"):
        phone.player.press(action)
    phone.wait(10)
    phone.come_back()
    expect(phone.page.locator(".unsent")).to_contain_text("may not have arrived")


def test_a_match_goes_on_after_everyone_left_and_the_server_restarted(new_player, tmp_path):
    def open_table(player):
        player.open(f"/t/{code}")
        expect(player.page.locator(".hand .card").first).to_be_visible()

    def faces(player):
        cards = player.page.locator(".stage [data-face]")
        return cards.evaluate_all("all => all.map((card) => card.dataset.face)")

    with server_process(tmp_path) as server:
        guests = server.guest("Ada"), server.guest("Bob")
        code = guests[0].open_table("leader", guests[1])
        guests[0].start(code)
        ada, bob = players = [new_player(guest, url=server.url) for guest in guests]
        for player in players:
            open_table(player)
        ada.tap(".hand .card:last-child")
        for player in players:
            expect(player.page.locator('[data-id="trick"] .card')).to_have_count(1)
        before = [faces(player) for player in players]
        for player in players:
            player.open("about:blank")

    with server_process(tmp_path, port=server.port):
        open_table(ada)
        bob.open("/")
        bob.page.locator(f'a[href$="/t/{code}"]').tap()
        expect(bob.page.locator(".hand .lit").first).to_be_visible()
        assert [faces(player) for player in players] == before
        bob.tap(".hand .card:last-child")
        expect(ada.page.locator(".log li", has_text="trick")).to_have_count(1)
        for player in players:
            player.open("about:blank")


@pytest.mark.parametrize("event", ["sleep", "new network"])
def test_it_catches_up_at_once_after(phone, event):
    phone.tap_a_card()
    phone.bob.until(lambda view: view["prompt"])
    phone.network.drop()
    phone.network.mend()
    phone.bob.move()

    if event == "sleep":
        phone.page.evaluate(SET_HIDDEN, True)
        phone.page.clock.fast_forward("30:00")
        phone.page.evaluate(SET_HIDDEN, False)
        phone.wait(1)
    else:
        phone.page.evaluate("dispatchEvent(new Event('online'))")

    # Sooner than the heartbeat would have found out.
    assert phone.page.evaluate("socketsOpened") == 2
    expect(phone.page.locator(".log li", has_text="trick")).to_have_count(1)
    expect(phone.offline).to_be_hidden()


def test_under_two_seconds_of_lag_a_tap_shows_at_once_and_a_double_tap_counts_once(phone):
    phone.network.lag = 2
    card = phone.hand.last
    # The second tap follows the first one's drawing in the same task.
    shown = card.evaluate(
        """async card => {
          card.click();
          await new Promise((go) => new MutationObserver(go).observe(card, { attributes: true }));
          const pressed = card.ariaPressed;
          card.click();
          return [pressed, document.querySelector(".prompt").textContent];
        }"""
    )
    assert shown == ["true", "Your move is on its way…"]
    expect(phone.hand).to_have_count(phone.dealt - 1)
    assert phone.sent.count("move") == phone.plays_seen_by_bob() == 1
    assert phone.page.evaluate("socketsOpened") == 1


def test_a_stranger_joins_and_plays_where_the_browser_withholds_clipboard_and_crypto(
    site, new_player
):
    ada = new_player(url=f"http://{LAN_HOST}:{site.port}")
    ada.open("/games/leader")
    withheld = "[isSecureContext, 'clipboard' in navigator, 'subtle' in crypto]"
    assert ada.page.evaluate(withheld) == [False, False, False]
    ada.page.locator("#name").fill("Ada")
    ada.press("play-friends")
    ada.press("copy")
    expect(ada.page.locator('[data-action="copy"]')).to_have_text("Copied!")
    ada.press("start")
    play([ada], moves=2)
    assert len(ada.taps) == 2
