"""Why a den, a die or a power cannot be tapped."""

from collections.abc import Sequence

from app.rules.engine import Card, Tap, Text, Turn, say
from app.rules.skattomostro.deck import BASE, DOPPIO
from app.rules.skattomostro.dice import PawnMove
from app.rules.skattomostro.findout_monsters.position import (
    ENTRANCES,
    MAZE,
    OUTSIDE,
    PRISON,
    FindOutMonstersPosition,
)

MazeTurn = Turn[FindOutMonstersPosition]


def why_not(turn: MazeTurn, tap: Tap, picked: Sequence[Tap]) -> str | Text | None:
    game = turn.game
    if turn.prompt == "guess":
        return "why_guess_now"
    square = _square_of(game, tap)
    if picked and isinstance(power := picked[0], Card):
        return _target(power, square)
    if square:
        return _walk(turn, square)
    if isinstance(tap, Card):
        return _power(game, tap) if tap.zone is game.powers[turn.seat] else None
    if _has_walked(turn):
        return "why_walked"
    dice = game.state.dice[turn.seat]
    if die := dice.named(tap):
        return say("why_die_used", n=die.value) if die in dice.covered else "why_tap_a_den"
    return "why_not_a_den" if isinstance(tap, str) else None


def _square_of(game: FindOutMonstersPosition, tap: Tap) -> str | None:
    """A tap on a card or a pawn of the maze is meant for its square."""
    pawns: dict[Tap, str] = {f"pawn{seat}": at for seat, at in enumerate(game.state.places)}
    square = tap.at if isinstance(tap, Card) else pawns.get(tap, tap)
    return str(square) if square in MAZE.squares else None


def _has_walked(turn: MazeTurn) -> bool:
    return not any(isinstance(answer, PawnMove) for answer in turn.answers)


def _walk(turn: MazeTurn, square: str) -> str | Text:
    here, dice = turn.game.state.places[turn.seat], turn.game.state.dice[turn.seat]
    if _has_walked(turn):
        return "why_walked"
    if square == here:
        return "why_already_here"
    if here == OUTSIDE:
        steps = 1 + min(MAZE.distance(entrance, square) for entrance in ENTRANCES)
    else:
        steps = MAZE.distance(here, square)
    if steps > len(dice.faces):
        return say("why_too_far", n=steps)
    used = any(die.value == steps for die in dice.covered)
    return say("why_needs_used_die", n=steps) if used else "why_tap_a_den"


def _power(game: FindOutMonstersPosition, card: Card) -> str:
    if card.face is BASE and not game.state.dice[card.zone.owner or 0].covered:
        return "why_no_die_used"
    if card.face is DOPPIO and not game.guardians_found():
        return "why_no_guardian"
    return "why_one_power"


def _target(power: Card, square: str | None) -> str:
    if power.face is DOPPIO:
        return "why_jailer_stays" if square == PRISON else "why_needs_guardian"
    return "why_prison_is_secret" if square == PRISON else "why_needs_closed_den"
