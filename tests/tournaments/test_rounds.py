"""From the first entry to the podium."""

import csv
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import pytest

from app.rules.registry import games
from app.store.tournaments.snapshot import Participant, RoundPlan, Snapshot, TournamentSettings
from app.tournaments import drawing
from app.tournaments.planning import plan_of, teams_at
from tests.support.pages import read
from tests.support.server import ok, play_out, problem
from tests.tournaments.cup import Cup


def test_a_tournament_from_entry_to_podium(server):
    cup = Cup(server, 9)
    view = cup.view(server.stranger)
    assert (view["round"], view["tables"], view["stage"]) == (0, [], "entering")
    assert {row["player"] for row in view["standings"]} == set(cup.guests)

    first = cup.play_round()
    winners = {table["players"][1] for table in first}
    # The two who tie for last share 50 and 0.
    assert cup.points() == {player: 100 if player in winners else 25 for player in cup.guests}
    assert [row["rank"] for row in cup.view()["standings"]] == [1] * 3 + [4] * 6

    second = cup.play_round()
    pairs = [frozenset(two) for it in first + second for two in combinations(it["players"], 2)]
    assert len(set(pairs)) == len(pairs) == 18
    began = {table["players"][0] for table in first}
    assert all(it["players"][0] not in began or began == set(it["players"]) for it in second)
    assert cup.view()["stage"] == "finished"
    assert problem(cup.ask("POST", "/rounds")) == (409, "tournament_over")
    assert problem(server.guest().post(f"{cup.path}/entrants")) == (409, "tournament_over")
    (listed,) = ok(cup.organiser.get("/me/tournaments"))["items"]
    assert (listed["code"], listed["entrants"], listed["finished"]) == (cup.code, 9, True)
    assert ok(cup.ask("GET", "/rounds/1"))["tables"][0]["players"] == first[0]["players"]


def test_matches_carry_the_tournaments_id_and_never_its_code(server):
    cup = Cup(server, 3)
    (table,) = cup.play_round()
    other = cup.organiser.play_bots()
    id, stranger = cup.view()["id"], server.stranger
    records = {it["id"]: it["tournament"] for it in ok(stranger.get("/matches"))["items"]}
    match = cup.view()["tables"][0]["match"]
    assert records == {match: id, other: None}
    for name in (id, cup.code):
        for more in ({}, {"player": table["players"][0]}, {"after": 0}):
            found = ok(stranger.get("/matches", tournament=name, **more))["items"]
            assert [it["id"] for it in found] == [match]
    assert ok(stranger.get("/matches", tournament="nonesuch"))["items"] == []
    page = read(server, f"/matches?tournament={id}")
    assert (match in page, other in page, cup.code in page) == (True, False, False)
    rows = csv.DictReader(
        stranger.get("/matches/export", format="csv", tournament=id).text.split("\n")
    )
    assert [row["tournament"] for row in rows] == [id] * 3


def test_many_taps_at_once_start_one_round(server):
    cup = Cup(server, 6)
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: cup.ask("POST", "/rounds").status_code, range(6)))
    assert sorted(answers) == [200] + [409] * 5
    for table in cup.view()["tables"]:
        cup.finish(table)
    assert problem(cup.ask("POST", "/rounds", round=1)) == (409, "round_running")
    assert cup.view()["round"] == 1


def test_a_latecomer_plays_from_the_next_round_and_nobody_sits_out(shared):
    cup = Cup(shared, 3)
    (table,) = cup.start()
    late = cup.enter(shared.guest("Late"))
    assert cup.view(late)["you"] == {"organiser": False, "status": "playing", "table": None}
    cup.finish(table)
    tables = cup.start()
    assert sorted(player for it in tables for player in it["players"]) == sorted(cup.guests)
    assert [[seat["bot"] for seat in it["seats"]] for it in tables] == [[False, False, True]] * 2


def test_each_round_has_its_own_game_and_options(shared):
    options = [{}, {"series": True}]
    cup = Cup(shared, 3, games=["quiz", "leader"], options=options)
    cup.play_round()
    (table,) = cup.start()
    summary = ok(shared.stranger.get(f"/tables/{table['code']}"))
    assert (summary["game"], summary["options"]["series"]) == ("leader", True)
    assert (summary["status"], summary["host"]) == ("playing", None)


