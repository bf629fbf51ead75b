"""Why a tap does nothing in Spaccafamiglie."""

from collections.abc import Sequence

from app.rules.engine import Card, Tap, Text, Turn, Zone, say
from app.rules.skattomostro.deck import BASE
from app.rules.skattomostro.shared import zone_of
from app.rules.skattomostro.spaccafamiglie.position import SpaccafamigliePosition

SpaccafamiglieTurn = Turn[SpaccafamigliePosition]


def why_not(turn: SpaccafamiglieTurn, tap: Tap, picked: Sequence[Tap]) -> str | Text | None:
    game = turn.game
    if (zone := zone_of(tap)) is None:
        return None
    if zone is game.head:
        return "why_head_stays"
    if zone in game.hands and zone.owner != turn.seat:
        return "why_hands_are_safe"
    match turn.prompt:
        case "answer_bet" | "choose_bet":
            return "why_deal_closed"
        case "fill_gap":
            return _filling(turn, tap, zone)
        case "draw" | "draw_or_take" | "steal_or_draw":
            return _getting(turn, tap, zone, picked)
    return _discarding(turn, tap, zone, picked)


def _discarding(
    turn: SpaccafamiglieTurn, tap: Tap, zone: Zone, picked: Sequence[Tap]
) -> str | Text:
    game = turn.game
    if picked and isinstance(first := picked[0], Card):
        return "why_choose_bet" if first.face is BASE else _filling(turn, tap, zone)
    if zone.owner == turn.seat:
        return "why_turned_stays" if isinstance(tap, Card) else "why_tap_a_card"
    if zone in game.banks:
        return say("why_discard_to_steal", family=game.head.top.face.family)
    return "why_discard_first"


def _filling(turn: SpaccafamiglieTurn, tap: Tap, zone: Zone) -> str:
    if isinstance(tap, Card) and zone is turn.game.hands[turn.seat]:
        return "why_only_monsters"
    return "why_fill_from_hand"


def _getting(turn: SpaccafamiglieTurn, tap: Tap, zone: Zone, picked: Sequence[Tap]) -> str | Text:
    game, bank = turn.game, turn.game.banks[turn.seat]
    if picked:
        return "why_already_turned" if zone is bank and tap is not bank else "why_pay_first"
    if zone is game.thrown:
        return "why_own_discard"
    if zone is game.discards:
        if not zone:
            return "why_no_discard"
        return "why_tap_the_pile" if game.face_down(turn.seat) else "why_nothing_to_turn"
    if zone.owner == turn.seat:
        return "why_one_discard"
    if turn.prompt == "steal_or_draw":
        return "why_tap_a_card"
    return say("why_cannot_steal", family=game.head.top.face.family, card=game.thrown.top)
