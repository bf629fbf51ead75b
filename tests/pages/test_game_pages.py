"""What the catalogue, a game's page and an invite say, whoever wrote the game."""

import re
import struct
from contextlib import contextmanager

import pytest

from app import texts
from app.rules.registry import added_folders, game_in, games
from app.web import assets
from app.web.pages.catalogue import filters, listings
from app.web.pages.rulebook import rules_html
from tests.support.records import Books
from tests.support.server import ok, serving

RULES = """
from app.rules.engine.info import Info, TableOption
from app.rules.skattomostro.leader import rules


class Bare(rules.{base}):
    info = Info(
        id="bare", name="Bare", deck="homemade", players=(2,), age=6, minutes=(5, 5),
        categories=("rainy_day",),
        options=(*rules.{base}.info.options, TableOption("limit", 5, (5, 7, 9), house_rule=True)),
    )
""".format(base=games()["leader"].__name__)
LESSON = "players = 2\nsteps = []\n"


@contextmanager
def with_a_game(folder, files):
    """A server that has a game from outside, of these files and its rules."""
    (game := folder / "games/bare").mkdir(parents=True)
    for name, text in {"rules.py": RULES, **files}.items():
        (game / name).write_text(text)
    game_in(game)
    forget_the_games()
    try:
        with serving(folder) as server:
            yield server
    finally:
        del games()["bare"]
        added_folders.remove(game.resolve())
        forget_the_games()


def forget_the_games():
    static = assets.files, assets.version, assets.icons_of
    for known in (listings, filters, rules_html, texts.for_game, *static):
        known.cache_clear()


def page(guest, path):
    response = guest.server.http.get(path, headers=guest.headers)
    assert response.status_code == 200
    return response.text


def card_of(home, game):
    return re.search(rf'<article [^>]*data-game="{game}".*?</article>', home, re.DOTALL)[0]


def test_a_game_with_no_texts_has_its_pages_and_can_be_removed(tmp_path):
    with with_a_game(tmp_path, {}) as server:
        ada = server.guest()
        gone, kept = (ada.open_table(game, empty=1) for game in ("bare", "leader"))
        home = page(ada, "/")
        assert "Rainy day" in home
        assert gone in home
        assert not re.search("lesson|ratings|tagline", card_of(home, "bare"))
        assert "<strong>Limit</strong>" in page(ada, "/games/bare")
        assert "Nobody has written" in page(ada, "/games/bare/rules")
        assert "Bare" in page(ada, f"/t/{gone}")
    with serving(tmp_path) as server:
        home = page(server.welcome_back(ada), "/")
        assert (gone in home, kept in home) == (False, True)


@pytest.fixture
def ada(tmp_path):
    files = {
        "en.md": "## In short\n\nPlay [[limit: five || seven || nine]] rounds.",
        "en.toml": 'option_limit = "Rounds"\noption_limit_9 = "a long evening"',
        "lesson.toml": LESSON,
        "lesson.teams.toml": f'{LESSON}title.en = "In pairs"',
    }
    with with_a_game(tmp_path, files) as server:
        yield server.guest()


def test_the_rules_at_a_table_show_the_reading_in_force(ada):
    usual, longer = (page(ada, f"/games/bare/rules{query}") for query in ("", "?limit=9"))
    assert "Play five rounds" in usual
    assert "House rules" not in usual
    assert "Play nine rounds" in longer
    assert "Rounds: a long evening" in longer
    assert ada.server.http.get("/games/bare/rules?limit=6").status_code == 422


def test_the_history_shows_a_matchs_house_rules(ada):
    ada.play_bots("bare", limit=7)
    assert "House rules: Rounds: 7" in page(ada, "/matches")


def test_lessons_are_offered(ada):
    assert 'href="/games/bare/lesson"' in card_of(page(ada, "/"), "bare")
    assert re.search(r'href="/games/bare/lesson\?topic=teams".*In pairs', page(ada, "/games/bare"))


def test_the_api_tells_house_rules_ratings_and_lessons(ada):
    listed = {game["id"]: game for game in ok(ada.get("/games"))["items"]}
    assert listed["bare"]["options"][-1]["house_rule"]
    assert listed["bare"]["lessons"] == [
        {"topic": "", "title": {}},
        {"topic": "teams", "title": {"en": "In pairs"}},
    ]
    assert listed["raiders"]["ratings"] is None


def test_a_star_and_stronger_bots_follow_a_win_and_the_monster_is_in_the_standings(tmp_path):
    with serving(tmp_path) as server:
        ada = server.guest()
        ok(ada.request("PATCH", "/me", json={"avatar": 47}))
        Books(server).finish(ada.id, None)
        home = page(ada, "/")
        assert "You have beaten: easy bot" in card_of(home, "leader")
        assert 'data-level="normal"' in card_of(home, "leader")
        assert 'data-level="easy"' in card_of(home, "tana")
        assert ok(ada.get("/me/progress"))["items"] == [
            {"game": "leader", "beaten": ["easy"], "level": "normal"}
        ]
        for path in ("/leaderboards?game=leader", f"/players/{ada.id}"):
            assert "#fig-black-6" in page(server.stranger, path)


def test_an_invite_has_a_preview_that_names_nobody_even_on_a_private_server(tmp_path):
    public = "https://cards.example/family"
    with serving(tmp_path, passphrase="right", public_url=public) as server:
        server.http.base_url = f"{server.url}/family"
        server.http.headers["Tavolata-Passphrase"] = "right"
        code = server.guest("Zebedea").open_table("leader", empty=1)
        del server.http.headers["Tavolata-Passphrase"]
        html = page(server.stranger, f"/t/{code}")
        tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', html))
        assert "Zebedea" not in html
        assert (tags["title"], tags["url"]) == ("Come and play Leader!", f"{public}/t/{code}")
        assert tags["image"].startswith(f"{public}/static/")
        server.http.cookies.clear()
        picture = server.http.get(tags["image"].removeprefix(public))
        assert picture.headers["content-type"] == "image/png"
        assert struct.unpack(">II", picture.content[16:24]) == (1200, 630)
