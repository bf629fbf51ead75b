"""Why a tap does nothing in Mostro!."""

from collections.abc import Sequence

from app.rules.engine import Card, Face, Tap, Text, Turn, say
from app.rules.skattomostro.deck import CATTURAMOSTRI, MONSTER
from app.rules.skattomostro.mostro.position import MostroPosition, lock_name
from app.rules.skattomostro.mostro.table import call_id
from app.rules.skattomostro.shared import zone_of

#: Once the turn's card is played, every wrong tap has the same reason.
AFTER_THE_CARD = {
    "choose_to_draw": "why_pick_rival",
    "choose_to_swap": "why_pick_rival",
    "choose_lock": "why_pick_lock",
    "anything_to_say": "why_call_now",
}


def why_not(turn: Turn[MostroPosition], tap: Tap, picked: Sequence[Tap]) -> str | Text | None:
    game, zone, hand = turn.game, zone_of(tap), turn.game.hands[turn.seat]
    if tap == call_id(turn.seat):
        return "why_called" if game.state.called else "why_call_later"
    if turn.prompt in AFTER_THE_CARD:
        return AFTER_THE_CARD[turn.prompt]
    if zone is game.monsters or zone is game.actions:
        return "why_played"
    if zone is not game.deck and zone is not hand:
        return None
    if game.state.penalty:
        return say("why_draw_first", n=game.state.penalty)
    if zone is game.deck:
        return "why_one_draw" if turn.prompt in ("play_or_keep", "keep_it") else "why_must_play"
    return _why_no_fit(game, tap.face) if isinstance(tap, Card) else None


def _why_no_fit(game: MostroPosition, face: Face) -> str | Text:
    lock, top = game.state.lock, game.monsters.top.face
    if lock is None:
        return say("why_needs", family=top.family, n=top.value)
    if face is CATTURAMOSTRI:
        return "why_too_late"
    key = "why_flash_needs" if face.kind == MONSTER else "why_flash_bars"
    return say(key, what=lock_name(lock.on))
