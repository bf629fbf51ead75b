"""Children and private players are anonymous seats to strangers, everywhere."""

from itertools import product
from types import SimpleNamespace

import pytest

from tests.clubs.classroom import Classroom
from tests.guards.asking import ask, filled, routes_of
from tests.support.pages import read
from tests.support.server import Client, ok, play_out, problem, serving, wait_until

CHILD = "Zebedea Rossi"
PERSONAL = "ma-chi-ti-conosce"


def choose(guest, private, **query):
    return guest.request("PATCH", "/me", json={"private": private}, params=query)


def names(guest, match):
    return [seat["name"] for seat in ok(guest.get(f"/matches/{match}"))["players"]]


@pytest.fixture(scope="module")
def family(tmp_path_factory):
    """Ada and her child play Leader, and then a game of personal questions with two bots."""
    with serving(tmp_path_factory.mktemp("family")) as server:
        ada, matches = server.guest("Ada"), {}
        child = ok(ada.post("/me/children", name=CHILD))["id"]
        for game, bots in (("leader", 0), (PERSONAL, 2)):
            code = ada.open_table(game, bots=bots, empty=1)
            ok(ada.post(f"/tables/{code}/seats", child=child))
            matches[game] = ada.start(code)
            play_out(ada.connect(code), Client(ada.dial(code, f"?as={child}")))
        # A child of the same name is on the roster of Ada's club, and plays a bot.
        club = Classroom(server, CHILD, teacher=ada)
        club.sign_in(*club.children).play_bots()
        yield SimpleNamespace(server=server, ada=ada, child=child, matches=matches, club=club)


def everything(family, guest):
    """Every route of the application that reads, with every id but the table's code."""
    people, matches = [family.ada.id, family.child], [*family.matches.values()]
    values = {"player": people, "rival": people, "game": [*family.matches]}
    values |= {"club": [family.club.id], "member": family.club.children}
    ids = {"players": people, "matches": matches, "games": values["game"]}
    queries = ["", "format=csv", "after=0", "name=Zeb", "by=wins&game=leader", "game=leader"]
    queries += [f"player={family.ada.id}", f"opponent={family.child}", f"as={family.child}"]
    for method, path in map(str.split, sorted(routes_of(family.server.app))):
        values["id"] = ids.get(path.partition("/{id}")[0].rpartition("/")[2], people)
        used = [name for name in values if f"{{{name}}}" in path]
        for chosen in product(*map(values.get, used)) if method == "GET" else ():
            known = dict(zip(used, chosen, strict=True))
            for query in queries:
                url = f"{filled(path, lambda name, known=known: known.get(name, 'x'))}?{query}"
                response = ask(family.server, "GET", url, headers=guest.headers)
                assert response.status_code < 500, url
                yield url, response.text


@pytest.mark.parametrize("signed_in", [False, True])
def test_nothing_that_a_stranger_can_fetch_has_a_childs_name_or_id(family, signed_in):
    stranger = family.server.guest("Nosy") if signed_in else family.server.stranger
    fetched = dict(everything(family, stranger))
    assert any("Ada" in text for text in fetched.values())
    secrets = ("Zebedea", family.child, *family.club.children)
    # A page may link to its own address, which tells the stranger nothing new.
    leaks = [url for url, text in fetched.items() for it in secrets if it in text and it not in url]
    assert leaks == []


def test_the_guardian_sees_the_child_everywhere(family):
    match, ada = family.matches["leader"], family.ada
    routes = ["/matches", "/matches/export", "/games/leader/leaderboard/export"]
    for route in (*routes, f"/players/{ada.id}/statistics", f"/players/{family.child}/statistics"):
        assert CHILD in ada.get(route).text, route
    for path in ("/matches", f"/matches/{match}", "/leaderboards?game=leader"):
        assert CHILD in read(family.server, path, **ada.headers), path
    assert {"id": family.child, "name": CHILD} in ok(ada.get("/players/search", name="zeb"))[
        "items"
    ]


@pytest.mark.parametrize("role", ["player", "opponent", "winner"])
@pytest.mark.parametrize("way", [{}, {"after": 0}, {"after": 1}])
def test_a_stranger_cannot_filter_by_a_child(family, role, way):
    assert ok(family.server.stranger.get("/matches", **{role: family.child}, **way))["items"] == []


