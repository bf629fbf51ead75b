import re
from functools import cache
from html import unescape

import pytest
from msgspec.structs import replace

from app import texts
from app.bots import LEVELS
from app.paths import TEMPLATES
from app.rules.folders import folder_of
from app.rules.registry import games
from app.web import assets
from app.web.pages import history
from app.web.pages.catalogue import Listing, listings
from app.web.pages.covers import cover_of
from tests.support.pages import ITALIAN, config_in, read
from tests.support.server import serving


@cache
def symbols(sprite):
    return set(re.findall(r' id="([^"]+)"', assets.files()[f"art/{sprite}"].decode()))


def missing_art(page):
    used = re.findall(r'<use href="[^"]*/art/([^"#]+)#([^"]+)"', page)
    return [symbol for sprite, symbol in used if symbol not in symbols(sprite)]


@pytest.mark.parametrize("game", games())
def test_every_game_has_a_cover(game):
    assert (folder_of(games()[game]) / "cover.svg").is_file()


def test_every_cover_draws_only_what_the_sprite_has():
    covers = "".join(path.read_text("utf-8") for path in TEMPLATES.rglob("*.svg"))
    covers = covers.replace("{{ monsters }}", "/art/skattomostro.svg")
    covers += "".join(cover_of(game.info, "/{}".format) for game in games().values())
    assert not missing_art(covers)
    assert "style" not in covers


@pytest.mark.parametrize("language", texts.LANGUAGES)
@pytest.mark.parametrize("game", games())
def test_every_game_has_its_rules_with_real_cards(site, game, language):
    fragment = read(site, f"/games/{game}/rules", **{"Accept-Language": language})
    assert fragment.startswith('<div class="rules">')
    assert not missing_art(fragment)
    assert fragment in read(site, f"/games/{game}", **{"Accept-Language": language})


def test_the_catalogue_links_every_game_with_the_flagship_first(site):
    linked = re.findall(r'<h2><a href="/games/([^"]+)"', read(site, "/"))
    assert linked[0] == "skattomostro"
    assert sorted(linked) == sorted(games())


def test_a_notice_shows_in_the_catalogue_and_with_the_rules(site, monkeypatch):
    monkeypatch.setitem(texts.for_game("en", "skattomostro", "leader"), "notice", "Take care")
    for path in ("/", "/games/leader", "/games/leader/rules"):
        assert "Take care" in read(site, path)


def test_the_language_follows_the_browser_until_it_is_switched(site):
    assert "Prendi una sedia" in read(site, "/", **ITALIAN)
    assert "Pull up a chair" in read(site, "/", **ITALIAN, Cookie="tavolata_language=en")
    assert "Prendi una sedia" in read(site, "/", **ITALIAN, Cookie="tavolata_language=xx")


def test_a_name_is_asked_only_of_a_stranger(site):
    assert 'name="name"' in read(site, "/games/leader")
    assert 'name="name"' not in read(site, "/games/leader", **site.guest().headers)


def test_a_one_player_game_starts_from_the_catalogue(site, monkeypatch):
    alone = replace(games()["tana"].info, players=(1,), options=())
    monkeypatch.setitem(listings("en"), "tana", Listing(alone, "en"))
    assert 'data-action="play-alone"' in read(site, "/", **site.guest().headers)
    assert 'href="/games/tana#name"' in read(site, "/")
    assert re.findall('data-action="(.*?)"', read(site, "/games/tana")) == ["play-alone"]


def test_every_bot_level_has_a_name():
    assert {f"lobby_bot_{level}" for level in LEVELS} <= set(texts.read("en", "lobby"))


