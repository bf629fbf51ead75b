"""Old chat and abandoned lobbies go only if the operator says so, and nothing else goes."""

import pytest
from sqlalchemy import event, select

from app.admin import clearing
from app.cli import main
from app.store.admin import chat, leftovers, notes
from app.store.database.schema import log, tables
from tests.support.operator import chat_shown, say
from tests.support.server import ok, play_out, problem, serving, wait_until


@pytest.fixture(autouse=True)
def eager(monkeypatch):
    monkeypatch.setattr(clearing, "CHECK_SECONDS", 0.02)
    monkeypatch.setattr(clearing, "REST_SECONDS", 0)
    monkeypatch.setattr(leftovers, "LINES_AT_ONCE", 3)
    monkeypatch.setattr(leftovers, "TABLES_AT_ONCE", 2)


def sql(server, statement):
    with server.app.state.store.engine.begin() as connection:
        result = connection.execute(statement)
        return result.all() if result.returns_rows else None


def let_a_month_pass(server):
    sql(server, log.update().values(at=log.c.at - 31 * clearing.DAY))


def clear(server, operator, **days):
    def done():
        with server.app.state.store.engine.connect() as connection:
            return notes.get(connection, notes.CLEARED) != "0"

    ok(operator.patch("/api/v1/admin/switches", json=days))
    wait_until(done, "the clearing")


def talk(guest, code, *lines):
    with (client := guest.connect(code)).connection:
        for line in lines:
            say(client, line)


def stored_chat(server):
    bodies = sql(server, select(log.c.body).filter_by(kind="remark"))
    return {chat.chat_line(body).text for (body,) in bodies} - {None}


def test_old_chat_goes_in_batches_and_the_tables_play_on(server, operator, database, tmp_path):
    ada, bob = server.guest(), server.guest("Bob")
    running, finished, slow = (ada.open_table("leader", bob) for _ in range(3))
    ok(ada.request("PATCH", f"/tables/{slow}", json={"house": {"slow": True}}))
    match = [ada.start(code) for code in (running, finished, slow)][1]
    talk(ada, running, *"abcdefg")
    talk(bob, finished, "old", "reported")
    play_out(ada.connect(finished), bob.connect(finished))
    talk(ada, slow, "slow")
    ok(ada.post(f"/tables/{finished}/reports", player=bob.id, text="reported"))
    moves = ok(ada.get(f"/matches/{match}/moves"))["items"]
    let_a_month_pass(server)
    talk(ada, finished, "new")

    clear(server, operator, clear_lobby_days=30)
    assert len(stored_chat(server)) == 11
    deleted = []

    @event.listens_for(server.app.state.store.engine, "after_cursor_execute")
    def count(_connection, cursor, statement, *_):
        if statement.startswith("DELETE FROM log"):
            deleted.append(cursor.rowcount)

    clear(server, operator, clear_chat_days=30)
    assert stored_chat(server) == {"reported", "slow", "new"}
    assert max(deleted) == leftovers.LINES_AT_ONCE

    # This server loads the table from what is left, while the first still has it in memory.
    with serving(tmp_path, database=database) as other:
        ada, bob = other.welcome_back(ada), other.welcome_back(bob)
        assert chat_shown(ada, running) == []
        live = [*server.app.state.cache.live.values(), *other.app.state.cache.live.values()]
        first, second = (it.state.length for it in live if it.code == running)
        assert first == second
        play_out(ada.connect(running), bob.connect(running))
        replayed = ok(ada.get(f"/matches/{match}/moves"))["items"]
        assert [move["events"] for move in replayed] == [move["events"] for move in moves]


def test_only_abandoned_lobbies_go(server, operator):
    ada, bob = server.guest(), server.guest("Bob")
    names = ("abandoned", "replayed", "slow", "watched", "talked", "running", "finished")
    codes = {name: ada.open_table("leader", bots=1) for name in names}
    ok(ada.request("PATCH", f"/tables/{codes['slow']}", json={"house": {"slow": True}}))
    matches = {name: ada.start(codes[name]) for name in ("replayed", "running", "finished")}
    for name in ("replayed", "finished"):
        with (client := ada.connect(codes[name])).connection:
            play_out(client)
    ok(ada.post(f"/tables/{codes['replayed']}/lobby"))
    bob.connect(codes["watched"])
    let_a_month_pass(server)
    talk(ada, codes["talked"], "Still here")
    codes["young"] = ada.open_table("leader", empty=1)

    clear(server, operator, clear_lobby_days=30)
    gone = {"abandoned", "replayed"}

    def closed():
        return {name for name, code in codes.items() if ada.get(f"/tables/{code}").is_error}

    wait_until(lambda: closed() == gone, "just those to close")
    assert problem(ada.get(f"/tables/{codes['abandoned']}")) == (404, "unknown_table")
    listed = {table["code"] for table in ok(ada.get("/me/tables"))["items"]}
    assert not listed & {codes[name] for name in gone}
    assert not sql(server, select(log).join(tables).where(tables.c.code == codes["abandoned"]))
    assert ok(ada.get(f"/matches/{matches['replayed']}/moves"))["items"]
    ok(ada.get("/me/data"))
    ok(ada.request("DELETE", "/me"))
    assert operator.get("/admin").is_success


def test_a_tournament_keeps_its_chat_between_rounds(server, operator):
    boss, ada, bob = (server.guest(name) for name in ("Boss", "Ada", "Bob"))
    plan = {"name": "Cup", "games": ["leader"] * 2, "rounds": 2, "table_size": 2}
    cup = f"/tournaments/{ok(boss.post('/tournaments', **plan))['code']}"
    for guest in (ada, bob):
        ok(guest.post(f"{cup}/entrants"))
    for line, kept in (("first", {"first"}), ("second", set())):
        ok(boss.post(f"{cup}/rounds"))
        [table] = ok(boss.get(cup))["tables"]
        talk(ada, table["code"], line)
        play_out(ada.connect(table["code"]), bob.connect(table["code"]))
        let_a_month_pass(server)
        clear(server, operator, clear_chat_days=30, clear_lobby_days=30)
        assert stored_chat(server) == kept


def test_it_is_off_until_the_operator_chooses(server, database, capsys):
    def choose(*flags):
        with pytest.raises(SystemExit):
            main(["admin", "clearing", *flags, "--database", database])
        return capsys.readouterr().out

    assert choose() == "Chat is kept for ever.\nAbandoned lobbies are kept for ever.\n"
    ada = server.guest()
    talk(ada, code := ada.open_table("leader", empty=1), "Hello")
    let_a_month_pass(server)
    assert "Chat is cleared away after 7 days.\nAbandoned lobbies are kept" in choose("--chat", "7")
    wait_until(lambda: not stored_chat(server), "the chat to go")
    assert ada.get(f"/tables/{code}").is_success
