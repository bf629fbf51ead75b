"""What the engine promises, checked on random matches: they end, resume, and leak nothing."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import to_builtins

from app.rules.engine import Chance, Face, Game, OptionValues, Setup
from app.rules.engine.audience import RECORD
from app.rules.engine.records import Record, encode, since_savepoint
from app.rules.engine.runner import Runner
from app.rules.engine.text import as_json, without_typed
from app.rules.engine.views import Patch, apply_ops, empty_view, view_from
from app.rules.folders import folder_of
from app.testing import drawing
from app.testing.playing import (
    MOST_MOVES,
    TYPED_MARK,
    RandomMatch,
    answering,
    make,
    restored,
    tables,
)
from app.testing.secrecy import check_secrets

#: How many moves of a game are looked at to see that its check for leaks has something to compare.
FLOOR_SAMPLE = 40


def census(game: Game) -> Counter[Face]:
    for zone in game.all_zones:
        assert all(card.zone is zone for card in zone)
    return Counter(card.face for zone in game.all_zones for card in zone)


def check_matches_end(rules: type[Game], players: int, options: OptionValues) -> None:
    """With a sound result, and no card appearing or vanishing on the way."""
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


def check_promises(rules: type[Game], players: int, options: OptionValues, timed: bool) -> None:
    played = RandomMatch(rules, players, options, timed)
    moments = played.moments()
    check_views(played, moments)
    for moment in moments:
        so_far, following = since_savepoint(played.records[:moment]), played.records[moment]
        assert encode(make(restored(rules, so_far), following.move)) == encode(following)
        check_other_options(played, so_far)
        viewer = played.dice.choice(played.viewers)
        check_secrets(rules, so_far, following.move, viewer, played.dice)


def check_views(played: RandomMatch, moments: Sequence[int]) -> None:
    """Patches, and stored events alone, rebuild the view; and that view can be drawn."""
    views = {viewer: empty_view(viewer) for viewer in [*played.viewers, RECORD]}
    said: list[Any] = []
    prompt_ids = []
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
    public = encode(without_typed(to_builtins(events, enc_hook=as_json)))
    assert TYPED_MARK.encode() not in public, "typed words were not given to `say` as they came"
    # A game may go without texts or art, and is then drawn plainly. Half of either is a slip.
    if any(folder_of(played.rules).glob("??.toml")):
        for text in {encode(text): text for text in drawing.texts_in(said)}.values():
            drawing.check_text(played.rules.info, text)
    if symbols := drawing.symbols(played.rules):
        assert set(drawing.art_in(said)) <= symbols


def check_exists(view: Any, path: str) -> None:
    for key in path[1:].split("/"):
        assert key in view, f"a patch removes {path}, which is not there"
        view = view[key]


def check_other_options(played: RandomMatch, records: Sequence[Record]) -> None:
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


def check_secrets_are_compared(rules: type[Game], timed: bool, floor: float) -> None:
    """A game that calls `disclose` at every move would pass the check for leaks unseen."""
    played = RandomMatch(rules, *next(tables(rules)), timed)
    answers = [n for n, record in enumerate(played.records) if record.move.kind == "answer"]
    sample = played.dice.sample(answers, min(len(answers), FLOOR_SAMPLE))
    compared = 0
    for moment in sample:
        so_far, move = since_savepoint(played.records[:moment]), played.records[moment].move
        viewer = played.dice.choice(played.viewers)
        compared += check_secrets(rules, so_far, move, viewer, played.dice)
    assert compared >= max(1, floor * len(sample)), f"{compared} of {len(sample)} moves compared"
