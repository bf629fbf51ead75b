"""The checks that a game inherits by being registered, at every table size and option."""

import ast
import random
import re
from collections import Counter

import pytest

from app import texts
from app.rules.engine import Chance, Setup
from app.rules.engine.audience import RECORD, SPECTATORS
from app.rules.engine.records import encode, since_savepoint
from app.rules.engine.runner import Runner
from app.rules.engine.views import Patch, apply_ops, empty_view, view_from
from app.rules.folders import SPRITE, deck_folder, folder_of
from app.rules.registry import games
from tests.support import drawing
from tests.support.playing import (
    MOST_MOVES,
    answering,
    make,
    random_move,
    restored,
    start,
    stored,
    table_name,
    tables,
)
from tests.support.secrecy import check_secrets

#: About how many moves of a game get the costly checks, spread over its tables.
CLOSE_LOOKS = 900

every_game = pytest.mark.parametrize("rules", games().values(), ids=games())
every_table = pytest.mark.parametrize(
    ("rules", "players", "options"),
    [
        pytest.param(rules, *table, id=table_name(rules, *table))
        for rules in games().values()
        for table in tables(rules)
    ],
)


def census(game):
    for zone in game.all_zones:
        assert all(card.zone is zone for card in zone)
    return Counter(card.face for zone in game.all_zones for card in zone)


