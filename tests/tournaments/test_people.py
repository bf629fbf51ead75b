"""Who sees whom, what is kept of them, and how many may come at once."""

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from sqlalchemy import select

from app.store.database.schema import metadata
from tests.clubs.classroom import Classroom
from tests.guards.asking import ask, routes_of, turned_away
from tests.support.server import Guest, ok, problem, serving
from tests.tables.quiz import register
from tests.tournaments.cup import Cup


def test_a_private_entrant_is_anonymous_to_whoever_only_has_the_code(shared):
    cup = Cup(shared, 2)
    shy = cup.enter(Guest(shared, ok(shared.stranger.post("/players", name="Zeb", private=True))))
    (table,) = cup.play_round()
    reads = [it.split()[1] for it in routes_of(shared.app) if it.startswith("GET")]
    urls = [it.format(code=cup.code, round=1) for it in reads if "/tournaments/" in it]
    assert len(urls) == 6
    for guest in (shared.stranger, shared.guest("Nosy")):
        texts = [
            ask(shared, "GET", f"{url}?detail=live&key=x", headers=guest.headers).text
            for url in urls
        ]
        texts.append(str(cup.watch(guest, "?detail=live").view))
        assert [
            it for it in ('Zeb"', "Zeb'", "Zeb,", shy.id, table["code"]) if it in "".join(texts)
        ] == []
    key = urlsplit(cup.view()["screen"]).query
    assert "Zeb" in ask(shared, "GET", f"{cup.path}/screen?{key}").text
    assert shy.id in str(cup.watch(shared.stranger, f"?{key}").view)
    assert shy.id in str(cup.view(next(iter(cup.guests.values()))))


def test_a_clubs_tournament_is_for_its_members(server):
    club = Classroom(server, "Bea", "Ugo")
    outsider, member = server.guest("Nosy"), club.admit(server.guest("Member"))
    plan = {"name": "Cup", "games": ["quiz"], "table_size": 3, "club": club.id}
    assert problem(member.post("/tournaments", **plan)) == (403, "not_organiser")
    cup = Cup(server, organiser=club.teacher, club=club.id)
    for guest in (member, *map(club.sign_in, club.children)):
        cup.enter(guest)
    for method, path in (("GET", ""), ("GET", "/standings/export"), ("POST", "/entrants")):
        assert problem(cup.ask(method, path, by=outsider)) == (403, "members_only")
    assert turned_away(outsider.dial(cup.code, of="tournaments")) == ("members_only", 4403)
    assert ask(server, "GET", cup.path).headers["location"].startswith("/card?next=")
    cup.play_round()
    ok(club.remove(member.id))
    assert set(cup.points()) == set(club.children)
    assert problem(cup.ask("GET", by=member)) == (403, "members_only")
    ok(club.teacher.request("DELETE", club.path))
    assert (cup.view()["club"], cup.view()["locked"]) == (None, True)


def test_a_players_download_has_their_part_and_erasing_leaves_none(server):
    cup = Cup(server, 3)
    leaver = next(iter(cup.guests.values()))
    ok(cup.ask("PATCH", f"/entrants/{leaver.id}", name="Zebedea"))
    cup.play_round()
    (running,) = cup.start()
    before = cup.points()
    (part,) = ok(leaver.get("/me/data"))["tournaments"]
    assert (part["entry"]["shown_as"], len(part["seats"])) == ("Zebedea", 2)
    assert ok(cup.organiser.get("/me/data"))["tournaments"][0]["organiser"]

    ok(leaver.request("DELETE", "/me"))
    del before[leaver.id]
    assert cup.points() == before
    with server.app.state.store.engine.connect() as connection:
        for name, table in metadata.tables.items():
            stored = str(connection.execute(select(table)).all())
            assert "Zebedea" not in stored, name
            assert leaver.id not in stored or not name.startswith(("tournament", "log")), name
    ok(cup.ask("PUT", "/rounds/2/tables/1/result", ranks=[1, 2, 3]))
    assert len(cup.view()["tables"][0]["players"]) == len(running["players"]) - 1


def test_a_class_behind_one_address_meets_no_limit_even_on_a_private_server(tmp_path, monkeypatch):
    register(monkeypatch)
    with serving(tmp_path, rate_limits=True, passphrase="sesamo") as server:
        server.http.headers["Tavolata-Passphrase"] = "sesamo"
        cup = Cup(server, rounds=3)
        server.http.headers.pop("Tavolata-Passphrase")
        typed = f"{cup.code[:4]}-{cup.code[4:8]}-{cup.code[8:]}".upper()
        assert ask(server, "GET", f"/join?code={typed}").headers["location"] == cup.path

        def scan(number):
            assert ask(server, "GET", cup.path).is_success
            invite = {"Tavolata-Invite": cup.code}
            made = ask(
                server, "POST", "/api/v1/players", json={"name": f"C{number}"}, headers=invite
            )
            return cup.watch(cup.enter(Guest(server, ok(made))))

        with ThreadPoolExecutor(30) as pool:
            pages = list(pool.map(scan, range(30)))
            for _ in range(3):
                list(pool.map(cup.finish, cup.start()))
        for page in pages:
            page.until(lambda view: view["stage"] == "finished")


def test_a_player_opens_only_so_many_a_day(tmp_path):
    with serving(tmp_path, rate_limits=True, tables_per_player=1) as server:
        cup = Cup(server, games=["leader"])
        again = cup.organiser.post("/tournaments", name="Cup", games=["leader"], table_size=2)
        assert problem(again) == (429, "too_many_tournaments")
