from app.store.records import matches
from app.store.records.recording import anonymise, touch, void
from tests.support.server import ok, problem


def test_every_filter_and_their_combinations(books):
    duel = books.finish("ada", "bob", at="2026-12-23 23:59:59")
    pairs = books.finish(
        "cy", "ada", "di", "bob", teams=[0, 1, 0, 1], ranks=[1, 3, 1, 3], at="2026-12-24"
    )
    bot = books.finish("bob", None, "ada", game="tana", at="2026-12-24 21:00")
    late = books.finish(None, "cy", at="2026-12-25")
    for query, expected in [
        ({}, [duel, pairs, bot, late]),
        ({"game": "tana"}, [bot]),
        ({"player": "ada"}, [duel, pairs, bot]),
        ({"player": "ada", "game": "leader"}, [duel, pairs]),
        ({"player": "ada", "opponent": "bob"}, [duel, bot]),
        ({"player": "ada", "opponent": "ada"}, []),
        ({"opponent": "cy"}, [pairs, late]),
        ({"winner": "ada"}, [duel]),
        ({"player": "ada", "winner": "cy"}, [pairs]),
        ({"player": "ada", "opponent": "bob", "winner": "bob"}, [bot]),
        ({"bots": True}, [bot, late]),
        ({"bots": False}, [duel, pairs]),
        ({"bots": False, "player": "cy"}, [pairs]),
        ({"since": "2026-12-24", "until": "2026-12-24"}, [pairs, bot]),
        ({"until": "2026-12-24T22:00+01:00", "player": "bob"}, [duel, pairs]),
        ({"since": "2026-12-24 21:00", "game": "leader"}, [late]),
        ({"winner": "\0"}, []),
    ]:
        assert books.ids(**query) == expected[::-1], query
        assert books.ids(**query, after=0) == expected, query


def test_pages_hold_with_equal_times_and_a_clock_that_goes_back(books):
    played = [books.finish("ada", "bob") for _ in range(5)]
    for query in ({}, {"player": "ada"}):
        seen, page = [], {"next": ""}
        while page["next"] is not None:
            page = books.read("/matches", **query, limit=2, cursor=page["next"])
            seen += [match["id"] for match in page["items"]]
            books.finish("ada", "cy", at=0 if len(seen) % 4 else -1)
        assert len(set(seen)) == len(seen)
        assert [id for id in seen if id in played] == played[::-1]


def test_a_sync_follows_commits_and_can_always_resume(books):
    assert books.read("/matches", after=0) == {"items": [], "next": "0", "more": False}
    played = [books.finish("ada", "bob", at=at) for at in (5, 9, 1)]
    first = books.read("/matches", after=0, limit=2)
    assert ([match["id"] for match in first["items"]], first["more"]) == (played[:2], True)
    assert books.ids(after=first["next"]) == played[2:]
    end = books.read("/matches", after=first["next"])["next"]
    assert books.read("/matches", after=end) == {"items": [], "next": end, "more": False}
    assert books.read("/matches", after=0, game="tana")["next"] == end


def test_a_sync_of_a_period_gets_past_the_matches_outside_it(books, monkeypatch):
    monkeypatch.setattr(matches, "_SYNC_REACH", 2)
    played = [books.finish("ada", "bob", at=f"2026-0{month}-01") for month in range(1, 6)]
    pages = [{"next": "0", "more": True, "items": []}]
    while pages[-1]["more"]:
        pages.append(books.read("/matches", after=pages[-1]["next"], since="2026-04-01"))
    assert [match["id"] for page in pages for match in page["items"]] == played[3:]


def test_a_sync_of_a_keen_player_gets_past_the_matches_of_others(books, monkeypatch):
    monkeypatch.setattr(matches, "_SYNC_REACH", 2)
    monkeypatch.setattr(matches, "_FEW_MATCHES", 1)
    played = [books.finish(who, "bob") for who in ("ada", "cy", "cy", "cy", "ada", "ada", "cy")]
    books.do(void, played[0])
    pages = [{"next": "0", "more": True, "items": []}]
    while pages[-1]["more"]:
        pages.append(books.read("/matches", after=pages[-1]["next"], player="ada", limit=1))
    synced = [match["id"] for page in pages for match in page["items"]]
    assert synced == [played[4], played[5], played[0]]


def test_a_sync_returns_a_match_again_when_it_changes(books):
    played = [books.finish(*people) for people in (("ada", "bob"), ("cy", "di"), ("bob", "ada"))]
    after = books.read("/matches", after=0)["next"]
    for change, whose, expected in [
        (touch, "ada", [played[0], played[2]]),
        (void, played[0], [played[0]]),
        (anonymise, "cy", [played[1]]),
    ]:
        books.do(change, whose)
        page = books.read("/matches", after=after)
        assert [match["id"] for match in page["items"]] == expected
        after = page["next"]
    assert books.ids() == played[::-1]


def test_a_bad_parameter_is_named(books):
    for name, value, code in [
        ("game", "chess", "unknown_game"),
        ("limit", 0, "invalid_request"),
        ("bots", "maybe", "invalid_request"),
        ("since", "Christmas", "bad_date"),
        ("until", "2026-13-01", "bad_date"),
        ("cursor", "x", "bad_cursor"),
        ("cursor", "9" * 19, "bad_cursor"),
        ("after", "x", "bad_cursor"),
        ("after", "7", "bad_cursor"),
    ]:
        exports = (
            [] if name in ("limit", "cursor") else ["/matches/export", "/matches/moves/export"]
        )
        for route in ("/matches", *exports):
            response = books.get(route, **{name: value})
            assert problem(response) == (422, code)
            assert name in response.json()["detail"]
    assert problem(books.get("/matches", after=0, cursor=1)) == (422, "bad_cursor")


def test_renaming_and_erasing_oneself_reach_a_sync(server, books):
    ada = server.guest("Ada")
    books.finish(ada.id, "bob")
    after = books.read("/matches", after=0)["next"]
    for method, body, seat in [
        ("PATCH", {"name": "Adele"}, (ada.id, "Adele")),
        ("DELETE", None, (None, "")),
    ]:
        ok(ada.request(method, "/me", json=body))
        page = books.read("/matches", after=after)
        assert [(m["players"][0]["id"], m["players"][0]["name"]) for m in page["items"]] == [seat]
        after = page["next"]