def test_personal_answers_stay_with_those_who_played(family):
    server, match = family.server, family.matches[PERSONAL]
    mine, theirs = (
        ok(it.get(f"/matches/{match}/moves"))["items"] for it in (family.ada, server.stranger)
    )
    assert "answered" in str(mine)
    assert [(move["option"], move["events"]) for move in theirs] == [(None, [])] * len(mine)
    assert server.stranger.get("/matches/moves/export", game=PERSONAL).text == ""
    for seat in ("all", 0):
        frames = f"/matches/{match}/frames?seat={seat}"
        assert ask(server, "GET", frames).json() == []
        assert "answered" in ask(server, "GET", frames, headers=family.ada.headers).text
    assert "only those who played" in read(server, f"/matches/{match}")
    assert "only those who played" not in read(server, f"/matches/{match}", **family.ada.headers)


def test_a_child_cannot_be_made_public(family):
    assert problem(choose(family.ada, False, **{"as": family.child})) == (422, "child_is_private")


def test_search_engines_are_asked_to_stay_out(family):
    assert family.server.http.get("/robots.txt").text.startswith("User-agent: *\nDisallow: /\n")
    for path in ("/", "/matches", f"/matches/{family.matches['leader']}"):
        assert "noindex" in family.server.http.get(path).headers["x-robots-tag"]


def test_anyone_can_be_private_from_the_start_or_later(server, books):
    eva = server.guest("Eva")
    shy = ok(server.stranger.post("/players", name="Shy", private=True))["id"]
    match = books.finish(eva.id, shy)
    assert (names(server.stranger, match), names(eva, match)) == (["Eva", ""], ["Eva", "Shy"])
    ok(choose(eva, True))
    assert ok(eva.get("/me/privacy")) == {"private": True}
    assert names(server.stranger, match) == ["", ""]
    board = books.read("/games/leader/leaderboard")["items"]
    assert [(row["rank"], row["id"], row["name"]) for row in board] == [(1, "", ""), (2, "", "")]
    assert problem(books.get(f"/players/{eva.id}/statistics")) == (404, "unknown_player")
    ok(choose(eva, False))
    assert names(server.stranger, match) == ["Eva", ""]


def test_any_match_together_shows_a_private_player_to_a_whole_household(server, books):
    shy, parent = server.guest("Shy"), server.guest("Parent")
    child = ok(parent.post("/me/children", name="Pia"))["id"]
    ok(choose(shy, True))
    match = books.finish(shy.id, "ada")
    assert names(parent, match) == ["", "ada"]
    together = books.finish(shy.id, child, ending="abandoned", winners=[])
    assert names(parent, match) == ["Shy", "ada"]
    assert names(shy, together) == ["Shy", "Pia"]
    assert [it["name"] for it in ok(parent.get("/players/search", name="H"))["items"]] == ["Shy"]


def test_every_record_route_refuses_a_token_that_it_does_not_know(family):
    ada, server = family.ada, family.server
    token = ok(ada.post("/me/tokens", name="Script"))
    ok(ada.request("DELETE", f"/me/tokens/{token['id']}"))
    values = {"id": family.matches["leader"], "game": "leader"}
    records = ("GET /api/v1/matches", "GET /api/v1/players/", "GET /api/v1/games/")
    paths = [route.split()[1] for route in routes_of(server.app) if route.startswith(records)]
    assert len(paths) > 10
    for url in (filled(path, lambda name: values.get(name, ada.id)) for path in paths):
        assert ask(server, "GET", url).is_success, url
        for secret in (token["token"], "made-up"):
            refused = ask(server, "GET", url, headers={"Authorization": f"Bearer {secret}"})
            assert problem(refused) == (401, "bad_token"), url


def test_a_token_is_not_called_used_until_it_is(server):
    ada = server.guest()
    token = ok(ada.post("/me/tokens", name="Script"))["token"]
    assert ">Never used" in read(server, "/me", **ada.headers)
    ok(ask(server, "GET", "/api/v1/matches", headers={"Authorization": f"Bearer {token}"}))
    wait_until(lambda: all(it["used"] for it in ok(ada.get("/me/tokens"))["items"]), "its use")
    assert ">Never used" not in read(server, "/me", **ada.headers)
