"""How a player who has looked away is called back."""

from playwright.sync_api import expect

LISTEN = """() => {
  window.calls = new Set();
  navigator.vibrate = () => calls.add("vibration");
  OscillatorNode.prototype.start = () => calls.add("sound");
  OscillatorNode.prototype.stop = () => {};
  // A test machine may have no loudspeaker.
  Object.defineProperty(AudioContext.prototype, "state", { value: "running" });
}"""


def test_my_turn_comes_by_title_vibration_and_sound_and_muting_lasts(site, new_player):
    ada, bob = site.guest("Ada"), site.guest("Bob")
    code = ada.open_table("leader", bob)
    ada.start(code)
    leader = ada.connect(code)
    phone = new_player(bob)
    page = phone.page
    phone.open(f"/t/{code}")
    page.evaluate(LISTEN)
    page.locator(".prompt").tap()
    expect(page).to_have_title("Leader · Tavolata")

    leader.move()

    expect(page).to_have_title("Your turn · Leader · Tavolata")
    assert page.evaluate("[...calls].sort()") == ["sound", "vibration"]

    phone.press("sound")
    page.reload()
    page.evaluate(LISTEN)
    expect(page.locator('[data-action="sound"]')).to_have_attribute("aria-pressed", "false")
    phone.act(phone.look())
    expect(page.locator(".log li", has_text="trick")).to_have_count(1)
    assert "sound" not in page.evaluate("[...calls]")
