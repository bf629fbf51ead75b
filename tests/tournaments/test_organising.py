"""What an organiser can do during a round, and what an entrant cannot."""

import pytest

from app.store.tables.closing import close_table
from app.tournaments import director
from tests.support.server import ok, play_out, problem, wait_until
from tests.tables.quiz import OPTIONS
from tests.tournaments.cup import Cup


def leader_cup(server, entrants, **settings):
    return Cup(server, entrants, games=["leader"], table_size=2, **settings)


def test_no_entrant_runs_their_table(shared):
    cup = Cup(shared, 3)
    (table,) = cup.start()
    first, *_ = cup.sit(table)
    guest, at = cup.guests[table["players"][0]], f"/tables/{table['code']}"
    for kind in ("pause", "abandon", "undo", "again"):
        first.send(type=kind)
        assert first.error() == "tournament_table"
    assert problem(shared.guest().post(f"{at}/loans", seat=1)) == (403, "tournament_table")
    cup.finish(table)
    first.send(type="again")
    assert first.error() == "tournament_table"
    for method, path, body in [
        ("PATCH", "", {"house": {"chat": False}}),
        ("POST", "/start", {}),
        ("POST", "/lobby", {}),
        ("POST", "/link", {}),
        ("DELETE", "/seats/0", None),
        ("PUT", "/seats/0/avatar", {"avatar": first.view["table"]["seats"][0]["avatar"] ^ 1}),
    ]:
        assert guest.request(method, at + path, json=body).status_code == 403, path
    ok(guest.request("DELETE", "/me"))
    assert shared.guest().post(f"{at}/seats").status_code == 403
    assert ok(shared.stranger.get(at))["host"] is None


def test_a_pause_and_the_switches_reach_every_table(server):
    cup = Cup(server, 6, round_minutes=10)
    clients = [cup.sit(table)[0] for table in cup.start()]
    paused = ok(cup.ask("PATCH", paused=True, chat=False, hints=False))
    for client in clients:
        table = client.until(lambda view: view["table"]["paused"] is not None)["table"]
        assert (table["house"]["chat"], table["house"]["hints"]) == (False, False)
        client.send(type="move", prompt=client.view["prompt"]["id"], option=OPTIONS["end"])
        assert client.error() == "match_paused"
    assert cup.view()["ends_in"] == paused["ends_in"]
    assert ok(cup.ask("PATCH", paused=False))["ends_at"] > paused["ends_at"]
    for table in cup.view()["tables"]:
        cup.finish(table)
    assert cup.sit(cup.start()[0])[0].view["table"]["house"]["chat"] is False


def test_bots_finish_when_the_clock_runs_out_and_who_never_came_is_last(server):
    cup = leader_cup(server, 4, round_minutes=5)
    half_there, deserted = cup.start()
    came, absent = half_there["players"]
    client = cup.guests[came].connect(half_there["code"])
    client.move()
    client.close()
    ok(cup.ask("PATCH", "/rounds/1", seconds_left=1))
    cup.wait_for_tables()
    assert cup.points() == {came: 100, absent: 0} | dict.fromkeys(deserted["players"], 0)

    def marks():
        return [[seat["absent"] for seat in it["seats"]] for it in cup.view()["tables"]]

    assert marks() == [[False, True], [True, True]]
    ok(cup.ask("PUT", f"/rounds/1/tables/{deserted['number']}/result", ranks=[1, 2]))
    assert marks() == [[False, True], [False, False]]
    assert problem(cup.ask("PATCH", "/rounds/1", seconds_left=60)) == (409, "round_over")
    assert len(cup.start()) == 2


def test_a_round_can_be_ended_in_a_pause(shared):
    cup = leader_cup(shared, 2)
    client, _ = cup.sit(cup.start()[0])
    ok(cup.ask("PATCH", paused=True))
    ok(cup.ask("PATCH", "/rounds/1", seconds_left=0))
    assert client.until(lambda view: view["result"])["table"]["tournament"]["finishing"]


def test_a_leavers_seat_goes_to_a_bot_until_they_return(shared):
    cup = leader_cup(shared, 2, rounds=3)
    (table,) = cup.start()
    leaving, staying = cup.sit(table)
    leaver = cup.guests[table["players"][0]]
    ok(cup.ask("DELETE", f"/entrants/{leaver.id}", by=leaver))
    assert staying.until(lambda view: view["prompt"])["table"]["stand_ins"] == [0]
    leaving.send(type="chat", text="Ciao")
    assert leaving.error() == "seat_left"
    cup.enter(leaver)
    staying.until(lambda view: not view["table"]["stand_ins"])
    play_out(leaving, staying, moves=4)
    ok(cup.ask("DELETE", f"/entrants/{leaver.id}", by=leaver))
    play_out(staying)
    assert [it["players"] for it in cup.start()] == [table["players"][1:]]
    assert leaver.id in cup.points()


def test_a_bot_stands_in_for_someone_who_keeps_a_table_waiting(shared, monkeypatch):
    monkeypatch.setattr(director, "AWAY_SECONDS", 0)
    cup = leader_cup(shared, 2)
    (table,) = cup.start()
    absent, waiting = (cup.guests[player] for player in table["players"])
    client = waiting.connect(table["code"])
    assert client.until(lambda view: view["prompt"])["table"]["stand_ins"] == [0]
    absent.connect(table["code"])
    client.until(lambda view: not view["table"]["stand_ins"])


