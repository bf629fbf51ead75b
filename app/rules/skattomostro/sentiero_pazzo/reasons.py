"""Why a die or a square cannot be tapped."""

from collections.abc import Sequence

from app.rules.engine import Card, Tap, Text, Turn, say
from app.rules.skattomostro.sentiero_pazzo.path import name
from app.rules.skattomostro.sentiero_pazzo.position import SentieroPazzoPosition

#: The questions that are answered away from the path and the player's own dice.
ELSEWHERE = {
    "choose_victim": "why_tap_rival",
    "tease": "why_use_buttons",
    "offer_upgrade": "why_grow_or_keep",
}


def why_not(
    turn: Turn[SentieroPazzoPosition], tap: Tap, picked: Sequence[Tap]
) -> str | Text | None:
    game, walker = turn.game, turn.game.state.walkers[turn.seat]
    if turn.prompt in ELSEWHERE:
        return ELSEWHERE[turn.prompt]
    if turn.prompt == "choose_thief":
        return "why_needs_thief"
    if turn.prompt == "choose_reopen":
        return "why_die_open" if walker.dice.named(tap) else "why_reopen_first"
    if die := walker.dice.named(tap):
        return say("why_die_used", n=die.value)
    for seat, other in enumerate(game.state.walkers):
        if other.dice.named(tap):
            return say("why_not_yours", seat=seat)
    square = tap.at if isinstance(tap, Card) else tap
    for die in walker.dice.open:
        route = game.route(turn.seat, walker.square, die.value)
        if len(route) == die.value and square in (name(route[-1]), f"by{die.value}"):
            return say("why_tap_this_die", card=die)
    return "why_no_die_goes"
