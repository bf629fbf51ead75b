"""Why a tap does nothing in Tua!."""

from collections.abc import Sequence

from app.rules.engine import Card, Tap, Text, Turn, say
from app.rules.skattomostro.deck import MOSTRODISPETTO
from app.rules.skattomostro.shared import zone_of
from app.rules.skattomostro.tua.position import TuaPosition


def why_not(turn: Turn[TuaPosition], tap: Tap, picked: Sequence[Tap]) -> str | Text | None:
    game, zone = turn.game, zone_of(tap)
    if zone is game.hands[turn.seat]:
        is_pest = isinstance(tap, Card) and tap.face is MOSTRODISPETTO
        return "why_no_pair" if is_pest else "why_pairs_go_alone"
    if zone is game.pairs:
        return "why_pairs_stay"
    return say("why_take_here", rival=game.state.offering)
