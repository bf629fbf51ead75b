"""A child and her grandfather, who are never at the table together."""

import json

from playwright.sync_api import expect

from tests.support.server import ok, wait_until

#: A browser under test has no push service, so this stands for its side of one.
SUBSCRIBING = """
Object.defineProperty(Notification, "permission", { get: () => "default" });
PushManager.prototype.subscribe = async ({ applicationServerKey: key }) => ({
  toJSON: () => ({ endpoint: "https://push.invalid/", keys: { length: key.length } }),
});
"""
HIDING = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def move(player):
    prompt = player.look()["prompt"]
    while (sight := player.look(patience=0))["prompt"] == prompt:
        player.act(sight)


def test_a_match_over_days(site, new_player):
    pia, nonno = site.guest("Pia"), site.guest("Nonno")
    code = pia.open_table("leader", nonno)
    route = f"/tables/{code}"
    child, subscribed = new_player(pia), []
    child.context.add_init_script(SUBSCRIBING)

    def subscribe(asked):
        if asked.request.method != "PUT":
            return asked.fallback()
        subscribed.append(asked.request.post_data_json)
        return asked.fulfill(status=204)

    child.context.route("**/me/push", subscribe)
    child.open(f"/t/{code}")
    child.page.locator(".lobby-house summary").tap()
    child.page.get_by_role("switch", name="Play over days").check()
    child.page.get_by_label("Days for a move").select_option("3")
    expect(child.page.locator('[data-house="turn_seconds"]:visible')).to_have_count(0)
    child.press("start")
    move(child)

    # She waits, with no banner. She asks for alerts, and sends him the link.
    child.press("alerts-on")
    expect(child.page.get_by_text("We'll tell you when it's your turn")).to_be_visible()
    assert subscribed[0]["keys"] == {"length": 65}
    expect(child.page.locator('[data-action="stand-in"]')).to_have_count(0)
    child.page.get_by_role("button", name="Tell Nonno").tap()
    message = child.page.get_by_label("The message").input_value()
    assert message.startswith("Nonno, it's your turn!")
    assert message.endswith(f"/t/{code}")
    assert not child.faults()
    child.press("close")

    # A phone in a pocket is away.
    child.page.evaluate(HIDING, True)
    wait_until(lambda: not ok(pia.get(route))["seats"][0]["present"], "Pia to be away")

    # He sees her move played out, skips the rest, and leaves a standing order.
    grandfather = new_player(nonno, language="it")
    grandfather.open(f"/t/{code}")
    expect(grandfather.page.locator(".missed")).to_contain_text("Mentre non c'eri")
    grandfather.page.evaluate("document.querySelector('[data-action=skip]')?.click()")
    expect(grandfather.page.locator("#match[data-prompt]")).to_be_visible()
    grandfather.press("menu")
    grandfather.press("away")
    expect(grandfather.page.get_by_text("Se non giochi entro")).to_be_visible()
    grandfather.page.get_by_label("Mai").check()
    wait_until(lambda: ok(nonno.get(f"{route}/absence"))["standing_order"] == "never", "the order")
    assert not grandfather.faults()
    grandfather.press("close")
    move(grandfather)

    # Hers plays out to its end by itself, and only once.
    child.page.evaluate(HIDING, False)
    expect(child.page.locator(".missed")).to_contain_text("While you were away")
    expect(child.page.locator(".missed")).to_have_count(0)
    wait_until(lambda: not ok(pia.get(f"{route}/missed"))["steps"], "her look to be noted")


def test_the_site_can_be_added_to_a_home_screen_and_shows_an_alert(site, new_player):
    page = new_player().page
    page.goto("/")
    session = page.context.new_cdp_session(page)
    found = session.send("Page.getAppManifest")
    assert not found["errors"]
    assert found["parsed"]["scope"] == f"{site.url}/"
    for icon in found["manifest"]["icons"]:
        assert site.http.get(icon["url"]).headers["content-type"] == "image/png"

    with page.context.expect_event("serviceworker") as starting:
        page.evaluate("navigator.serviceWorker.register('/service-worker.js')")
    page.evaluate("navigator.serviceWorker.ready")
    worker = starting.value
    worker.evaluate("() => { registration.showNotification = (...all) => (self.shown = all) }")
    message = json.dumps({"title": "Leader", "body": "Your turn", "code": "abc"})
    session.send("ServiceWorker.enable")
    delivery = {"origin": site.url, "registrationId": "0", "data": message}
    session.send("ServiceWorker.deliverPushMessage", delivery)
    wait_until(lambda: worker.evaluate("self.shown"), "the alert")
    title, options = worker.evaluate("self.shown")
    assert (title, options["body"], options["data"]) == ("Leader", "Your turn", f"{site.url}/t/abc")
    assert site.http.get(options["icon"]).is_success
