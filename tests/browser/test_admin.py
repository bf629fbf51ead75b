"""A player reports a rude one, and the operator deals with it from a phone."""

import re

from playwright.sync_api import expect

from tests.support.operator import say
from tests.support.server import ok, problem, server_process, wait_until


def test_from_a_report_to_the_operators_answer(new_player, tmp_path):
    with server_process(tmp_path) as server:
        ada, rude = server.guest("Ada"), server.guest("<i>Rude</i>")
        code = ada.open_table("leader", rude)
        player = new_player(ada, url=server.url)
        player.open(f"/t/{code}")
        say(client := rude.connect(code), "you <b>stink</b>")
        expect(player.page.locator(".lobby-talk")).to_contain_text("you <b>stink</b>")

        def report(kind):
            button = player.page.locator(f'[data-kind="report_{kind}"] button').first
            button.tap()
            expect(button).to_have_text("Reported")
            player.page.locator('.sheet [data-action="close"]').tap()

        player.press("report")
        report("lines")
        ada.start(code)
        player.press("menu")
        player.page.locator('.sheet [data-action="report"]').tap()
        report("names")

        log = tmp_path / "server.log"
        wait_until(lambda: "Ctrl+C" in log.read_text(), "the link")
        operator = new_player(url=server.url)
        page = operator.page
        page.on("dialog", lambda dialog: dialog.accept())
        operator.open(re.search(r"http\S+/admin/link#\S+", log.read_text())[0])
        operator.press("sign-in")
        expect(page.locator(".report blockquote")).to_have_text(["you <b>stink</b>", "<i>Rude</i>"])
        assert operator.faults() == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

        operator.press("remove-line")
        expect(page.locator(".report")).to_have_count(1)
        expect(player.page.locator("#match li.said")).to_have_count(0)
        page.locator('.report [name="name"]').fill("Polite")
        operator.press("rename")
        expect(page.locator(".report")).to_have_count(0)
        assert ok(rude.get("/me"))["name"] == "Polite"

        page.locator(f'[data-player="{rude.id}"] summary').tap()
        operator.press("link")
        expect(page.locator(".secret code")).to_contain_text("/me/link#")
        operator.press("ban")
        expect(page.locator('[data-action="unban"]')).to_be_visible()
        assert problem(rude.get("/me")) == (403, "banned")
        client.close()
        player.page.close()
        operator.press("close")
        expect(page.locator(".listed-table")).to_have_count(0)
        page.locator('[name="chat"]').select_option("30")
        operator.press("clearing")
        expect(page.locator("#toast")).to_have_text("Saved.")
        page.reload()
        expect(page.locator('[name="chat"]')).to_have_value("30")
        with page.expect_download() as download:
            operator.press("backup")
        assert download.value.path().read_bytes().startswith(b"\x1f\x8b")
        page.close()
