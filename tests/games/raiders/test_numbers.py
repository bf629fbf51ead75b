"""Whoever owns the box corrects numbers.py, and nothing else."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def corrected():
    command = [sys.executable, "-m", "tests.games.raiders.corrected_box"]
    return json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[3]))


def drawn(corrected, id):
    return re.findall(r'href="#([^"]+)"', re.search(f'id="{id}".*', corrected["art"])[0])


def test_the_texts_follow(corrected):
    english, italian = corrected["texts"]["en"], corrected["texts"]["it"]
    assert english["by_night_captain"] == "Each Tower card or Ship scores 8."
    assert italian["by_night_captain"] == "Ogni carta Torre o Nave vale 8."
    assert "turn up 7 cards" in english["about_hire_chest"]
    assert "Ognuna vale 3" in italian["goal"]
    assert english["smuggler-pistols-rum"] == "Smuggler: Pistols or Rum"


@pytest.mark.parametrize("language", ["en", "it"])
def test_the_rules_pages_follow(corrected, language):
    page = corrected["pages"][language]
    assert re.search("with 5 doubloons|con 5 dobloni", page)
    assert re.search(r"\| (Pier|Molo) \| 2 \| – \| – \|", page)
    assert re.search(r"\| (Parrot Pact|Patto Pappagallo) \| 6 \| 3 ", page)
    assert "3, 3, 4, 4, 4" in page


def test_the_art_follows(corrected):
    assert drawn(corrected, "prize-pier") == ["plate", "sym-doubloon", "sym-doubloon"]
    assert drawn(corrected, "prize-beach") == ["plate", "sym-cannonball"]
    assert drawn(corrected, "power-captain-night") == ["tag-tower", "sym-ship", "times", "n8"]
    assert {"half-pistols", "half-rum"} <= set(drawn(corrected, "smuggler-pistols-rum"))
    ids = set(re.findall(r'id="([^"]+)"', corrected["art"]))
    assert set(re.findall(r'href="#([^"]+)"', corrected["art"])) <= ids


def test_every_lesson_still_plays_and_says_the_new_numbers(corrected):
    assert "for the next Threat you need 4" in corrected["lessons"][""]
    assert "each Tower card or Ship gives you 8" in corrected["lessons"]["welcome_to_shella"]


def test_no_blank_is_left(corrected):
    assert "${" not in json.dumps(corrected)
