"""Why a tap does nothing in AccalappiaMostri."""

from collections.abc import Sequence

from app.rules.engine import Card, Face, Tap, Text, Turn, Zone, say
from app.rules.skattomostro.accalappiamostri.position import PREY, AccalappiaMostriPosition
from app.rules.skattomostro.deck import MONSTER, alike
from app.rules.skattomostro.shared import zone_of

#: Once the run is over, what each question wants instead.
PRIZES = {
    "choose_steal": "why_rivals_six",
    "choose_six_for_hand": "why_rivals_six",
    "choose_lock": "why_own_six",
    "choose_hand": "why_pick_rival",
}


def why_not(
    turn: Turn[AccalappiaMostriPosition], tap: Tap, picked: Sequence[Tap]
) -> str | Text | None:
    game, zone = turn.game, zone_of(tap)
    if isinstance(tap, Card) and tap.face in game.state.locked:
        return "why_locked"
    if turn.prompt in PRIZES:
        return PRIZES[turn.prompt]
    if isinstance(tap, Card) and zone is game.hands[turn.seat]:
        return _why_not_card(turn, tap.face, dumping=bool(picked))
    return None if zone is None else _why_not_zone(game, turn.seat, zone)


def _why_not_card(turn: Turn[AccalappiaMostriPosition], face: Face, dumping: bool) -> str | Text:
    top = turn.game.matched.top.face
    if turn.prompt == "change_colour":
        if face.kind != MONSTER or face.value == PREY:
            return "why_change_needs"
        return say("why_same_colour", family=top.family)
    if dumping and (face.kind != MONSTER or alike(face, top)):
        return "why_dump_misfits"
    if face.value == PREY:
        return say("why_six_needs", family=face.family)
    return say("why_needs", family=top.family, n=top.value)


def _why_not_zone(game: AccalappiaMostriPosition, seat: int, zone: Zone) -> str | None:
    if zone is game.deck:
        return "why_deck"
    if zone is game.matched or zone is game.waste:
        return "why_played"
    if zone is game.caught[seat]:
        return "why_own_caught"
    return "why_steal_needs" if zone in game.caught else None
