"""Asking for an absent person's seat."""

import pytest
from sqlalchemy import select

from app.store.database.schema import log, match_seats
from tests.support.server import ok, play_out, problem, serving, wait_until


def ask(guest, code, seat):
    return guest.post(f"/tables/{code}/loans", seat=seat)


def answer(guest, code, asker, agree=True):
    return guest.request("PUT", f"/tables/{code}/loans/{asker.id}", json={"agree": agree})


def stages(guest, code):
    return [loan["stage"] for loan in ok(guest.get(f"/tables/{code}"))["loans"]]


@pytest.fixture
def lent(server):
    """A rated match in which Anna, the host, has lost her cookie and Bob has let her back in."""
    anna, bob, again = server.guest("Anna"), server.guest("Bob"), server.guest("Anna bis")
    code = anna.open_table("leader", bob)
    lost = anna.connect(code)
    server.match = anna.start(code)
    server.hers = lost.until(lambda view: view["prompt"])
    bobs, found = bob.connect(code), again.connect(code)
    lost.close()
    bobs.until(lambda view: not view["table"]["seats"][0]["present"])
    ok(ask(again, code, 0))
    assert found.catch_up()["seat"] is None
    ok(answer(bob, code, again))
    found.until(lambda view: view["seat"] == 0)
    return code, anna, bob, again, bobs, found


def test_a_granted_seat_gives_its_cards_and_moves_but_nothing_else_of_its_owner(server, lent):
    code, anna, bob, again, bobs, found = lent
    assert {**found.view, "table": None} == {**server.hers, "table": None}
    table = bobs.catch_up()["table"]
    assert (table["seats"][0]["present"], table["spectators"], table["host"]) == (True, 0, 1)
    assert ok(again.get("/me"))["id"] == again.id
    assert [each["waiting"] for each in ok(again.get("/me/tables"))["items"]] == [True]
    assert problem(again.post(f"/tables/{code}/link")) == (403, "not_host")
    for frame in ({"type": "resign", "match": server.match}, {"type": "abandon"}, {"type": "undo"}):
        found.send(**frame)
        assert found.error() == "borrowed_seat"
    found.send(type="chat", text="Rieccomi")
    assert [(it["player"], it["name"]) for it in found.receive()["events"]] == [
        (again.id, "Anna bis")
    ]
    ok(bob.post(f"/tables/{code}/link"))
    assert again.connect(code).view["seat"] == 0

    play_out(found, bobs)
    seats = ok(bob.get(f"/matches/{server.match}"))["players"]
    assert [seat["id"] for seat in seats] == [anna.id, bob.id]
    # Whoever won, neither may gain by it, and it cannot cost Anna anything.
    with server.app.state.store.engine.connect() as connection:
        terms = select(match_seats.c.no_gain, match_seats.c.excused).order_by(match_seats.c.seat)
        assert connection.execute(terms).all() == [(True, True), (True, False)]

    bob.start(code)
    table = found.until(lambda view: not view["result"])["table"]
    assert ([who["player"] for who in table["seats"]], table["loans"]) == ([again.id, bob.id], [])
    assert ok(anna.get("/me/tables"))["items"] == []


def test_the_owner_takes_the_seat_back_by_opening_the_table(lent):
    code, anna, _, again, _, found = lent
    prompt = found.view["prompt"]
    hers = anna.connect(code)
    assert found.until(lambda view: view["seat"] is None)["prompt"] is None
    found.send(type="move", prompt=prompt["id"], option=prompt["options"][0]["id"])
    assert found.error() == "not_seated"
    assert (hers.catch_up()["prompt"], hers.view["table"]["host"]) == (prompt, 0)
    assert (stages(anna, code), ok(again.get("/me/tables"))["items"]) == (["returned"], [])
    assert problem(ask(again, code, 0)) == (409, "not_absent")


def test_a_borrower_is_renamed_and_erased_like_anyone_at_the_table(server, lent):
    *_, again, bobs, _ = lent
    bobs.catch_up()
    ok(again.request("PATCH", "/me", json={"name": "Annina"}))
    bobs.until(lambda view: view["table"]["loans"][0]["name"] == "Annina")
    assert "Anna bis" in again.get("/me/data").text
    ok(again.request("DELETE", "/me"))
    bobs.until(lambda view: not view["table"]["loans"])
    with server.app.state.store.engine.connect() as connection:
        stored = b"".join(connection.scalars(select(log.c.body)))
    assert again.id.encode() not in stored
    assert b"Anna bis" not in stored


def test_it_takes_a_yes_from_everyone_who_is_there_and_one_no_refuses(tmp_path):
    with serving(tmp_path) as server:
        ada, bob, cleo, dario, eva = map(server.guest, ("Ada", "Bob", "Cleo", "Dario", "Eva"))
        code = ada.open_table("leader", bob, cleo, dario)
        ada.start(code)
        _, bobs = ada.connect(code), bob.connect(code)
        assert problem(ask(eva, code, 1)) == problem(ask(eva, code, 9)) == (409, "not_absent")
        for _ in range(3):
            ok(ask(eva, code, 2)), ok(ask(eva, code, 2))
            assert problem(answer(eva, code, eva)) == (403, "not_seated")
            ok(answer(ada, code, eva))
            assert ok(eva.get(f"/tables/{code}"))["loans"][0]["missing"] == [1]
            ok(answer(bob, code, eva, agree=False))
            assert stages(eva, code) == ["refused"]
        ok(ask(eva, code, 2)), ok(answer(ada, code, eva))
        bobs.close()
        wait_until(lambda: stages(eva, code) == ["granted"], "the vote to be counted again")
        assert problem(ask(eva, code, 3)) == (409, "already_seated")
    with serving(tmp_path) as server:
        ada, eva = server.welcome_back(ada), server.welcome_back(eva)
        assert eva.connect(code).view["seat"] == 2
        ok(eva.request("DELETE", f"/tables/{code}/seats/2"))
        assert eva.connect(code).view["seat"] is None
        ok(ask(eva, code, 2)), ok(answer(ada, code, eva, agree=False))
        assert problem(ask(eva, code, 2)) == (403, "seat_refused")

        alone = ada.open_table("leader", bots=1)
        assert problem(ask(eva, alone, 0)) == (409, "nobody_to_ask")


def test_in_a_full_lobby_the_seat_simply_changes_hands(server):
    ada, bob, again = map(server.guest, ("Ada", "Bob", "Bob"))
    code = ada.open_table("leader", bob)
    ok(ask(again, code, 1)), ok(answer(ada, code, again))
    assert [who["player"] for who in ok(ada.get(f"/tables/{code}"))["seats"]] == [ada.id, again.id]
    assert ok(bob.get("/me/tables"))["items"] == []


def test_a_seat_is_lent_and_taken_back_across_nodes(tmp_path, postgresql_database):
    with (
        serving(tmp_path, database=postgresql_database) as one,
        serving(tmp_path, database=postgresql_database) as two,
    ):
        anna, bob, again = one.guest("Anna"), one.guest("Bob"), two.guest("Anna")
        code = anna.open_table("leader", bob)
        anna.start(code)
        bobs, found = bob.connect(code), again.connect(code)
        ok(ask(again, code, 0)), ok(answer(bob, code, again))
        found.until(lambda view: view["prompt"])
        found.move()
        bobs.until(lambda view: view["table"]["seats"][0]["present"])
        anna.connect(code)
        found.until(lambda view: view["seat"] is None)
