"""The command runs beside a server, and reaches it through the database alone."""

import pytest
from websockets import ConnectionClosed

from app.cli import main
from tests.support.server import database_in, ok, play_out, problem, serving, wait_until


@pytest.fixture
def server(tmp_path, database):
    with serving(tmp_path, database=database) as server:
        yield server


@pytest.fixture
def admin(database, capsys):
    """Runs a command, and returns what it printed or why it failed."""

    def run(*arguments, database=database):
        with pytest.raises(SystemExit) as ended:
            main(["admin", *arguments, "--database", database])
        return f"Failed: {ended.value.code}" if ended.value.code else capsys.readouterr().out

    return run


def hung_up(client):
    with pytest.raises(ConnectionClosed):
        client.until(lambda _: False)


def test_players_are_listed_renamed_and_given_a_link(server, admin):
    ada, bob = server.guest("[red]Ada"), server.guest("Bob")
    client = bob.connect(ada.open_table("leader", bob))
    assert all(text in admin("players") for text in (ada.id, "[red]Ada", bob.id))
    assert bob.id not in admin("players", "ada")
    assert server.guest("Élise").id in admin("players", "élise")
    assert admin("rename", ada.id, "Adele") == "[red]Ada is now Adele.\n"
    client.until(lambda view: view["table"]["seats"][0]["name"] == "Adele")
    link = admin("link", "Adele", "--public-url", "https://example.org/carte").split()[-1]
    page, key = link.split("#")
    assert page == "https://example.org/carte/me/link"
    assert ok(server.stranger.post("/sign-in", key=key))["id"] == ada.id
    assert problem(server.stranger.post("/sign-in", key=key))[1] == "bad_key"


def test_a_ban_closes_sockets_and_stops_tokens_until_it_is_lifted(server, admin):
    ada = server.guest()
    client = ada.connect(ada.open_table("leader", empty=1))
    admin("ban", "Ada")
    hung_up(client)
    assert problem(ada.get("/me")) == (403, "banned")
    assert "banned" in admin("players")
    admin("unban", ada.id)
    wait_until(lambda: ada.get("/me").is_success, "the ban to end")


def test_a_table_is_listed_and_closed(server, admin):
    ada = server.guest()
    code = ada.open_table("leader", bots=1)
    ada.start(code)
    client = ada.connect(code)
    assert all(text in admin("tables") for text in (code, "Ada"))
    assert admin("close", f"{server.url}/t/{code}") == "The table is closed.\n"
    hung_up(client)
    assert problem(ada.get(f"/tables/{code}")) == (404, "unknown_table")
    assert code not in admin("tables")


def test_a_match_is_voided(server, admin):
    ada, bob = server.guest(), server.guest("Bob")
    code = ada.open_table("leader", bob)
    match = ada.start(code)
    play_out(ada.connect(code), bob.connect(code))
    assert ok(ada.get(f"/matches/{match}"))["rated"]
    admin("void", f"{server.url}/matches/{match}?seat=1#move=3")
    record = ok(ada.get(f"/matches/{match}"))
    assert (record["voided"], record["rated"]) == (True, False)


def test_new_players_are_stopped_while_the_others_play_on(server, admin):
    ada = server.guest()

    def join():
        return server.stranger.post("/players", name="Bob")

    assert admin("joining", "off") == admin("joining") == "New players may not join.\n"
    wait_until(lambda: not join().is_success, "joining to stop")
    for refused in (join(), ada.post("/me/children", name="Pia")):
        assert problem(refused) == (403, "joining_stopped")
    assert ada.open_table("leader", bots=1)
    admin("joining", "on")
    wait_until(lambda: join().is_success, "joining to start again")


def test_each_mistake_gets_one_line(server, admin, tmp_path):
    ada, _ = server.guest(), server.guest()
    for arguments, reason in [
        (("ban", "Bob"), "No player has"),
        (("ban", "Ada"), "Several players"),
        (("ban", "\udcff"), "An argument is not plain text"),
        (("rename", ada.id, " "), "A name has"),
        (("close", "wrong"), "No open table"),
        (("void", "wrong"), "No finished match"),
    ]:
        assert admin(*arguments).startswith(f"Failed: {reason}")
    assert "There is no database" in admin("players", database=database_in(tmp_path / "typo"))
    assert not (tmp_path / "typo").exists()
