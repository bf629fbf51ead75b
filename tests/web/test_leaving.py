"""Leaving, being removed, and the votes and results that follow."""

import pytest

from tests.support.server import ok, play_out, problem
from tests.web.company import Friends, goes_away, told

UNRATED = 1000


def call_off(*clients):
    for client in clients:
        client.send(type="abandon")
    for client in clients:
        told(client, status="finished")


def test_whoever_leaves_after_a_result_is_not_dealt_in_and_the_others_keep_the_result(server):
    at = Friends(server, people=3)
    ada, bob, cy = at.clients
    call_off(ada, bob, cy)
    ok(at.vacate(1, by=1))
    ada, bob, cy = at.reload()
    table = ada.view["table"]
    assert (table["status"], table["seats"][1], bob.view["seat"]) == ("finished", None, None)
    assert ([who["name"] for who in table["left"]], "removed" in bob.view) == (["Bob"], False)
    ada.send(type="again")
    seats = told(cy, played=2)["table"]["seats"]
    assert [who["name"] for who in seats] == ["Ada", "Cy"]


def test_a_rematch_with_nobody_left_to_play_opens_the_lobby(sqlite_server):
    at = Friends(sqlite_server)
    ada, bob = at.clients
    call_off(ada, bob)
    ok(at.vacate(1, by=1))
    ada.send(type="again")
    assert told(ada, status="lobby")["table"]["seats"][1] is None


@pytest.mark.parametrize("gives_up_seat", [False, True])
def test_a_rematch_vote_is_counted_again_when_the_last_to_vote_goes(sqlite_server, gives_up_seat):
    at = Friends(sqlite_server, people=4)
    ada, bob, cy, di = at.clients
    call_off(ada, bob, cy, di)
    goes_away(ada, bob)
    bob.send(type="again")
    cy.send(type="again")
    told(bob, missing={"again": [3]})
    if gives_up_seat:
        ok(at.vacate(3, by=3))
    else:
        di.close()
    assert len(told(bob, played=2)["table"]["seats"]) == 4 - gives_up_seat


def test_the_hosts_role_skips_someone_who_is_away(sqlite_server):
    at = Friends(sqlite_server, people=3)
    ada, bob, cy = at.clients
    call_off(ada, bob, cy)
    goes_away(bob, cy)
    ok(at.vacate(0))
    told(cy, host=2)


@pytest.mark.parametrize("looked", [False, True])
def test_a_match_counts_only_for_those_who_opened_it(server, looked):
    at = Friends(server, away={1})
    (ada,) = at.clients
    if looked:
        goes_away(at.connect(1), ada)
    ada.send(type="stand_in", seat=1)
    told(ada, stand_ins=[1])
    ada.close()
    server.app.state.cache.live.clear()
    play_out(at.connect(0))
    record = at.record()
    assert (record["players"][1]["unopened"], at.standing(1)[0]) == (not looked, looked)
    assert record["rated"] == (looked and bool(record["result"]["winners"]))


def test_the_host_removes_someone_in_mid_match_who_is_told_and_cannot_lose_by_it(server):
    at = Friends(server)
    ada, bob = at.clients
    assert problem(at.vacate(0, by=1)) == (403, "not_host")
    assert problem(at.vacate(0)) == (409, "match_running")
    play_out(ada, bob, moves=2)
    ok(at.vacate(1))
    view = bob.until(lambda view: view["seat"] is None)
    assert (view["removed"], view["zones"]["hand1"]["cards"]) == (True, {})
    ada, bob = at.reload()
    assert bob.view["removed"]
    for frame in ("abandon", "undo"):
        ada.send(type=frame)
        assert ada.error() == "no_rival_left"
    play_out(ada)
    seat = at.record()["players"][1]
    assert (seat["id"], seat["taken_over"]) == (at.guests[1].id, True)
    assert at.standing(1)[0] == seat["won"]
    assert at.standing(0)[1] <= UNRATED


def test_someone_removed_from_a_lobby_is_told_until_they_sit_again(sqlite_server):
    ada, bob = sqlite_server.guest("Ada"), sqlite_server.guest("Bob")
    code = ada.open_table("leader", bob)
    ok(ada.request("DELETE", f"/tables/{code}/seats/1"))
    assert bob.connect(code).view["removed"]
    assert "removed" not in sqlite_server.stranger.connect(code).view
    ok(bob.post(f"/tables/{code}/seats"))
    assert "removed" not in bob.connect(code).view


def test_calling_off_needs_the_absent_until_they_are_removed(sqlite_server):
    at = Friends(sqlite_server, people=3)
    ada, bob, cy = at.clients
    goes_away(cy, ada)
    ada.send(type="stand_in", seat=2)
    ada.send(type="abandon")
    bob.send(type="abandon")
    told(ada, stand_ins=[2], missing={"abandon": [2]}, status="playing")
    ok(at.vacate(2))
    told(ada, status="finished")
    assert at.record()["ending"] == "abandoned"


def test_a_host_who_removes_every_rival_and_resigns_still_loses(sqlite_server):
    at = Friends(sqlite_server, people=3)
    for seat in (1, 2):
        ok(at.vacate(seat))
    at.clients[0].send(type="resign", match=at.match)
    told(at.clients[0], status="finished")
    assert at.standing(0)[1] < UNRATED


def test_whoever_resigned_has_no_say_but_may_leave_and_still_loses(sqlite_server):
    at = Friends(sqlite_server, people=3)
    ada, bob, cy = at.clients
    cy.send(type="resign", match=at.match)
    for frame in ({"type": "pause"}, {"type": "undo"}, {"type": "stand_in", "seat": 0}):
        cy.send(**frame)
        assert cy.error() == "already_resigned"
    ok(at.vacate(2, by=2))
    play_out(ada, bob)
    assert at.standing(2)[1] < UNRATED


@pytest.mark.parametrize("unrated", [False, True])
def test_the_deal_settles_whether_a_match_is_rated_whatever_hints_follow(sqlite_server, unrated):
    at = Friends(sqlite_server, house={"unrated": unrated})
    at.set(unrated=not unrated)
    ada, _ = at.reload()
    ada.send(type="hint", prompt=ada.view["prompt"]["id"])
    ada.send(type="resign", match=at.match)
    told(ada, status="finished")
    assert at.record()["rated"] != unrated
    assert unrated or at.standing(0)[1] < UNRATED < at.standing(1)[1]


def test_resigning_before_the_rival_has_looked_is_a_loss_for_the_resigner_alone(sqlite_server):
    ada, bob = sqlite_server.guest(), sqlite_server.guest("Bob")
    code = ada.open_table("leader", bob)
    match, client = ada.start(code), ada.connect(code)
    client.send(type="resign", match=match)
    client.until(lambda view: view["result"])
    [hers], his = (ok(ada.get(f"/players/{it.id}/statistics"))["games"] for it in (ada, bob))
    assert (hers["matches"], hers["wins"], hers["rated_matches"], his) == (1, 0, 1, [])
