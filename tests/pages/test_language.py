import pytest

from app.web.pages.language import language_names, preferred


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("it-IT,it;q=0.9,en-US;q=0.8", "it"),
        ("en-GB,it;q=0.9", "en"),
        ("de, en;q=0.3, IT-ch; q=0.7", "it"),
        ("it, en", "it"),
        ("it;q=0", "en"),
        ("fr", "en"),
        ("it;q=lots,,;", "en"),
        ("", "en"),
    ],
)
def test_the_most_wanted_language_that_we_have_is_chosen(header, language):
    assert preferred(header) == language


def test_each_language_is_offered_under_its_own_name():
    assert language_names().items() >= {"en": "English", "it": "Italiano"}.items()
