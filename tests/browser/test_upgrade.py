from playwright.sync_api import expect

from app.web import assets
from tests.support.server import serving


def test_an_open_table_reloads_when_it_reconnects_to_an_upgraded_server(
    new_player, tmp_path, monkeypatch
):
    with serving(tmp_path) as server:
        ada = server.guest("Ada")
        code = ada.open_table("leader", bots=1)
        ada.start(code)
        player = new_player(ada, url=server.url)
        page, loads = player.page, []
        page.on("load", loads.append)
        player.open(f"/t/{code}")
        player.look()

        with page.expect_websocket() as opened:
            page.evaluate("dispatchEvent(new Event('online'))")
        player.look()
        assert f"page={assets.version()}" in opened.value.url
        assert len(loads) == 1

        monkeypatch.setattr(assets, "version", lambda: "upgraded")
        with page.expect_event("load"):
            page.evaluate("dispatchEvent(new Event('online'))")
        expect(page.locator("script[src*='/upgraded/']").first).to_be_attached()
        assert player.look()
        assert len(loads) == 2
        page.goto("about:blank")
