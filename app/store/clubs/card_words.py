"""What a child types from a card: four short words and a number, such as `owl jam sun kite 47`."""

import re
import secrets
import unicodedata
from functools import cache
from pathlib import Path

from app.rules.engine import Refusal

WORDS_ON_A_CARD = 4
NUMBERS = range(10, 100)

#: Printed cards depend on these lists: add words, but never remove one.
_FOLDER = Path(__file__).parent / "words"


@cache
def vocabularies() -> dict[str, list[str]]:
    return {path.stem: path.read_text("ascii").split() for path in _FOLDER.glob("*.txt")}


def new_words(language: str) -> str:
    vocabulary = vocabularies().get(language) or vocabularies()["en"]
    words = secrets.SystemRandom().sample(vocabulary, WORDS_ON_A_CARD)
    return " ".join([*words, str(secrets.choice(NUMBERS))])


def as_printed(typed: str) -> str:
    """Whatever the capitals, accents and punctuation. What no card could say is refused.

    The lists are no secret, so such a slip need not count as a guess.
    """
    plain = unicodedata.normalize("NFKD", typed.lower()).encode("ascii", "ignore").decode()
    parts = re.findall("[a-z]+|[0-9]+", plain)
    if len(parts) != WORDS_ON_A_CARD + 1 or parts[-1] not in map(str, NUMBERS):
        raise Refusal("card_incomplete", f"A card has {WORDS_ON_A_CARD} words and then a number.")
    for word in parts[:-1]:
        if not any(word in vocabulary for vocabulary in vocabularies().values()):
            raise Refusal("card_misspelt", f"No card has the word {word}.")
    return " ".join(parts)
