"""Checks that a game's texts and rules pages are complete."""

import ast
import re
from collections.abc import Iterator

from app import texts
from app.rules.engine import Game
from app.rules.folders import folder_of
from app.testing.drawing import symbols
from app.testing.playing import start, tables
from app.testing.promises import census

#: Which argument of each call is a text key.
KEY_ARGUMENT = {
    "ask": 1, "window": 1, "pause": 1, "say": 0, "log": 0, "shout": 0, "finish": 0, "line": 0,
    "report": 1, "Button": 0, "Write": 0, "Field": 0, "Refusal": 0, "because": 1,
}  # fmt: skip
_REASON = re.compile(r"(why|hint)_(?!not$)\w*[^_]")


def keys_in_source(rules: type[Game]) -> Iterator[str]:
    """The text keys that a game's modules spell out, so that rare branches are checked too."""
    for path in folder_of(rules).glob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call):
                name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
                index = KEY_ARGUMENT.get(str(name), len(node.args))
                if index < len(node.args) and isinstance(key := node.args[index], ast.Constant):
                    yield str(key.value)
            elif isinstance(node, ast.Constant) and _REASON.fullmatch(str(node.value)):
                yield str(node.value)


def check_texts(rules: type[Game], language: str) -> None:
    info = rules.info
    keys = {"tagline", *keys_in_source(rules), *(f"category_{name}" for name in info.categories)}
    for option in info.options:
        keys |= {f"option_{option.name}", f"option_{option.name}_help"}
    missing = keys - set(texts.for_game(language, info.deck, info.id))
    assert not missing, f"no {language} text for {sorted(missing)}"


def check_cards_are_explained(rules: type[Game], language: str) -> None:
    catalogue = texts.for_game(language, rules.info.deck, rules.info.id)
    for players, options in tables(rules):
        for face in census(start(rules, players, options, 0)[0].game):
            explained = f"help_{face.id}" in catalogue or f"help_{face.kind}" in catalogue
            assert explained, f"no {language} text help_{face.id} or help_{face.kind}"


def check_rules_page(rules: type[Game], language: str) -> None:
    """It opens with five lines, shows real cards, and words both readings of each house rule."""
    page = texts.rules_page(language, rules.info.id)
    summary = page.split("\n## ")[0]
    assert len(re.findall(r"^- ", summary, re.MULTILINE)) == 5, "the summary is not five lines"
    pictures = set(re.findall(r"!\[\]\(([^)]+)\)", page))
    assert pictures or not symbols(rules), "the page shows no card"
    assert pictures <= symbols(rules), f"the sprite lacks {sorted(pictures - symbols(rules))}"
    for option in rules.info.options:
        if option.house_rule:
            other = texts.rules_page(language, rules.info.id, {option.name: option.choices[-1]})
            assert other != page, f"the page does not change with the house rule {option.name}"
