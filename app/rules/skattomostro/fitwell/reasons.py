"""Why a tap does nothing in FitWell."""

from collections.abc import Sequence

from app.rules.engine import Card, Tap, Text, Turn, say
from app.rules.skattomostro.deck import FAMILIES, MONSTER
from app.rules.skattomostro.fitwell.position import FitWellPosition
from app.rules.skattomostro.shared import zone_of


def why_not(turn: Turn[FitWellPosition], tap: Tap, picked: Sequence[Tap]) -> str | Text | None:
    game, is_full = turn.game, turn.prompt in ("confirm_code", "confirm_row")
    if tap in FAMILIES:
        return "why_full" if is_full else say("why_colours_differ", family=tap)
    if zone_of(tap) is game.code:
        return "why_take_back" if turn.seat == game.state.setter else "why_code_is_secret"
    if isinstance(tap, Card) and tap.zone is game.rows:
        if not tap.face_up:
            return "why_place_clue"
        if tap.face.kind != MONSTER:
            return "why_colour_clue"
        return "why_row_is_final" if tap.face.value <= len(game.attempts) else "why_take_back"
    if isinstance(tap, int):
        return None
    return "why_full" if is_full else "why_use_keys"