def test_partners_share_their_points(shared):
    cup = Cup(shared, 4, games=["leader"], options={"teams": True}, table_size=4)
    (table,) = cup.start()
    play_out(*cup.sit(table))
    earned = [cup.points()[player] for player in table["players"]]
    assert earned[:2] == earned[2:]
    assert sum(earned) == 200


@pytest.mark.parametrize("game", ["match-day", "tana"])
def test_partners_sit_where_the_game_has_them(game):
    teams = teams_at(RoundPlan(game, {}), 4)
    seated = drawing._by_team(["Ada", "Bob", "Ada's partner", "Bob's partner"], teams)
    assert seated[0] == "Ada"
    assert teams[seated.index("Ada's partner")] == teams[0] != teams[seated.index("Bob")]


@pytest.mark.parametrize("game", games())
def test_every_game_is_dealt_at_every_size_that_it_allows(game):
    # The largest tables of this game need expansions.
    options = {"lost_treasure": True, "cursed_loot": True} if game == "raiders" else {}
    for size in games()[game].info.players:
        people = {f"p{n}": Participant(f"p{n}", f"Child {n}", None, False) for n in range(size + 1)}
        settings = TournamentSettings("Cup", size, plan_of([game], options, 1, size))
        snapshot = Snapshot("id", "code", "key", None, None, 0, settings, {}, people, [], {})
        tables, _ = drawing.draw_round(snapshot, timed=True)
        seated = [seat.player for table in tables for seat in table.seats if seat.player]
        assert sorted(seated) == sorted(people), size
        assert all(table.seats[0].player and len(table.seats) <= size for table in tables), size


def test_playing_alone_earns_points_only_by_winning(shared):
    cup = Cup(shared, 1, games=["mostro-solitario"], table_size=1)
    (table,) = cup.start()
    (client,) = cup.sit(table)
    client.send(type="resign", match=client.view["table"]["match"])
    client.until(lambda view: view["result"])
    assert list(cup.points().values()) == [0]


def test_the_standings_download_for_either_kind_of_spreadsheet(shared):
    cup = Cup(shared, 3)
    (table,) = cup.play_round()
    winner = table["players"][1]
    ok(cup.ask("PATCH", f"/entrants/{winner}", name="=Niccolò"))
    text = cup.organiser.get(f"{cup.path}/standings/export", delimiter="semicolon").text
    assert text.lstrip("\ufeff").splitlines()[:2] == [
        "rank;name;points;played;wins;opponents;round_1;status;player",
        f"1;'=Niccolò;100;1;1;25;100;playing;{winner}",
    ]
    assert ";62,5;" in text
    assert ",62.5," in cup.organiser.get(f"{cup.path}/standings/export").text


@pytest.mark.parametrize(
    ("mistake", "code"),
    [
        ({"name": " \u200b"}, "bad_title"),
        ({"games": ["chess"]}, "unknown_game"),
        ({"games": []}, "invalid_request"),
        ({"games": ["leader"] * 3}, "bad_rounds"),
        ({"options": [{}, {}]}, "bad_rounds"),
        ({"options": {"nonesuch": True}}, "unknown_option"),
        ({"table_size": 7}, "bad_seats"),
        ({"rounds": 0}, "invalid_request"),
    ],
)
def test_a_plan_that_cannot_be_played_is_refused(shared, mistake, code):
    plan = {"name": "Cup", "games": ["leader"], "rounds": 2, "table_size": 4} | mistake
    assert problem(shared.guest().post("/tournaments", **plan))[1] == code


def test_the_plan_changes_only_for_rounds_to_come(shared):
    cup = Cup(shared, rounds=3)
    assert problem(cup.ask("POST", "/rounds")) == (409, "no_entrants")
    for name in "ABC":
        cup.enter(shared.guest(name))
    cup.play_round()
    assert problem(cup.ask("PATCH", games=["leader"])) == (409, "tournament_started")
    assert problem(cup.ask("DELETE")) == (409, "tournament_started")
    changed = ok(cup.ask("PATCH", games=["quiz", "leader"], table_size=4))
    assert (changed["games"], changed["stage"]) == (["quiz", "leader"], "between")
    assert ok(cup.ask("PATCH", rounds=1))["stage"] == "finished"


def test_one_that_has_not_begun_can_be_deleted(server):
    cup = Cup(server, 1)
    watching = cup.watch()
    ok(cup.ask("DELETE"))
    assert watching.error() == "unknown_tournament"
    assert problem(cup.ask("GET")) == (404, "unknown_tournament")