def test_the_table_page_tells_its_script_about_the_game_and_the_visitor(site):
    ugo = site.guest("</script><b>Ugo")
    code = ugo.open_table("leader", empty=1)
    response = site.http.get(f"/t/{code.upper()}", headers=ugo.headers | ITALIAN)
    assert response.headers["content-encoding"] == "gzip"
    config = config_in(response.text)
    assert (config["base"], config["code"], config["language"]) == ("", code, "it")
    assert config["invite"] == f"{site.url}/t/{code}"
    assert config["me"] == {"id": ugo.id, "name": "</script><b>Ugo", "avatar": None}
    teams = {"name": "teams", "default": False, "choices": [False, True], "lot": ""}
    assert any(teams.items() <= option.items() for option in config["game"]["options"])
    assert config["texts"].keys() >= {"lobby_sit", "play_card", "teams_need_four"}


@pytest.mark.parametrize("typed", ["{code}", " {head}-{tail} ", "http://example.org/t/{code}/"])
def test_a_typed_code_or_a_pasted_link_leads_to_the_table(site, typed):
    code = site.guest().open_table("leader", empty=1)
    typed = typed.format(code=code, head=code[:5].upper(), tail=code[5:].upper())
    assert site.http.get("/join", params={"code": typed}).headers["location"] == f"/t/{code}"


@pytest.mark.parametrize("path", ["/t/nothing", "/join?code=nothing", "/join", "/join?code=%00"])
def test_a_wrong_code_can_be_typed_again(site, path):
    assert 'name="code"' in read(site, path, 404)


@pytest.mark.parametrize("path", ["/nothing", "/games/chess", "/matches/none", "/players/%00"])
def test_a_wrong_address_gets_a_friendly_page(site, path):
    assert "There is nothing here" in read(site, path, 404)


def test_a_fault_gets_a_friendly_page(site, monkeypatch):
    monkeypatch.delattr(history, "summaries_of")
    assert "Qualcosa è andato storto" in read(site, "/matches", 500, Connection="close", **ITALIAN)


@pytest.mark.parametrize("name", ["Niccolò 🐺", "D'Amico", "<b>Ugo</b>", "a/b"])
def test_a_finished_match_is_listed_with_names_as_typed(site, name):
    player = site.guest(name)
    match = player.play_bots()
    for path in ("/matches", f"/players/{player.id}", f"/matches/{match}"):
        page = read(site, path)
        assert name in map(unescape, re.findall("<bdi>([^<]*)</bdi>", page))
        assert "<b>Ugo" not in page
    assert re.findall('href="/matches/(\\w+)"', read(site, f"/players/{player.id}")) == [match]


def test_a_result_outlives_its_texts(site, monkeypatch):
    match = site.guest().play_bots()
    monkeypatch.delitem(texts.for_game("en", "skattomostro", "leader"), "most_sixes")
    assert "Most sixes" in read(site, f"/matches/{match}")


def test_older_matches_are_on_the_next_page(site, monkeypatch):
    monkeypatch.setattr(history, "MATCHES_A_PAGE", 1)
    player = site.guest()
    older, newer = player.play_bots(), player.play_bots()
    first = read(site, f"/matches?player={player.id}")
    second = read(site, "/matches" + unescape(re.search(r'rel="next" href="(.*?)"', first)[1]))
    assert (newer in first, older in first) == (True, False)
    assert (newer in second, older in second) == (False, True)
    assert 'rel="next"' not in second


def test_under_a_sub_path_every_link_keeps_to_it_and_leads_somewhere(tmp_path):
    with serving(tmp_path, public_url="http://example.org/carte") as site:
        ada = site.guest()
        match, code = ada.play_bots(), ada.open_table("leader", empty=1)
        paths = ["/", "/games/leader", "/matches", f"/matches/{match}", f"/t/{code}"]
        paths.append(f"/players/{ada.id}")
        pages = "".join(read(site, f"/carte{path}", **ada.headers) for path in paths)
        links = set(re.findall(r' (?:href|src)="([^"#]+)', pages))
        assert not [link for link in links if not link.startswith("/carte/")]
        assert not [link for link in links if not site.http.get(unescape(link)).is_success]
        assert 'action="/carte/join"' in read(site, "/carte/t/nothing", 404)
        # What a strict Content-Security-Policy would block.
        assert not re.search(r"<style| style=| on\w+=|<script>", pages)