class RandomMatch:
    """A whole random match, kept as stored records, with a sample of moments to look at."""

    def __init__(self, rules, players, options, timed):
        self.rules = rules
        self.dice = random.Random(f"{table_name(rules, players, options)} {timed}")
        self.match, first = start(rules, players, options, self.dice.randrange(10**6), timed)
        self.viewers = [1 << seat for seat in range(players)] + [SPECTATORS]
        self.records = [stored(first)]
        while not self.match.result:
            assert len(self.records) < MOST_MOVES, "the match does not end"
            self.records.append(stored(make(self.match, random_move(self.match, self.dice))))
        self.looks = max(6, CLOSE_LOOKS // (2 * len(list(tables(rules)))))

    def moments(self):
        """Some numbers of records played so far, always with the first move and the last."""
        played = range(1, len(self.records))
        return sorted({1, played[-1], *self.dice.sample(played, min(self.looks, len(played)))})


@every_table
def test_random_matches_end_and_no_card_appears_or_vanishes(rules, players, options):
    dice = random.Random(1)
    for seed in range(3):
        game = rules(Setup(players, options, str(seed), seed % players))
        game.set_up()
        cards = census(game)
        runner = Runner(game, keeps_position=False)
        for _ in range(MOST_MOVES // 20):
            if runner.play_out(dice.random, 20) < 20:
                break
            assert census(game) == cards
        assert census(game) == cards
        result = runner.result
        assert result, "the match does not end"
        assert len(result.scores) == len(result.ranks) == players
        assert all(len(line.values) == players for line in result.sheet)
        assert all(result.ranks[seat] == 1 for seat in result.winners)


@every_table
@pytest.mark.parametrize("timed", [False, True], ids=["untimed", "timed"])
def test_a_random_match_keeps_the_promises(rules, players, options, timed):
    played = RandomMatch(rules, players, options, timed)
    moments = played.moments()
    check_views(played, moments)
    compared = 0
    for moment in moments:
        so_far, following = since_savepoint(played.records[:moment]), played.records[moment]
        assert encode(make(restored(rules, so_far), following.move)) == encode(following)
        check_other_options(played, so_far)
        viewer = played.dice.choice(played.viewers)
        compared += check_secrets(rules, so_far, following.move, viewer, played.dice)
    # With no pauses, a choice and all that it leads to are one move, which may well disclose.
    assert compared or not timed, "the game discloses something at every move"


def check_views(played, moments):
    """Patches, and stored events alone, rebuild the view; and that view can be drawn."""
    info = played.rules.info
    views = {viewer: empty_view(viewer) for viewer in [*played.viewers, RECORD]}
    said, prompt_ids = [], []
    for count, record in enumerate(played.records, 1):
        for viewer, view in views.items():
            patch = Patch(record.events, viewer)
            for op in patch.ops:
                if op["path"] == "/prompt" and op["value"]:
                    prompt_ids.append(op["value"]["id"])
                if op["op"] == "remove":
                    check_exists(view, op["path"])
                apply_ops(view, [op])
            said += [event for event in patch.events if "text" in event]
        if count in moments or count == len(played.records):
            match = restored(played.rules, played.records[:count])
            for viewer, view in views.items():
                assert view == match.view(viewer)
            for viewer in played.viewers:
                drawing.check_targets(views[viewer])
            view = match.view(played.dice.choice([1 << seat for seat in match.prompts] or [1]))
            said.append(view)
    assert len(prompt_ids) == len(set(prompt_ids))
    events = [event for record in played.records for event in record.events]
    assert view_from(events, 1) == played.match.view(1)
    for text in {encode(text): text for text in drawing.texts_in(said)}.values():
        drawing.check_text(info, text)
    assert set(drawing.art_in(said)) <= symbols(info.deck)


def check_exists(view, path):
    for key in path[1:].split("/"):
        assert key in view, f"a patch removes {path}, which is not there"
        view = view[key]


def check_other_options(played, records):
    """Options that the match did not take are accepted too, and a bot can imagine going on."""
    match = restored(played.rules, records)
    for seat, prompt in list(match.prompts.items())[:2]:
        count = len(prompt["options"])
        for option in played.dice.sample(range(count), min(count, 3)):
            make(restored(played.rules, records), answering(prompt, seat, option))
        knowledge = match.knowledge(seat)
        assert knowledge.choices, "a bot has nothing to choose"
        imagined = knowledge.imagine(Chance(str(played.dice.random())))
        assert len(imagined.options(seat)) == count
        assert census(imagined.game) == census(match.game)
        imagined.play_out(played.dice.random, 30)


def symbols(deck):
    return set(
        re.findall(r'id="([^"]+)"', (deck_folder(deck) / SPRITE).read_text(encoding="utf-8"))
    )


#: Which argument of each call is a text key.
KEY_ARGUMENT = {
    "ask": 1, "window": 1, "pause": 1, "say": 0, "log": 0, "shout": 0, "finish": 0, "line": 0,
    "report": 1, "Button": 0, "Write": 0, "Field": 0, "Refusal": 0,
}  # fmt: skip


def keys_in_source(rules):
    """The text keys that a game's modules spell out, so that rare branches are checked too."""
    for path in folder_of(rules).glob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call):
                name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
                index = KEY_ARGUMENT.get(name, len(call.args))
                if index < len(call.args) and isinstance(call.args[index], ast.Constant):
                    yield call.args[index].value


@every_game
@pytest.mark.parametrize("language", texts.LANGUAGES)
def test_every_text_exists(rules, language):
    info = rules.info
    keys = {"tagline", *keys_in_source(rules), *(f"category_{name}" for name in info.categories)}
    for option in info.options:
        keys |= {f"option_{option.name}", f"option_{option.name}_help"}
    assert keys - set(texts.for_game(language, info.deck, info.id)) == set()


@every_game
@pytest.mark.parametrize("language", texts.LANGUAGES)
def test_every_card_is_explained(rules, language):
    catalogue = texts.for_game(language, rules.info.deck, rules.info.id)
    for players, options in tables(rules):
        for face in census(start(rules, players, options, 0)[0].game):
            assert f"help_{face.id}" in catalogue or f"help_{face.kind}" in catalogue


@every_game
@pytest.mark.parametrize("language", texts.LANGUAGES)
def test_the_rules_page_opens_with_five_lines_and_shows_real_cards(rules, language):
    page = texts.rules_page(language, rules.info.id)
    summary = page.split("\n## ")[0]
    assert len(re.findall(r"^- ", summary, re.MULTILINE)) == 5
    pictures = set(re.findall(r"!\[\]\(([^)]+)\)", page))
    assert pictures
    assert pictures <= symbols(rules.info.deck)
