"""Players report names and chat lines, and the operator answers."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.cli import main
from app.store.admin import reports
from tests.support.operator import chat_shown, say
from tests.support.server import ok, problem, wait_until


@pytest.fixture
def table(server):
    ada, bob, rude = server.guest(), server.guest("Bob"), server.guest("Rude")
    code = ada.open_table("leader", bob, rude)
    client = rude.connect(code)
    for line in ("You stink", "Hello", "You stink"):
        say(client, line)
    return code, ada, bob, rude


def report(guest, code, player, **line):
    return guest.post(f"/tables/{code}/reports", player=player.id, **line)


def listed(operator):
    """Each open report's id, by its words and its reporters."""
    found = {}
    for id, row in re.findall(r'data-report="(\w+)"(.*?)</li>', operator.get("/admin").text, re.S):
        _, *words = re.findall("<bdi>(.*?)</bdi>", row)
        found[tuple(words)] = id
    return found


def test_a_line_is_listed_once_and_removed_from_the_table(operator, table):
    code, ada, bob, rude = table
    for guest in (ada, ada, bob):
        ok(report(guest, code, rude, text="You stink"))
    [(words, id)] = listed(operator).items()
    assert words == ("You stink", "Ada", "Bob")
    ok(operator.post(f"/api/v1/admin/reports/{id}", json={"remove_line": True}))
    assert listed(operator) == {}
    wait_until(lambda: chat_shown(ada, code) == ["Hello"], "the line to go")
    assert "stink" not in rude.get("/me/data").text
    say(ada.connect(code), "Better")
    assert chat_shown(bob, code) == ["Hello", "Better"]


def test_a_name_stays_listed_until_the_operator_answers(operator, table):
    code, ada, bob, rude = table
    ok(report(ada, code, rude))
    ok(report(ada, code, bob))
    ok(rude.request("PATCH", "/me", json={"name": "Sweet"}))
    ids = listed(operator)
    assert set(ids) == {("Rude", "Ada"), ("Bob", "Ada")}
    of_bob = f"/api/v1/admin/reports/{ids['Bob', 'Ada']}"
    assert problem(operator.post(of_bob, json={"remove_line": True})) == (422, "not_a_line")
    ok(operator.post(of_bob, json={}))
    ok(operator.patch(f"/api/v1/admin/players/{rude.id}", json={"name": "Guest"}))
    ok(report(ada, code, bob))
    assert listed(operator) == {}


def test_only_what_is_at_the_table_can_be_reported_and_not_without_end(server, table, monkeypatch):
    code, ada, bob, rude = table
    for player, line in [
        (server.guest("Far"), {}),
        (bob, {"text": "You stink"}),
        (rude, {"text": "Never said"}),
        (rude, {"text": ""}),
    ]:
        assert problem(report(ada, code, player, **line)) == (404, "nothing_to_report")
    assert problem(report(ada, code, ada)) == (422, "own_report")
    ok(rude.request("DELETE", f"/tables/{code}/seats/2"))
    monkeypatch.setattr(reports, "MOST_A_DAY", 2)
    things = [(bob, None), (rude, None), (rude, "Hello"), (rude, "You stink")]
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda it: report(ada, code, it[0], text=it[1]).status_code, things)
        assert sorted(answers) == [204, 204, 429, 429]


def test_reports_are_in_the_download_and_are_erased_with_either_player(operator, table):
    code, ada, bob, rude = table
    ok(report(ada, code, rude, text="You stink"))
    ok(report(bob, code, ada))
    [theirs] = ok(rude.get("/me/data"))["reports"]
    assert (theirs["words"], theirs["made_by_you"]) == ("You stink", False)
    assert not {ada.id, "Ada"} & set(theirs.values())
    ok(bob.request("DELETE", "/me"))
    assert set(listed(operator)) == {("You stink", "Ada")}
    ok(rude.request("DELETE", "/me"))
    assert listed(operator) == {}


def test_the_command_lists_and_settles_them_too(database, operator, table, capsys):
    def admin(*arguments):
        with pytest.raises(SystemExit):
            main(["admin", *arguments, "--database", database])
        return capsys.readouterr().out

    code, ada, _, rude = table
    ok(report(ada, code, rude, text="Hello"))
    [id] = listed(operator).values()
    assert re.search(f"{id} +{rude.id} +chat +Hello +Ada", admin("reports"))
    assert admin("settle", id, "--remove-line") == "The line is removed.\n"
    assert listed(operator) == {}
