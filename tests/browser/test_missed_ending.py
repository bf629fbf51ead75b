"""At a slow table, the others may finish a match and go on while someone is away."""

import pytest
from playwright.sync_api import expect

from tests.support.server import ok


@pytest.mark.parametrize("onward", ["again", "lobby"])
def test_whoever_missed_the_end_is_told_who_won(site, new_player, onward):
    pia, nonno = site.guest("Pia"), site.guest("Nonno")
    code = pia.open_table("leader", nonno)
    route = f"/tables/{code}"
    ok(pia.request("PATCH", route, json={"house": {"slow": True}}))
    pia.start(code)
    match = ok(pia.get(route))["match"]
    grandfather = new_player(nonno, language="it")
    page = grandfather.page
    grandfather.open(f"/t/{code}")
    page.wait_for_function("id => Object.values(localStorage).includes(id)", arg=match)
    grandfather.open("about:blank")

    child = pia.connect(code)
    child.until(lambda view: not view["table"]["seats"][1]["present"])
    child.send(type="resign", match=match)
    child.until(lambda view: view["table"]["status"] == "finished")
    if onward == "again":
        child.send(type="again")
    else:
        ok(pia.post(f"{route}/lobby"))
    child.until(lambda view: view["table"]["status"] != "finished")

    grandfather.open(f"/t/{code}")
    news = page.locator(".ended")
    expect(news).to_contain_text("Hai vinto tu!")
    expect(news.get_by_role("link")).to_have_attribute("href", f"/matches/{match}")
    grandfather.press("ended-ok")
    expect(news).to_have_count(0)
    assert match not in page.evaluate("Object.values(localStorage)")
