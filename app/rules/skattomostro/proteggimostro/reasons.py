"""Why a tap does nothing in ProteggiMostro."""

from collections.abc import Sequence

from app.rules.engine import Card, Face, Tap, Text, Turn, Zone, say
from app.rules.skattomostro.deck import MONSTER
from app.rules.skattomostro.proteggimostro.position import SPLIT, ProteggiMostroPosition
from app.rules.skattomostro.shared import zone_of


def why_not(
    turn: Turn[ProteggiMostroPosition], tap: Tap, picked: Sequence[Tap]
) -> str | Text | None:
    game, zone = turn.game, zone_of(tap)
    held = picked[0].face if picked and isinstance(picked[0], Card) else None
    if zone is game.deck:
        return "why_deck"
    if zone is game.spent:
        return "why_spent"
    if zone in game.shields:
        return "why_shield"
    if zone is not None and zone in game.piles:
        return _why_not_pile(game, turn.seat, zone, held)
    if zone is game.hands[turn.seat] and held:
        return say("why_aim_first", card=held)
    if zone is game.table or (isinstance(tap, str) and tap.startswith(f"{game.table.id}:")):
        return _why_not_table(game, tap, held)
    return None


def _why_not_table(game: ProteggiMostroPosition, tap: Tap, held: Face | None) -> str | Text:
    if held and held.kind != MONSTER:
        return say("why_needs_pile", card=held)
    if isinstance(tap, Card):
        return say("why_needs_number", n=tap.face.value)
    if held and any(card.face.value == held.value for card in game.table):
        return say("why_must_win", n=held.value)
    return "why_next_space" if held else "why_hand_first"


def _why_not_pile(
    game: ProteggiMostroPosition, seat: int, pile: Zone, held: Face | None
) -> str | Text:
    if pile is game.piles[seat]:
        return "why_own_pile"
    if held and pile in game.targets(seat, held):
        return "why_usable"
    if game.shields[game.piles.index(pile)]:
        return "why_guarded"
    if not pile:
        return "why_empty"
    if held is SPLIT:
        return "why_not_biggest"
    return say("why_needs_colour", family=pile.top.face.family)