def test_someone_removed_stays_out_until_the_organiser_relents(shared):
    cup = leader_cup(shared, 2)
    (table,) = cup.start()
    _, other = cup.sit(table)
    removed = cup.guests[table["players"][0]]
    ok(cup.ask("DELETE", f"/entrants/{removed.id}"))
    other.until(lambda view: view["table"]["stand_ins"] == [0])
    assert removed.id not in cup.points()
    assert problem(cup.ask("POST", "/entrants", by=removed)) == (403, "entrant_removed")
    assert problem(cup.ask("DELETE", f"/entrants/{removed.id}", by=removed))[0] == 403
    ok(cup.ask("PATCH", f"/entrants/{removed.id}", status="playing"))
    assert removed.id in cup.points()
    ok(cup.ask("PATCH", locked=True))
    assert problem(cup.ask("POST", "/entrants", by=shared.guest())) == (403, "entries_closed")


def test_renaming_changes_the_tournament_and_its_tables_but_not_the_player(shared):
    cup = Cup(shared)
    rude, *_ = (cup.enter(shared.guest(name)) for name in ("Puzzone", "Marco", "marco"))
    (table,) = cup.start()
    client = rude.connect(table["code"])

    def names(view):
        return {seat["name"] for seat in view["table"]["seats"]}

    ok(cup.ask("PATCH", f"/entrants/{rude.id}", name="Pia"))
    assert ok(rude.get("/me"))["name"] == "Puzzone"
    ok(rude.request("PATCH", "/me", json={"name": "Puzzone II"}))
    assert names(client.catch_up()) == {"Pia", "Marco", "marco 2"}
    assert {row["name"] for row in cup.view()["standings"]} == {"Pia", "Marco", "marco 2"}
    ok(cup.ask("PATCH", f"/entrants/{rude.id}", name=None))
    assert "Puzzone II" in names(client.catch_up())


def test_a_correction_counts_in_place_of_the_record(server):
    cup = Cup(server, 3)
    (table,) = cup.play_round()
    result, before = "/rounds/1/tables/1/result", cup.points()
    assert problem(cup.ask("PUT", result, ranks=[1, 2, 4])) == (422, "bad_ranks")
    ok(cup.ask("PUT", result, ranks=[1, 3, 2]))
    assert [cup.points()[player] for player in table["players"]] == [100, 0, 50]
    (shown,) = cup.view()["tables"]
    assert shown["corrected"]
    assert ok(server.stranger.get(f"/matches/{shown['match']}"))["result"]["ranks"] == [2, 1, 2]
    ok(cup.ask("DELETE", result))
    assert cup.points() == before


@pytest.mark.parametrize("trouble", ["halted", "closed"])
def test_a_table_that_cannot_finish_does_not_hold_the_tournament(shared, trouble):
    cup = Cup(shared, 3)
    (table,) = cup.start()
    if trouble == "halted":
        first, *_ = cup.sit(table)
        first.send(type="move", prompt=first.view["prompt"]["id"], option=OPTIONS["fail"])
        assert first.error() == "game_fault"
        assert cup.view(detail="live")["activity"][0]["halted"]
        ok(cup.ask("PUT", "/rounds/1/tables/1/result", ranks=[1, 1, 1]))
    else:
        with shared.app.state.store.engine.begin() as connection:
            close_table(connection, table["code"])
        assert cup.view()["tables"][0]["status"] == "void"
    assert len(cup.start()) == 1


def test_a_second_organiser_can_do_all_that_the_first_can(shared):
    cup = Cup(shared, 3)
    second = cup.enter(shared.guest("Second"))
    ok(cup.ask("POST", "/organisers", player=second.id))
    assert second.id not in cup.points()
    ok(cup.ask("POST", "/rounds", by=second))
    ok(cup.ask("DELETE", f"/organisers/{cup.organiser.id}", by=second))
    assert problem(cup.ask("PATCH", paused=True)) == (403, "not_organiser")
    last = cup.ask("DELETE", f"/organisers/{second.id}", by=second)
    assert problem(last) == (409, "last_organiser")


def test_pages_are_told_of_changes_and_only_of_what_they_show(shared):
    cup = Cup(shared, 6)
    entrant = next(iter(cup.guests.values()))
    page, desk = cup.watch(entrant), cup.watch(query="?detail=live")
    tables = cup.start()
    (own,) = page.until(lambda view: view["round"])["tables"]
    assert entrant.id in own["players"]
    assert page.view["screen"] is None
    first, *_ = cup.sit(tables[0])
    first.send(type="move", prompt=first.view["prompt"]["id"], option=OPTIONS["draw"])
    busy, idle = desk.until(lambda view: view["activity"] and view["activity"][0]["moves"])[
        "activity"
    ]
    assert (busy["awaited"], busy["away"], idle["away"]) == ([0], [], [0, 1, 2])
    told = page.seq
    page.catch_up()
    assert page.seq == told
    cup.finish(tables[0])
    page.until(lambda view: view["unfinished"] == 1)


def test_a_slow_tournaments_tables_are_slow_and_wait_in_each_players_list(shared):
    cup = Cup(shared, 3, slow=True)
    (table,) = cup.start()
    assert ok(shared.stranger.get(f"/tables/{table['code']}"))["house"]["slow"]
    first = cup.guests[table["players"][0]]
    wait_until(lambda: ok(first.get("/me/tables"))["items"][0]["waiting"], "the mark")
