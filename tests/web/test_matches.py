from datetime import datetime, timedelta

import pytest

from tests.support.server import ok, play_out, problem
from tests.tables.quiz import play_quiz

pytestmark = pytest.mark.usefixtures("quiz")


def ids(page):
    return [match["id"] for match in page["items"]]


def test_a_record_is_there_as_soon_as_the_result_is_seen(server):
    ada, bob = server.guest("Ada"), server.guest("Bob")
    _, id = play_quiz(ada, bob)
    match = ok(server.stranger.get(f"/matches/{id}"))
    keys = ("seat", "id", "bot", "turn_order", "team", "rank", "score", "won")
    assert [tuple(seat[key] for key in keys) for seat in match["players"]] == [
        (0, ada.id, None, 0, None, 2, 5, False),
        (1, bob.id, None, 1, None, 1, 7, True),
        (2, None, "random", 2, None, 2, 5, False),
    ]
    assert (match["game"], match["ending"], match["rules_version"]) == ("quiz", "played_out", 1)
    assert (match["result"]["winners"], match["players"][1]["name"]) == ([1], "Bob")
    started, finished = (datetime.fromisoformat(match[f"{w}_at"]) for w in ("started", "finished"))
    assert started <= finished
    assert started.utcoffset() == timedelta(0)


def test_a_record_has_the_teams(server):
    ada = server.guest()
    match = ok(ada.get(f"/matches/{ada.play_bots('leader', bots=3, teams=True)}"))
    assert [seat["team"] for seat in match["players"]] == [0, 1, 0, 1]


def test_nothing_of_a_running_match_can_be_read(server):
    ada = server.guest()
    code = ada.open_table("leader", bots=1)
    match = ada.start(code)
    play_out(ada.connect(code), moves=2)
    for route in (f"/matches/{match}", f"/matches/{match}/moves"):
        assert problem(ada.get(route)) == (404, "unknown_match")
    assert ok(ada.get("/matches")) == {"items": [], "next": None, "more": False}


def test_pages_neither_repeat_nor_skip_while_matches_finish(server):
    ada, bob = server.guest("Ada"), server.guest("Bob")
    played = [play_quiz(host)[1] for host in (ada, bob, ada)]
    first = ok(ada.get("/matches", limit=2))
    latest = play_quiz(bob)[1]
    second = ok(ada.get("/matches", limit=2, cursor=first["next"]))
    assert (ids(first) + ids(second), second["next"]) == (played[::-1], None)
    assert ids(ok(ada.get("/matches", player=bob.id, game="quiz"))) == [latest, played[1]]
    assert ids(ok(ada.get("/matches", game="leader"))) == []
    assert ids(ok(ada.get("/matches", player="\0"))) == []


def test_moves_are_readable_and_hold_no_secret_of_the_table(server):
    ada = server.guest()
    code, match = play_quiz(ada, typed="my cat")
    response = ada.get(f"/matches/{match}/moves")
    moves = ok(response)["items"]
    assert [(move["seq"], move["seat"]) for move in moves] == [(0, None), (1, 0), (2, 0)]
    dealt = next(event for event in moves[0]["events"] if event["type"] == "moved")
    assert (dealt["source"], dealt["target"], dealt["card"]["seen_by"]) == ("deck", "hand0", [0])
    assert dealt["card"]["face"]
    for secret in (code, ada.token, "seed", "savepoint"):
        assert secret not in response.text
    paged = ok(ada.get(f"/matches/{match}/moves", limit=2))
    rest = ok(ada.get(f"/matches/{match}/moves", cursor=paged["next"]))
    assert (paged["items"] + rest["items"], rest["next"]) == (moves, None)


def test_typed_text_is_only_for_those_who_played(server):
    ada, bob, cy = (server.guest(name) for name in ("Ada", "Bob", "Cy"))
    _, match = play_quiz(ada, bob, typed="my cat")
    move = ok(bob.get(f"/matches/{match}/moves"))["items"][1]
    assert move["text"] == ["my cat", "other"]
    assert move["events"][0]["text"] == {"key": "wrote", "seat": 0, "typed": "my cat"}
    for reader in (cy, server.stranger):
        exports = ("/matches/export", "/matches/moves/export")
        for route in (f"/matches/{match}/moves", f"/matches/{match}", *exports):
            response = reader.get(route)
            assert response.is_success
            assert "my cat" not in response.text
