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
    return {blank for form in forms for blank in texts.BLANK.findall(form)}


def test_italian_and_english_are_there():
    assert {"en", "it"} <= set(texts.LANGUAGES)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("language", texts.LANGUAGES)
def test_every_language_has_the_same_keys_and_blanks(language, name):
    catalogue, english = texts.read(language, name), texts.read("en", name)
    assert set(catalogue) == set(english)
    for key, message in catalogue.items():
        assert blanks(message) == blanks(english[key]), key
        if not isinstance(message, str):
            assert {"other"} <= set(message) <= {"other", "one", "you", "you_one"}, key


def test_blanks_take_names_words_and_numbers():
    catalogue = texts.for_game("it", "skattomostro", "leader")
    played = {"key": "played", "seat": 1, "card": "red-3"}
    assert texts.render(catalogue, played, ["Ada", "{n}"]) == "{n} ha giocato 3 rosso"
    drew = {"key": "drew", "seat": 0, "n": 1}
    assert texts.render(catalogue, drew, ["Ada"]) == "Ada ha pescato una carta"
