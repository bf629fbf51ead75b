"""Why a deck, a square or a target cannot be tapped."""

from collections.abc import Sequence

from app.rules.engine import Card, Tap, Text, Turn, say
from app.rules.skattomostro.hero.position import HeroPosition


def why_not(turn: Turn[HeroPosition], tap: Tap, picked: Sequence[Tap]) -> str | Text | None:
    game = turn.game
    zone = tap.zone if isinstance(tap, Card) else tap
    if turn.prompt == "claim":
        if isinstance(tap, Card) and zone is game.targets:
            return say("why_claimed", seat=game.state.claims[game.targets.index(tap)])
        return "why_claim_now"
    if zone is game.targets:
        return "why_race_first"
    if zone in (game.collapse, game.collapsed):
        return "why_collapse"
    return "why_rolled" if zone is game.rolled else "why_die_decides"
