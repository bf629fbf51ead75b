"""Databases that earlier versions wrote, made by `scripts/format-fixture`, must keep working."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.rules.engine.audience import viewer_at
from app.rules.engine.views import view_from
from tests.support.format_fixture import FIXTURES, load
from tests.support.server import Guest, database_in, ok, play_out, serving

LISTS = sorted(FIXTURES.glob("format-*.json"))
every_fixture = pytest.mark.parametrize("listed", LISTS, ids=lambda path: path.stem)


def test_there_is_a_fixture():
    assert LISTS


@every_fixture
@pytest.mark.parametrize("rules_changed", [False, True], ids=["as it is", "every step restarts"])
def test_its_running_matches_go_on(listed, rules_changed, tmp_path, monkeypatch):
    if rules_changed:
        monkeypatch.setattr("app.rules.engine.match._agree", lambda *_: False)
    player, games = load(listed, database_in(tmp_path), tmp_path)
    with serving(tmp_path) as server, ThreadPoolExecutor(8) as pool:
        guest = Guest(server, player)

        def finish(running):
            client = guest.connect(running["code"])
            assert (client.view["seat"], client.view["result"]) == (0, None)
            play_out(client)
            return ok(guest.get(f"/matches/{running['match']}"))["game"]

        assert list(pool.map(finish, (each["running"] for each in games.values()))) == list(games)


@every_fixture
def test_its_finished_matches_replay(listed, database, tmp_path):
    _, games = load(listed, database, tmp_path)
    with serving(tmp_path, database=database) as server:
        for game, each in games.items():
            id, result = each["finished"]["match"], each["finished"]["result"]
            assert ok(server.stranger.get(f"/matches/{id}"))["game"] == game
            assert ok(server.stranger.get(f"/matches/{id}/moves"))["items"]
            moves = asyncio.run(server.app.state.store.matches.moves(id, 0, 100_000))
            events = [event for _, record in moves for event in record.events]
            replayed = view_from(events, viewer_at(0))["result"]
            assert (replayed["winners"], replayed["scores"]) == (
                result["winners"],
                result["scores"],
            )


@every_fixture
def test_its_players_can_pick_a_monster(listed, database, tmp_path):
    player, _ = load(listed, database, tmp_path)
    with serving(tmp_path, database=database) as server:
        guest = Guest(server, player)
        assert ok(guest.get("/me")) == {"id": guest.id, "name": guest.name, "avatar": None}
        ok(guest.request("PATCH", "/me", json={"avatar": 7}))
        assert ok(guest.get("/me"))["avatar"] == 7
