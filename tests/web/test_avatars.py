"""The monster that a player picks, and the one that a seat plays as."""

import pytest

from app.store.records.recording import LAST_REVISION
from tests.support.server import Guest, ok, problem


def with_monster(server, name, avatar):
    return Guest(server, ok(server.stranger.post("/players", name=name, avatar=avatar)))


def change(guest, route="/me", **body):
    return guest.request("PATCH", route, json=body)


def pick(guest, code, seat, avatar):
    return guest.request("PUT", f"/tables/{code}/seats/{seat}/avatar", json={"avatar": avatar})


def last_revision(server):
    with server.app.state.store.engine.connect() as connection:
        return connection.scalar(LAST_REVISION)


def avatars(guest, code):
    return [seat and seat["avatar"] for seat in ok(guest.get(f"/tables/{code}"))["seats"]]


def test_a_monster_stays_with_its_player(server):
    ada = with_monster(server, "Ada", 0)
    assert avatars(ada, ada.open_table("leader", empty=1)) == [0, None]
    assert ok(change(ada, avatar=47)) == {"id": ada.id, "name": "Ada", "avatar": 47}
    assert ok(change(ada, name="Pia")) == {"id": ada.id, "name": "Pia", "avatar": 47}
    assert avatars(ada, ada.open_table("leader", empty=1)) == [47, None]
    key = ok(ada.post("/me/link"))["key"]
    assert ok(server.stranger.post("/sign-in", key=key))["avatar"] == 47


@pytest.mark.parametrize("avatar", [-1, 48, "3", 1.5, True])
def test_only_a_monster_of_the_deck_will_do(server, avatar):
    ada = server.guest()
    code = ada.open_table("leader", empty=1)
    newcomer = server.stranger.post("/players", name="Bob", avatar=avatar)
    for response in (newcomer, change(ada, avatar=avatar), pick(ada, code, 0, avatar)):
        assert problem(response) == (422, "invalid_request")


def test_a_change_of_nothing_is_refused(server):
    assert problem(change(server.guest(), nmae="Pia")) == (422, "invalid_request")


@pytest.mark.parametrize("beside", [{}, {"name": "Ada"}])
def test_a_new_monster_rewrites_no_history(server, beside):
    ada = with_monster(server, "Ada", 3)
    match = ada.play_bots()
    before = ok(ada.get(f"/matches/{match}")), last_revision(server)
    ok(change(ada, avatar=20, **beside))
    assert (ok(ada.get(f"/matches/{match}")), last_revision(server)) == before


def test_a_persons_colour_is_refused_and_ones_own_is_not(server):
    ada, bob = with_monster(server, "Ada", 0), with_monster(server, "Bob", 6)
    code = ada.open_table("leader", bob)
    assert problem(pick(bob, code, 1, 5))[1] == "colour_taken"
    ok(pick(bob, code, 1, 11))
    assert avatars(ada, code) == [0, 11]


def test_a_guardian_picks_for_a_child_between_matches(server):
    ada = with_monster(server, "Ada", 0)
    child = ok(ada.post("/me/children", name="Leo"))["id"]
    ok(change(ada, f"/me?as={child}", avatar=13))
    code = ada.open_table("leader", empty=1)
    ok(ada.post(f"/tables/{code}/seats", child=child))
    assert avatars(ada, code) == [0, 13]
    ok(pick(ada, code, 1, 30))
    assert problem(pick(ada, code, 2, 40)) == (404, "unknown_seat")
    ada.start(code)
    assert problem(pick(ada, code, 1, 40)) == (409, "match_running")
    assert avatars(ada, code) == [0, 30]
