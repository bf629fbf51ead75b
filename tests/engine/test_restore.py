import random

from app.rules.engine.match import Match
from app.rules.engine.views import view_from
from app.rules.skattomostro.leader.rules import Leader
from app.testing.playing import make, random_move, restored, start, stored


class PlaysFaceDown(Leader):
    def move(self, card, to, at=None, **how):
        super().move(card, self.deck if to is self.trick else to, at, **how)


class SaysMore(Leader):
    def move(self, card, to, at=None, **how):
        self.log("deck_rebuilt")
        super().move(card, to, at, **how)


def three_moves():
    match, record = start(Leader, 2, Leader.check_options(2, {}), seed=0)
    dice = random.Random(0)
    return [stored(record)] + [stored(make(match, random_move(match, dice))) for _ in range(3)]


def test_corrected_rules_restart_the_step_as_a_recorded_move_with_new_prompt_ids():
    records = three_moves()
    match, restart = Match.restore(PlaysFaceDown, records)
    assert restart.move.kind == "restart"
    assert restart.events[-1].text == {"key": "step_restarted"}
    assert not match.game.trick
    earlier = str([record.events for record in records])
    assert all(repr(prompt["id"]) not in earlier for prompt in match.prompts.values())
    records.append(stored(restart))
    events = [event for record in records for event in record.events]
    assert view_from(events, 1) == restored(PlaysFaceDown, records).view(1)


def test_a_change_of_words_restarts_nothing():
    match, restart = Match.restore(SaysMore, three_moves())
    assert restart is None
    assert len(match.game.trick) == 1
