import re
from html import unescape

import pytest

from app import texts
from app.rules.engine.match import Match
from app.rules.engine.views import apply_ops
from app.rules.registry import games
from tests.support.pages import config_in, read
from tests.support.server import ok, play_out, serving
from tests.tables import quiz
from tests.tables.quiz import play_quiz


def frames(site, match, seat="all", reader=None):
    headers = reader.headers if reader else {}
    return ok(site.http.get(f"/matches/{match}/frames", params={"seat": seat}, headers=headers))


def view_after(frames):
    view = {}
    for frame in frames:
        apply_ops(view, frame["ops"])
    return view


def faces(view, zone):
    return sorted(card["face"] for card in view["zones"][zone]["cards"].values())


@pytest.mark.parametrize("game", games())
def test_every_game_replays_as_its_player_saw_it_with_the_rules_replaced(site, game, monkeypatch):
    player = site.guest()
    code = player.open_table(game, bots=games()[game].info.players[0] - 1)
    match, client = player.start(code), player.connect(code)
    play_out(client)
    info = games()[game].info
    kept = {name: getattr(games()[game], name) for name in ("info", "printed", "__module__")}
    monkeypatch.setitem(games(), game, type("NoRules", (), kept))
    for way_in in ("start", "restore"):
        monkeypatch.delattr(Match, way_in)

    replayed = frames(site, match, 0, player)
    final = view_after(frames(site, match, 0, player))
    for part in ("layout", "zones", "pieces", "result"):
        assert final[part] == client.view[part]
    heard = [event for frame in client.frames for event in frame.get("events", ())]
    told = [event for frame in replayed for event in frame["events"]]
    assert told[len(told) - len(heard) :] == heard
    assert len(frames(site, match, reader=player)) == len(replayed)

    result = client.view["result"]
    names = [seat["name"] for seat in client.view["table"]["seats"]]
    for language in texts.LANGUAGES:
        headers = player.headers | {"Accept-Language": language}
        page = unescape(read(site, f"/matches/{match}", **headers))
        sheet = page.partition('id="outcome"')[2]
        words = texts.for_game(language, info.deck, game)
        assert texts.render(words, result["reason"], names) in sheet
        by_rank = sorted(first_of_each_side(site, match), key=result["ranks"].__getitem__)
        totals = re.findall(r'class="total">(-?\d+)<', sheet)
        assert list(map(int, totals)) == [result["scores"][seat] for seat in by_rank]


def first_of_each_side(site, match):
    seats = ok(site.http.get(f"/api/v1/matches/{match}"))["players"]
    teams = [seat["team"] for seat in seats]
    if len(set(teams)) == 1:
        return range(len(seats))
    return [seat for seat, team in enumerate(teams) if teams.index(team) == seat]


def test_a_team_has_its_score_once(site):
    match = site.guest("Ada").play_bots("match-day", bots=3)
    sheet = read(site, f"/matches/{match}").partition('id="outcome"')[2]
    rows = re.findall(r"<li.*?</li>", sheet.partition("</ol>")[0], re.DOTALL)
    assert [row.count('class="avatar') for row in rows] == [2, 2]
    assert [row.count('class="total"') for row in rows] == [1, 1]


def test_a_seat_sees_its_own_hand_and_the_open_view_sees_them_all(site):
    match = site.guest().play_bots("skattomostro")
    first, second, everything = (view_after(frames(site, match, s)[:1]) for s in (0, 1, "all"))
    assert not faces(first, "hand1")
    assert not faces(first, "deck")
    assert faces(everything, "hand0") == faces(first, "hand0") != []
    assert faces(everything, "hand1") == faces(second, "hand1") != []
    assert len(faces(everything, "deck")) == first["zones"]["deck"]["count"]
    assert all(card["secret"] for card in everything["zones"]["deck"]["cards"].values())


def test_moves_are_numbered_as_in_the_api_and_ask_nothing(site):
    player = site.guest()
    match = player.play_bots()
    replayed = frames(site, match, 0)
    assert len(replayed) == len(ok(player.get(f"/matches/{match}/moves"))["items"])
    assert not [op for f in replayed for op in f["ops"] if op["path"] == "/prompt" and op["value"]]


def test_the_page_knows_the_seat_of_whoever_played(site):
    player = site.guest()
    path = f"/matches/{player.play_bots()}"
    assert config_in(read(site, path, **player.headers))["replay"]["mine"] == 0
    assert config_in(read(site, path))["replay"]["mine"] is None


def test_someone_who_erased_themselves_is_replayed_without_a_name(site):
    player = site.guest("Zelinda")
    match = player.play_bots()
    ok(player.request("DELETE", "/me"))
    page = read(site, f"/matches/{match}")
    assert config_in(page)["replay"]["seats"][0]["name"] == "Anonymous"
    assert "Zelinda" not in page + str(frames(site, match))


def test_a_running_match_and_a_seat_that_is_not_there_have_no_replay(site):
    player = site.guest()
    running = player.start(player.open_table("leader", bots=1))
    for path in (running, f"{running}/frames", f"{player.play_bots()}/frames?seat=2"):
        read(site, f"/matches/{path}", 404, **player.headers)


def test_typed_text_is_replayed_only_to_those_who_played(tmp_path, monkeypatch):
    quiz.register(monkeypatch)
    with serving(tmp_path) as site:
        ada, bob, cy = (site.guest(name) for name in ("Ada", "Bob", "Cy"))
        _, match = play_quiz(ada, bob, typed="my cat")
        for seat in (0, "all"):
            assert "my cat" in str(frames(site, match, seat, bob))
            assert "my cat" not in str([frames(site, match, seat, who) for who in (cy, None)])
