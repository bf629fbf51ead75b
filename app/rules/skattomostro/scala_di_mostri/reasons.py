"""Why a tap does nothing in Scala di Mostri."""

from collections.abc import Sequence

from app.rules.engine import Card, Face, Tap, Text, Turn, say
from app.rules.skattomostro.deck import BASE
from app.rules.skattomostro.scala_di_mostri.position import (
    NEIGHBOURS,
    RUNGS,
    TRIOS_TO_ADD,
    TRIOS_TO_TAKE,
    ScalaDiMostriPosition,
)
from app.rules.skattomostro.shared import zone_of

ScalaTurn = Turn[ScalaDiMostriPosition]
FACE_OF_RUNG = {rung: face for face, rung in RUNGS.items()}


def why_not(turn: ScalaTurn, tap: Tap, picked: Sequence[Tap]) -> str | Text | None:
    game, zone = turn.game, zone_of(tap)
    is_drawing = turn.prompt in ("draw", "draw_or_take")
    rung = FACE_OF_RUNG.get(tap) if isinstance(tap, str) else None
    if zone is game.runs or rung in game.runs.faces:
        return "why_runs_stay"
    if zone is game.discards:
        if is_drawing:
            return "why_usable" if turn.prompt == "draw_or_take" else "why_needs_skatto"
        if picked:
            return "why_usable" if isinstance(picked[0], Card) else "why_finish_move"
        return (
            "why_trio_to_buy" if game.state.trios[turn.seat] < TRIOS_TO_TAKE else "why_card_first"
        )
    if zone is game.deck:
        return "why_drawn_already"
    if rung or zone is game.hands[turn.seat]:
        if is_drawing:
            return "why_draw_first"
        return _of_rung(turn, rung, picked) if rung else "why_finish_move"
    return None


def _of_rung(turn: ScalaTurn, rung: Face, picked: Sequence[Tap]) -> str | Text:
    game, seat = turn.game, turn.seat
    card = picked[0] if picked and isinstance(picked[0], Card) else game.hands[seat].find(rung)
    if card is None:
        return say("why_not_held", card=rung)
    if card.face is BASE:
        return "why_skatto_not_wild"
    if [card] in turn.answers:
        return say("why_own_rung", card=card)
    if any(isinstance(answer, list) and card in answer for answer in turn.answers):
        return "why_trio_button"
    if (missing := TRIOS_TO_ADD - game.state.trios[seat]) > 0:
        return say("why_trios_to_add", n=missing)
    if set(game.runs.faces).isdisjoint(NEIGHBOURS[card.face]):
        return say("why_no_neighbour", cards=NEIGHBOURS[card.face])
    return "why_one_addition" if game.can_spare(seat, 1) else "why_last_is_skatto"
