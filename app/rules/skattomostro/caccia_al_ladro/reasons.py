"""Caccia al Ladro: why a card cannot be discarded or laid, and why a pile cannot be drawn from."""

from collections.abc import Sequence

from app.rules.engine import Card, Tap, Text, Turn, say
from app.rules.skattomostro.caccia_al_ladro.position import THIEF, CacciaAlLadroPosition
from app.rules.skattomostro.deck import MONSTER
from app.rules.skattomostro.shared import zone_of


def why_not(
    turn: Turn[CacciaAlLadroPosition], tap: Tap, picked: Sequence[Tap]
) -> str | Text | None:
    game, zone = turn.game, zone_of(tap)
    if turn.prompt == "show_thieves":
        return "why_show_thieves"
    if turn.prompt == "choose_to_rob":
        return "why_at_random"
    if zone is game.deck:
        return "why_drawn"
    if zone is game.discards:
        return "why_discards"
    is_laying = turn.prompt in ("choose_closing", "choose_four")
    if isinstance(tap, Card) and zone is game.hands[turn.seat]:
        if tap.face is THIEF:
            return "why_thief"
        if not is_laying:
            return "why_look_first"
        if tap.face.kind != MONSTER:
            return "why_monster_closes"
        if turn.prompt == "choose_closing":
            return "why_in_triple"
        return say("why_needs_family", family=turn.text["family"])
    owner = tap if zone is None else zone.owner
    if owner in game.others(turn.seat) and not is_laying:
        return "why_look_first" if picked else "why_needs_skatto"
    return None
