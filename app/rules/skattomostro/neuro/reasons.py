"""Why a tap does nothing in Neuro."""

from collections.abc import Sequence

from app.rules.engine import Card, Tap, Text, Turn, say
from app.rules.skattomostro.neuro.position import NeuroPosition


def why_not(turn: Turn[NeuroPosition], tap: Tap, picked: Sequence[Tap]) -> str | Text | None:
    game, seat = turn.game, turn.seat
    thing = tap.zone if isinstance(tap, Card) else tap
    for rival in game.others(seat):
        if thing is game.grids[rival] or thing in game.places[rival]:
            return "why_rivals_grid"
        if thing is game.skattos[rival]:
            return None
    if turn.prompt == "keep_or_discard":
        return say("why_place_drawn", card=game.drawn.top)
    if turn.prompt == "last_swap":
        return "why_only_swaps"
    if turn.prompt == "choose_two":
        return "why_swapping"
    if picked:
        return say("why_place_taken", card=game.discards.top)
    if thing is game.discards:
        return why_no_take(game, seat)
    if thing is game.deck:
        return "why_deck_empty"
    if thing is game.skattos[seat]:
        return "why_no_skatto"
    return "why_card_first" if game.may_draw() else "why_discard_first"


def why_no_take(game: NeuroPosition, seat: int) -> str | Text:
    if not game.discards:
        return "why_no_discard"
    if game.state.just_swapped:
        return "why_old_discard"
    if game.may_take(seat):
        return "why_tap_discard"
    return say("why_took_enough", n=game.most_takes)
