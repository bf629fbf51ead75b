"""Does a move tell a viewer anything that they may not know?

The move is made in the real match and in a twin that differs only in that viewer's unknowns.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

from app.rules.engine import Audience, Card, Chance, Game, Option
from app.rules.engine.events import Event, Laid, Moved, Turned
from app.rules.engine.knowledge import redeal, unseen_by
from app.rules.engine.match import Match
from app.rules.engine.questions import Ask, Together, Write
from app.rules.engine.records import Move, Record, encode
from app.rules.engine.runner import value_of
from app.rules.engine.views import Patch
from app.testing.playing import make, restored


def check_secrets(
    rules: type[Game], records: Sequence[Record], move: Move, viewer: Audience, dice: Random
) -> bool:
    """Fail on a leak. Where the rules themselves disclose something, only what comes before that
    is compared. Returns False if that leaves nothing to compare."""
    real, twin = restored(rules, records), restored(rules, records)
    draws = real.game.chance.draws
    disclosed_at, twin_disclosed_at = note_disclosures(real.game), note_disclosures(twin.game)
    record = make(real, move)
    if move.kind == "back":
        return False
    draws = real.game.chance.draws - draws

    revealed = faces_shown(record.events, viewer)
    twin_move = move if draws else other_secret_answer(twin, move, viewer, revealed, dice)
    answered = [*twin.runner.given.values()]
    if move.kind == "answer" and move.seat is not None:
        answered += [twin.runner.options(move.seat)[m.option or 0] for m in (move, twin_move)]
    in_play = {card for answer in answered for card in cards_in(answer)}
    unseen = unseen_by(twin.game, viewer)
    unseen = [card for card in unseen if card.face.id not in revealed and card not in in_play]
    redeal(twin.game, unseen, Chance(str(dice.random())))
    shuffles = sum(type(event) is Laid and event.shuffled for event in record.events)
    if not draws:
        reorder_hands(twin, viewer, dice)
    if not draws or (draws == shuffles and not revealed):
        twin.game.chance.seed = "another seed"
    twin_record = make(twin, twin_move)

    before = min(disclosed_at + twin_disclosed_at, default=None)
    told = sent(record.events[:before], viewer)
    assert sent(twin_record.events[:before], viewer) == told, f"the patch leaks to viewer {viewer}"
    if before is not None:
        return bool(told)
    assert encode(twin.view(viewer)) == encode(real.view(viewer)), f"the view leaks to {viewer}"
    return True


def note_disclosures(game: Game) -> list[int]:
    """From now on, the list gains the number of events so far whenever the game discloses."""
    places: list[int] = []
    disclose = game.disclose

    def noting() -> None:
        places.append(len(game.events or ()))
        disclose()

    vars(game)["disclose"] = noting
    return places


def sent(events: Sequence[Event], viewer: Audience) -> list[bytes]:
    patch = Patch(events, viewer)
    return [encode(item) for item in (*patch.ops, *patch.events)]


def faces_shown(events: Sequence[Event], viewer: Audience) -> set[str]:
    states = []
    for event in events:
        if isinstance(event, Moved | Turned):
            states += [event.before, event.card]
        elif isinstance(event, Laid):
            states += event.cards
    return {state.face for state in states if state.seen_by & viewer}


def cards_in(answer: Any) -> list[Card]:
    if isinstance(answer, Option):
        return [*cards_in(answer.value), *cards_in(tuple(answer.taps))]
    if type(answer) in (tuple, list):
        return [card for part in answer for card in cards_in(part)]
    return [answer] if isinstance(answer, Card) else []


def other_secret_answer(
    twin: Match, move: Move, viewer: Audience, revealed: set[str], dice: Random
) -> Move:
    """Another answer that the viewer should not be able to tell from this one, if there is any."""
    if move.seat is None or move.option is None or viewer == 1 << move.seat or move.text:
        return move
    runner, question = twin.runner, twin.runner.question
    options = runner.options(move.seat)
    alike = []
    if type(question) is Together:
        stays_open = len(runner.asked) > 1 or (runner.timed and question.runs_in_full)
        if stays_open and options[move.option] is not question.cut_short_by:
            alike = [o for o in options if type(o) is not Write and o is not question.cut_short_by]
    elif type(question) is Ask:

        def hidden_in_hand(option: Any) -> bool:
            card = value_of(option)
            in_hand = type(card) is Card and card.zone.is_hand
            return in_hand and not card.known & viewer and card.face.id not in revealed

        if hidden_in_hand(chosen := options[move.option]):
            hand = value_of(chosen).zone
            alike = [o for o in options if hidden_in_hand(o) and value_of(o).zone is hand]
    return Move("answer", move.seat, options.index(dice.choice(alike))) if alike else move


def reorder_hands(twin: Match, viewer: Audience, dice: Random) -> None:
    """Shuffle the hands that the viewer does not see, ids and all."""
    runner = twin.runner
    if type(runner.question) is Ask:
        runner.question.options = list(runner.question.options)  # it may be the hand itself
    for zone in twin.game.all_zones:
        if zone.is_hand and not zone.seen_by & viewer:
            hidden = [card for card in zone if not card.shown & viewer]
            serials = [card.serial for card in hidden]
            dice.shuffle(serials)
            for card, serial in zip(hidden, serials, strict=True):
                card.serial = serial
            dice.shuffle(zone)
