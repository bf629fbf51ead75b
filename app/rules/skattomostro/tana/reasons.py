"""Why a Monster cannot move, or cannot step on a square."""

from collections.abc import Sequence

from app.rules.engine import Face, Tap, Text, Turn, say
from app.rules.skattomostro.boards import DIAGONAL
from app.rules.skattomostro.tana.position import (
    BLOCKER,
    CARD_OF,
    DEN,
    DOOR,
    FIELD,
    PAWNS,
    TanaPosition,
)


def why_not(turn: Turn[TanaPosition], tap: Tap, picked: Sequence[Tap]) -> str | Text | None:
    game, places = turn.game, turn.game.state.places
    if not isinstance(tap, str | int):
        return "why_drawn_for_you"
    mover = Face.named(str(picked[0])) if picked else None
    if turn.prompt in ("move_this", "move_blocker"):
        mover = game.state.called[0]
    if tap in places:
        return _piece(turn, Face.named(str(tap)))
    if tap not in FIELD.squares and tap not in DEN.values():
        return None
    if mover:
        return _step(turn, mover, str(tap))
    standing = next((id for id, square in places.items() if square == tap), None)
    return _piece(turn, Face.named(standing)) if standing else "why_monster_first"


def _piece(turn: Turn[TanaPosition], face: Face) -> str | Text:
    game, card = turn.game, turn.game.state.card
    assert card
    if face is BLOCKER:
        return "why_tap_square" if turn.prompt == "move_blocker" else "why_blocker_waits"
    if face not in PAWNS[turn.seat % 2]:
        return "why_rivals_monster"
    if face not in game.still_out(turn.seat):
        return "why_is_home"
    if card is BLOCKER:
        return "why_blocker_card"
    if not game.calls(card, face):
        return say("why_not_called", card=card, family=card.family, n=card.value)
    if face in game.state.called:
        return "why_monster_first" if turn.prompt == "choose_stuck" else "why_tap_square"
    return "why_another_gets_nearer" if game.steps_of(face) else "why_shut_in"


def _step(turn: Turn[TanaPosition], mover: Face, to: str) -> str | Text:
    game, here = turn.game, turn.game.state.places[mover.id]
    if to not in FIELD.squares:
        if mover is BLOCKER:
            return "why_blocker_has_no_den"
        if to != DEN[mover]:
            return say("why_other_den", card=mover)
        return say("why_by_the_door", card=CARD_OF[DOOR[mover]])
    if not game.free([to]):
        return "why_taken"
    if to in FIELD.neighbours[here]:
        return "why_must_get_nearer"
    if to in FIELD.near(here, DIAGONAL):
        return "why_not_behind" if mover is BLOCKER else "why_no_diagonal"
    return "why_one_step"
