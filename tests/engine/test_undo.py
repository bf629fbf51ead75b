"""An undo in every game: at random moments of random matches, with and without clocks."""

import json
import random

import pytest

from app.rules.engine import Setup
from app.rules.engine.audience import viewer_at
from app.rules.engine.events import Prompted
from app.rules.engine.match import Match
from app.rules.engine.records import SavedMove, encode
from app.rules.engine.text import without_typed
from app.rules.engine.undo import UndoHistory
from app.rules.engine.views import view_from
from app.rules.registry import games
from app.testing.playing import make, random_move, restored, start, stored, tables
from tests.tables.quiz import OPTIONS, Quiz

MOVES = 60


def views(match):
    return [match.view(viewer_at(seat)) for seat in (None, *match.game.seats)]


def but_for_prompt_ids(match):
    shown = [{**v, "prompt": v["prompt"] and {**v["prompt"], "id": None}} for v in views(match)]
    return encode(shown)


@pytest.mark.parametrize("timed", [False, True], ids=["untimed", "timed"])
@pytest.mark.parametrize("game", games())
def test_an_undo_restores_every_view_and_the_match_resumes_and_replays_after_it(game, timed):
    rules, dice, every_table = games()[game], random.Random(game), list(tables(games()[game]))
    players, options = every_table[-1 if timed else 0]
    match, deal = start(rules, players, options, seed=1, timed=timed)
    history, records, before, undos = UndoHistory(range(players)), [], {}, 0

    def note(record):
        records.append(stored(record))
        history.add(records[-1])

    note(deal)
    while len(records) < MOVES and not match.result:
        before[len(records)] = but_for_prompt_ids(match)
        point = history.last(dice.randrange(players))
        if not point or (undos and dice.random() > 0.2):
            note(make(match, random_move(match, dice)))
            if records[-2].move.kind == "undo" and not match.result:
                assert views(restored(rules, records)) == views(match)
            continue
        match, record = match.undo(point)
        note(record)
        undos += 1
        assert but_for_prompt_ids(match) == before[point.number]
        assert views(restored(rules, records)) == views(match)
    assert undos

    events = [event for record in records for event in record.events]
    replayed = [view_from(events, viewer_at(seat)) for seat in (None, *range(players))]
    for from_events, from_position in zip(replayed, views(match), strict=True):
        assert encode(from_events["prompt"]) == encode(from_position["prompt"])
        assert from_events["zones"] == from_position["zones"]
        assert from_events["pieces"].keys() == from_position["pieces"].keys()
    ids = [event.prompt["id"] for event in events if type(event) is Prompted and event.prompt]
    assert len(ids) == len(set(ids))


def test_a_pass_in_a_window_is_not_the_move_that_is_taken_back():
    match, deal = Match.start(Quiz, Setup(3, {}, "seed"))
    history = UndoHistory(range(3))
    history.add(deal)
    history.add(match.play(0, match.prompts[0]["id"], OPTIONS["window"]))
    for seat in range(3):
        history.add(match.play(seat, match.prompts[seat]["id"], "0"))
    assert (history.last(0).number, history.last(1)) == (1, None)


def test_what_was_typed_before_an_undo_is_marked_for_erasing():
    saved = SavedMove("answer", 0, 4, ["Gino"])
    assert b"Gino" in encode(saved)
    assert b"Gino" not in encode(without_typed(json.loads(encode(saved))))
