from playwright.sync_api import expect

from tests.support.server import ok, server_process


def test_a_private_server_opens_to_its_passphrase_and_a_table_to_its_invite(new_player, tmp_path):
    with server_process(tmp_path, passphrase="right", rate_limits="on") as server:
        server.http.headers["Tavolata-Passphrase"] = "right"
        ada = server.guest()
        code = ada.open_table("leader", empty=1)
        friend, member = new_player(url=server.url), new_player(url=server.url)

        friend.page.goto(f"{server.url}/t/{code}")
        friend.sit_as("Bob")
        ada.connect(code).until(lambda view: all(view["table"]["seats"]))
        ok(ada.post(f"/tables/{code}/start"))
        expect(friend.page.locator(".card").first).to_be_visible()

        member.page.goto(f"{server.url}/games/leader")
        for typed, shown in (("wrong", "#door-problem:not(:empty)"), ("right", "form.start")):
            member.page.fill("#passphrase", typed)
            member.page.keyboard.press("Enter")
            expect(member.page.locator(shown).first).to_be_visible()
        # Its scripts must have come before the server stops.
        member.page.wait_for_load_state()
        # The browser reports each refusal as an error.
        member.errors[:] = [error for error in member.errors if "401" not in str(error)]
        friend.page.goto("about:blank")
