import pytest

from app.rules.engine.info import Info
from app.web.pages.catalogue import Listing, filters, listings


def listing(language="en", players=(2,), minutes=(10, 10)):
    info = Info(id="any", name="Any", deck="any", players=players, age=6, minutes=minutes)
    return Listing(info, language)


@pytest.mark.parametrize(
    ("players", "language", "words", "usual"),
    [
        ((1,), "en", "1", 1),
        ((2, 3, 4, 5, 6), "en", "2–6", 4),
        ((2, 4), "en", "2 or 4", 4),
        ((2, 4), "it", "2 o 4", 4),
        ((5, 6), "en", "5–6", 5),
    ],
)
def test_table_sizes(players, language, words, usual):
    game = listing(language, players=players)
    assert (game.players, game.usual_seats) == (words, usual)


@pytest.mark.parametrize(
    ("minutes", "length"), [((10, 20), "quick"), ((15, 45), "medium"), ((30, 40), "long")]
)
def test_length_goes_by_a_typical_match(minutes, length):
    assert listing(minutes=minutes).length == length


def test_filters_find_a_game_by_what_its_rulebook_says():
    def finding(name):
        return {choice.label for choice in filters("en")[name] if "leader" in choice.games}

    assert finding("players") == {"2", "3", "4"}
    assert "8 years" in finding("age")
    assert not finding("age") & {"6 years", "7 years"}
    assert finding("length") == {"Half an hour"}
    assert finding("kind") == {"Easy-going", "Classics retold"}


@pytest.mark.parametrize("game", listings("en").values(), ids=listings("en"))
def test_every_category_has_a_name(game):
    assert all(game.word(f"category_{category}") for category in game.info.categories)
