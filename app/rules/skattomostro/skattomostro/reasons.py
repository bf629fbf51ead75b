"""Why a tap does nothing in sKattoMostro!."""

from collections.abc import Sequence

from app.rules.engine import Card, Tap, Text, Turn, say
from app.rules.skattomostro.deck import MONSTER
from app.rules.skattomostro.shared import zone_of
from app.rules.skattomostro.skattomostro.position import SkattomostroPosition

#: At these questions, every wrong tap has the same reason.
ONLY_ONE_THING = {
    "claim_flash": "why_only_flash",
    "claim_turn": "why_only_flash",
    "echo_film": "why_only_base",
    "echo_deck": "why_only_base",
    "choose_flash": "why_film_or_deck",
    "choose_film_to_take": "why_pick_rival",
    "choose_film_to_swap": "why_pick_rival",
    "choose_hand": "why_pick_rival",
    "choose_from_album": "why_album",
    "choose_to_cage": "why_cage_monster",
}


def why_not(turn: Turn[SkattomostroPosition], tap: Tap, picked: Sequence[Tap]) -> str | Text | None:
    game, zone = turn.game, zone_of(tap)
    if turn.prompt in ONLY_ONE_THING:
        return ONLY_ONE_THING[turn.prompt]
    if turn.prompt == "choose_film_to_grow":
        is_rival = isinstance(tap, int) and tap != turn.seat
        return "why_not_last_card" if is_rival else "why_pick_rival"
    if turn.prompt == "choose_pair":
        if isinstance(tap, Card) and zone is game.hands[turn.seat]:
            return _why_no_pair(tap, picked)
        return "why_pair_from_hand"
    if zone is game.cage and game.cage:
        return say("why_caged", family=game.cage.top.face.family)
    if turn.prompt == "name_family":
        return "why_pick_colour"
    if zone is game.cage:
        return "why_cage"
    if zone is game.deck:
        return "why_deck"
    if zone is game.discards:
        return "why_discards"
    return "why_film" if zone is game.films[turn.seat] else None


def _why_no_pair(card: Card, picked: Sequence[Tap]) -> str | Text:
    if card.face.kind != MONSTER:
        return "why_pair_from_hand"
    if picked and isinstance(first := picked[0], Card):
        return say("why_pair_colour", family=first.face.family)
    return say("why_no_twin", family=card.face.family)
