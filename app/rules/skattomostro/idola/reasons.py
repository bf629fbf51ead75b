"""Why a card or a position cannot be tapped."""

from collections.abc import Sequence

from app.rules.engine import Card, Tap, Text, Turn, Zone, say
from app.rules.skattomostro.deck import VALUES
from app.rules.skattomostro.idola.position import RING, IdolaPosition, fits


def why_not(turn: Turn[IdolaPosition], tap: Tap, picked: Sequence[Tap]) -> str | Text | None:
    game, row = turn.game, turn.game.rows[turn.seat]
    zone = tap.zone if isinstance(tap, Card) else tap
    position = next((at for at in RING if zone in (at, game.ring[at], f"flag{at}")), None)
    if zone in (game.prizes, "idol"):
        return "why_prize"
    if zone in game.markers:
        return "why_marker"
    if turn.prompt == "steal_or_draw":
        return "why_steal_first"
    chosen = row.find(game.state.drawn) if game.state.drawn else next(iter(picked), None)
    if position:
        return _position(turn, position, chosen)
    if isinstance(zone, Zone) and zone.owner not in (None, turn.seat):
        return "why_no_steal"
    if game.state.drawn:
        return say("why_only_drawn", card=game.state.drawn)
    if zone is row and isinstance(tap, Card) and not game.plays(turn.seat, [tap]):
        if tap.face.family == game.families[turn.seat]:
            return say("why_own_needs", n=tap.face.value)
        return _near("why_needs_two", "why_needs_three", tap.face.value)
    if chosen:
        return say("why_place_first", card=chosen)
    return _deck(turn) if zone is game.deck else None


def _position(turn: Turn[IdolaPosition], position: str, chosen: Tap | None) -> str | Text:
    game, pile = turn.game, turn.game.ring[position]
    if position in game.conquerors():
        return say("why_conquered", seat=game.conquerors()[position])
    if not isinstance(chosen, Card):
        return "why_card_first"
    if chosen.face.family == game.families[turn.seat]:
        return say("why_own_same", n=chosen.face.value) if pile else "why_own_not_first"
    if pile and not fits(chosen.face, pile.top.face, game.families[turn.seat]):
        return _near("why_takes_two", "why_takes_three", pile.top.face.value)
    return "why_tap_position"


def _deck(turn: Turn[IdolaPosition]) -> str | Text:
    game = turn.game
    if game.state.play_off:
        return "why_play_off"
    plays = game.plays(turn.seat, game.rows[turn.seat])
    return say("why_must_play", card=next(play[0] for play in plays if game.forced([play])))


def _near(two: str, three: str, value: int) -> Text:
    """A text that lists a number with its neighbours. A 1 and a 6 have only one."""
    low, *between, high = (each for each in VALUES if abs(each - value) <= 1)
    return say(three if between else two, low=low, middle=value, high=high)
