"""Databases that earlier versions wrote, made by `scripts/format-fixture`, must keep working."""

import asyncio
import gzip
import json
import lzma
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.rules.engine.audience import viewer_at
from app.rules.engine.views import view_from
from app.store.database.backups import restore
from tests.support.format_fixture import FIXTURES, PACKED, load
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


def test_a_child_of_the_first_release_becomes_private_and_a_sync_is_told(database, tmp_path):
    listed = FIXTURES / "format-0.1.0.json"
    child, games = json.loads(listed.read_text()).values()
    *lines, end = map(
        json.loads, lzma.decompress(listed.with_suffix(PACKED).read_bytes()).splitlines()
    )
    at = next(
        n for n, line in enumerate(lines) if type(line) is dict and line.get("name") == "children"
    )
    # The fixture has one player, who must do as their own guardian.
    lines.insert(at + 1, [child["id"], child["id"]])
    lines.append(end | {"rows": end["rows"] + 1})
    (tmp_path / "backup").write_bytes(gzip.compress("\n".join(map(json.dumps, lines)).encode(), 1))
    restore(database, tmp_path / "backup")
    with serving(tmp_path, database=database) as server:
        stranger, guest = server.stranger, Guest(server, child)
        given = len(ok(stranger.get("/matches", limit=200))["items"])
        news = ok(stranger.get("/matches", player=guest.id, after=given, limit=200))["items"]
        assert [match["players"][0]["name"] for match in news] == [""] * given
        assert ok(stranger.get("/matches", player=guest.id))["items"] == []
        moves = f"/matches/{games['ma-chi-ti-conosce']['finished']['match']}/moves"
        assert ["pick_question" in reader.get(moves).text for reader in (guest, stranger)] == [
            True,
            False,
        ]
