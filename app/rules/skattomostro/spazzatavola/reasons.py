"""Why a tap does nothing in Spazzatavola."""

from collections.abc import Sequence

from app.rules.engine import Card, Tap, Turn
from app.rules.skattomostro.shared import zone_of
from app.rules.skattomostro.spazzatavola.position import TABLE, SweepPosition


def why_not(turn: Turn[SweepPosition], tap: Tap, picked: Sequence[Tap]) -> str | None:
    game = turn.game
    if zone_of(tap) in game.collected:
        return "why_collected"
    if turn.prompt == "stop_sure":
        return "why_stopping"
    card = game.grid.at(tap) if isinstance(tap, str) else tap
    if isinstance(card, Card) and card.shown:
        return "why_face_up"
    return "why_gap" if card is None and tap in TABLE.squares else "why_tap_a_back"
