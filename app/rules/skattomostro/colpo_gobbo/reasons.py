"""Why a tap does nothing in Colpo Gobbo."""

from collections.abc import Sequence

from app.rules.engine import Card, Tap, Text, Turn, say
from app.rules.skattomostro.colpo_gobbo.position import GRID, ColpoGobboPosition
from app.rules.skattomostro.deck import alike
from app.rules.skattomostro.shared import zone_of

ColpoGobboTurn = Turn[ColpoGobboPosition]


def why_not(turn: ColpoGobboTurn, tap: Tap, picked: Sequence[Tap]) -> str | Text | None:
    game, zone = turn.game, zone_of(tap)
    cell = tap.at if isinstance(tap, Card) else tap
    if isinstance(cell, str) and cell in GRID.squares:
        return _of_cell(turn, cell, picked[0] if picked else None)
    if zone is game.deck:
        return "why_no_drawing"
    if zone is game.discards:
        return "why_discards_are_out"
    if zone in game.jollies:
        return "why_jolly_stays"
    if zone is game.passed:
        return "why_tap_its_place" if zone else "why_nothing_passed"
    if zone is game.hands[turn.seat]:
        if turn.prompt == "place_received":
            return say("why_place_first", card=game.passed.top)
        return "why_one_at_a_time"
    return None


def _of_cell(turn: ColpoGobboTurn, cell: str, picked: Tap | None) -> str | Text:
    top = turn.game.showing().get(cell)
    if turn.prompt == "pass_card":
        return "why_only_pass"
    if turn.prompt == "hide_card":
        if top is None:
            return "why_already_hidden"
        return "why_usable" if picked else "why_card_first"
    card = turn.game.passed.top if turn.prompt == "place_received" else picked
    if isinstance(card, Card):
        if top is None:
            return "why_usable" if card.zone is turn.game.passed else "why_cover_face_up"
        if alike(card.face, top):
            return "why_usable"
        return say("why_needs", card=card, family=card.face.family, n=card.face.value)
    if top is None:
        return "why_flip_face_up"
    if (None, cell) not in turn.answers:
        return "why_just_placed"
    return "why_one_at_a_time" if picked else "why_usable"
