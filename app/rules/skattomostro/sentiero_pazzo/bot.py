"""Sentiero Pazzo: grow to 6, get far on the cards that show, and stop where a die can win."""

from typing import Any

from app.rules.engine import Face, Turn
from app.rules.skattomostro.deck import (
    CATTURAMOSTRI,
    DOPPIO,
    FLASH,
    LADRODIRULLINI,
    MONSTER,
    PRENDITEMPO,
    SCATTOMOSSO,
    SELFIE,
)
from app.rules.skattomostro.sentiero_pazzo.path import TOP
from app.rules.skattomostro.sentiero_pazzo.position import Walker
from app.rules.skattomostro.sentiero_pazzo.rules import UPGRADE, SentieroPazzo

#: What landing on a card is worth, in squares.
BONUS = {DOPPIO: 5, CATTURAMOSTRI: -5, SCATTOMOSSO: -12}
BONUS_REASONS = {DOPPIO: "hint_again", CATTURAMOSTRI: "hint_no_cage", SCATTOMOSSO: "hint_no_shrink"}
WIN = 1000
#: Every die is used sooner or later, so a high one is no gain in itself.
DIE_COST = 0.7

HORIZON = 20
COST = 0.85


def choose(turn: Turn[SentieroPazzo]) -> Any:
    game, seat = turn.game, turn.seat
    walkers = game.state.walkers
    if turn.prompt == "offer_upgrade":
        return turn.because(UPGRADE, "hint_always_grow")
    if turn.prompt == "choose_thief":
        return turn.weigh(lambda square: standing_terms(game, seat, square))
    if turn.prompt == "choose_victim":
        leader = turn.best(
            lambda rival: 8 * walkers[rival].value - game.to_go(walkers[rival].square),
            game.others(seat),
        )
        return turn.because(leader, "hint_leader")
    if turn.prompt == "tease":
        rival = turn.text["rival"]
        theirs = walkers[rival].dice
        if walkers[rival].value == TOP:
            their_best = turn.best(lambda die: worth(game, rival, die), theirs.open)
            return turn.because(their_best, "hint_their_best")
        if theirs.covered:
            return turn.because(theirs.covered[0], "hint_delays")
        return turn.because(turn.answers[-1], "hint_would_help")
    if turn.prompt == "choose_reopen":
        return turn.because(turn.best(lambda die: die.value), "hint_highest")
    dice = [answer for answer in turn.answers if isinstance(answer, Face)]
    choice = turn.best(lambda die: worth(game, seat, die), dice)
    if not turn.explaining:
        return choice
    if len(dice) == 1:
        return turn.because(choice, "hint_free_turn")
    square, reason, _ = outcome(game, seat, choice)
    if square is None:
        return turn.because(choice, "hint_wins" if reason == "hint_wins" else "hint_restart")
    return turn.because(choice, turn.deciding(choice, lambda die: terms(game, seat, die), dice))


def outcome(game: SentieroPazzo, seat: int, die: Face) -> tuple[int | None, str, float]:
    """Where a die leads, by the cards that are face up, and the reason and worth of any bonus.

    The square is None for a pawn that wins or starts again.
    """
    walker = game.state.walkers[seat]
    steps = die.value
    reason, bonus = "hint_equal", 0.0
    route = game.route(seat, walker.square, steps)
    card = game.card_on(route[-1])
    if route[-1] != game.goal and card.face_up:
        face = card.face
        if face in BONUS:
            reason, bonus = BONUS_REASONS[face], BONUS[face]
        elif face.kind == MONSTER and face.value != walker.value:
            steps = walker.value - face.value
            route = game.route(seat, route[-1], steps)
        elif face is FLASH and walker.value < TOP:
            reason, bonus = "hint_grows", 12
        elif face is PRENDITEMPO:
            reason, bonus = ("hint_reopens", 2) if walker.value == TOP else ("hint_no_reopen", -2)
        elif face is LADRODIRULLINI:
            others = [square for square in game.free_thieves() if square != route[-1]]
            route = [min(others, key=game.to_go, default=route[-1])]
        elif face is SELFIE:
            rival = min(game.to_go(game.state.walkers[s].square) for s in game.others(seat))
            bonus = 2 * (game.to_go(route[-1]) - rival)
            reason = "hint_turns_round" if bonus > 0 else "hint_no_selfie"
    if route[-1] != game.goal:
        return route[-1], reason, bonus
    exact = len(route) == steps
    if exact and walker.value == TOP:
        return None, "hint_wins", WIN
    if thieves := [] if exact else game.free_thieves():
        return min(thieves, key=game.to_go), reason, bonus
    return None, "hint_no_restart", standing(game, seat, game.start) + 12 * (walker.value < TOP)


def worth(game: SentieroPazzo, seat: int, die: Face) -> float:
    square, _, bonus = outcome(game, seat, die)
    if square is None:
        return bonus
    return standing(game, seat, square, die) + bonus - DIE_COST * die.value


def terms(game: SentieroPazzo, seat: int, die: Face) -> dict[str, float]:
    """A die's `worth` in parts, counted from where the pawn stands."""
    square, reason, bonus = outcome(game, seat, die)
    to_go = game.to_go(game.state.walkers[seat].square)
    if square is None:
        return {reason: bonus + to_go}
    parts = standing_terms(game, seat, square, die)
    parts["hint_far"] += to_go - DIE_COST * die.value
    return parts | {reason: bonus}


def standing_terms(
    game: SentieroPazzo, seat: int, square: int, spent: Face | None = None
) -> dict[str, float]:
    to_go = game.to_go(square)
    timing = "hint_lines_up" if is_ready(game.state.walkers[seat], spent) else "hint_grow_first"
    return {"hint_far": -to_go, timing: standing(game, seat, square, spent) + to_go}


def is_ready(walker: Walker, spent: Face | None) -> bool:
    """Whether the pawn is a 6, or will be once this die is spent."""
    return walker.value == TOP or (walker.value == TOP - 1 and walker.dice.open == [spent])


def standing(game: SentieroPazzo, seat: int, square: int, spent: Face | None = None) -> float:
    """Near the finish is good, but only for a pawn that can win there."""
    walker, to_go = game.state.walkers[seat], game.to_go(square)
    left = [die.value for die in walker.dice.open if die is not spent]
    if not is_ready(walker, spent):
        too_early = max(0, 3 * len(left) + 12 * (TOP - 1 - walker.value) - to_go)
        return -to_go - 2 * too_early
    left = left or [1, 2, 3, 4, 5]
    return -to_go + (15 if to_go in left else -15 if to_go < min(left) else 0)


def evaluate(game: SentieroPazzo) -> list[float]:
    walkers = game.state.walkers
    return [12 * walkers[s].value + standing(game, s, walkers[s].square) for s in game.seats]
