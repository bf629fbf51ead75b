import re

import pytest

from app import texts
from app.rules.folders import folder_of
from app.rules.registry import games

FILES = sorted(
    {
        path.relative_to(texts.FOLDER / language).with_suffix("").as_posix()
        for language in texts.LANGUAGES
        for path in (texts.FOLDER / language).rglob("*.toml")
    }
    | {f"decks/{rules.info.deck}" for rules in games().values()}
    | {
        f"games/{id}{path.stem.removeprefix('en')}"
        for id, rules in games().items()
        for path in folder_of(rules).glob("en*.toml")
    }
)


def blanks(message):
    forms = [message] if isinstance(message, str) else message.values()
    return {name for form in forms for name, _ in texts.BLANK.findall(form)}


def test_italian_and_english_are_there():
    assert {"en", "it"} <= set(texts.LANGUAGES)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("language", texts.LANGUAGES)
def test_every_language_has_the_same_keys_and_blanks(language, name):
    catalogue, english = texts.read(language, name), texts.read("en", name)
    # Each language has its own exceptions to its articles.
    articles = {key for key in {*catalogue, *english} if key.startswith(("the_", "a_"))}
    assert set(catalogue) - articles == set(english) - articles
    for key in catalogue.keys() & english.keys():
        message = catalogue[key]
        assert blanks(message) == blanks(english[key]), key
        if not isinstance(message, str):
            assert "other" in message, key
            assert all(re.fullmatch(r"other|one|you(_[a-z_]+)?", form) for form in message), key


TAKEN = {"key": "takes_card", "seat": 0, "rival": 1}


@pytest.mark.parametrize(
    ("text", "reader", "expected"),
    [
        ({"key": "played", "seat": 2, "card": "red-3"}, None, "{n} ha giocato il 3 rosso"),
        ({"key": "played", "seat": 0, "card": "green-1"}, 0, "Hai giocato l'1 verde"),
        ({"key": "drew", "seat": 0, "n": 1}, None, "Bruno ha pescato una carta"),
        ({"key": "drew", "seat": 0, "n": 1}, 0, "Hai pescato una carta"),
        ({"key": "drew", "seat": 0, "n": 0}, 0, "Hai pescato 0 carte"),
        (TAKEN, None, "Bruno ha preso una carta ad Anna"),
        (TAKEN, 1, "Bruno ti ha preso una carta"),
        ({**TAKEN, "seat": 1, "rival": 0}, 1, "Hai preso una carta a Bruno"),
        (
            {"key": "discarded", "seat": 1, "card": ["red-1", "blue-2", "skatto-zoom"]},
            1,
            "Hai scartato l'1 rosso, il 2 blu e lo Zoom",
        ),
    ],
)
def test_italian_has_its_articles_plurals_lists_and_pronouns(text, reader, expected):
    catalogue = texts.for_game("it", "skattomostro", "leader")
    assert texts.render(catalogue, text, ["Bruno", "Anna", "{n}"], reader) == expected
