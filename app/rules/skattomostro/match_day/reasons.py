"""Why a tap does nothing in Match Day."""

from collections.abc import Sequence

from app.rules.engine import Card, Face, Tap, Text, Turn, say
from app.rules.skattomostro.deck import MONSTER
from app.rules.skattomostro.match_day.court import (
    COLOURS,
    COURT,
    HALF,
    LOB,
    NAME_OF,
    POWER,
    ROWS,
    VOLLEY,
)
from app.rules.skattomostro.match_day.position import TennisPosition
from app.rules.skattomostro.shared import zone_of


def why_not(turn: Turn[TennisPosition], tap: Tap, picked: Sequence[Tap]) -> str | Text | None:
    game, seat, zone = turn.game, turn.seat, zone_of(tap)
    side = game.sides[seat]
    if zone in game.decks or zone in game.discards:
        return "why_piles"
    if turn.prompt == "swap_take":
        return "why_give_own" if picked else "why_take_partners"
    if zone is not None and zone.owner not in (None, seat):
        return "why_partners_card" if zone.owner in game.members[side] else None
    if isinstance(tap, Card):
        if any(play.card is tap for play in game.plays(seat)):
            return "why_aim_first"
        running = game.job(seat) == "run"
        return why_no_run(game, seat, tap.face) if running else why_no_shot(tap.face)
    if picked and isinstance(card := picked[0], Card) and card.face not in (LOB, VOLLEY):
        if tap in HALF[1 - side] and card.face in POWER:
            return say("why_row", card=card, row=ROWS[1 - side][POWER[card.face] - 1])
        return "why_far_half"
    return "why_card_to_run" if game.job(seat) == "run" else "why_card_to_hit"


def why_no_run(game: TennisPosition, seat: int, face: Face) -> Text:
    state = game.state
    if face in POWER:
        away = COURT.distance(state.pawns[seat], state.ball)
        return say("why_steps", card=face, runs=POWER[face], away=away)
    if face.family in COLOURS[state.side]:
        return say("why_column", family=NAME_OF[state.ball].family)
    return say("why_only_hits", card=face)


def why_no_shot(face: Face) -> Text:
    if face.kind == MONSTER:
        return say("why_only_runs", family=face.family)
    return say("why_no_serve", card=face)
