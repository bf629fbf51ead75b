"""What lets a stranger find their way round."""

import re
from collections import Counter

import pytest

from app.rules.folders import BUILT_IN, folder_of
from app.rules.registry import games
from tests.support.server import ROOT

FILES = (
    "rules.py", "table.py", "bot.py", "reasons.py", "lesson.toml", "en.toml", "it.toml", "en.md",
    "it.md", "theme.css", "cover.svg",
)  # fmt: skip


@pytest.mark.parametrize("rules", games().values(), ids=games())
def test_each_game_is_whole_in_its_folder(rules):
    assert [name for name in FILES if not (folder_of(rules) / name).exists()] == []
    # Raiders' booklet gives no ratings.
    assert rules.info.ratings or rules.info.deck == "raiders"


def test_no_two_classes_share_a_name_but_each_games_state():
    source = "".join(path.read_text("utf-8") for path in BUILT_IN.parent.rglob("*.py"))
    names = Counter(re.findall(r"^class ([A-Z]\w+)", source, re.MULTILINE))
    assert {name for name, count in names.items() if count > 1} == {"State"}


def test_no_test_imports_from_another():
    imports = re.compile(r"^from tests[\w.]*\.test_", re.MULTILINE)
    tests = (ROOT / "tests").rglob("*.py")
    assert [path.name for path in tests if imports.search(path.read_text("utf-8"))] == []
