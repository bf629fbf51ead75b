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
from app.rules.skattomostro.sentiero_pazzo.rules import UPGRADE, SentieroPazzo

#: What landing on a card is worth, in squares.
BONUS = {DOPPIO: 5, CATTURAMOSTRI: -5, SCATTOMOSSO: -12}
WIN = 1000

HORIZON = 20
COST = 0.85


def choose(turn: Turn[SentieroPazzo]) -> Any:
    game, seat = turn.game, turn.seat
    walkers = game.state.walkers
    if turn.prompt == "offer_upgrade":
        return UPGRADE
    if turn.prompt == "choose_thief":
        return turn.best(lambda square: standing(game, seat, square))
    if turn.prompt == "choose_victim":
        return turn.best(
            lambda rival: 8 * walkers[rival].value - game.to_go(walkers[rival].square),
            game.others(seat),
        )
    dice = [answer for answer in turn.answers if isinstance(answer, Face)]
    if turn.prompt == "tease":
        rival = turn.text["rival"]
        theirs = walkers[rival].dice
        if walkers[rival].value == TOP:
            return turn.best(lambda die: worth(game, rival, die), theirs.open)
        # A reopened die puts off their next upgrade.
        return theirs.covered[0] if theirs.covered else turn.answers[-1]
    if turn.prompt == "choose_reopen":
        return turn.best(lambda die: die.value)
    return turn.best(lambda die: worth(game, seat, die), dice)


def worth(game: SentieroPazzo, seat: int, die: Face) -> float:
    """Where a die leads, by the cards that are face up."""
    walker = game.state.walkers[seat]
    steps, bonus = die.value, 0.0
    route = game.route(seat, walker.square, steps)
    card = game.card_on(route[-1])
    if route[-1] != game.goal and card.face_up:
        face = card.face
        bonus = BONUS.get(face, 0)
        if face.kind == MONSTER and face.value != walker.value:
            steps = walker.value - face.value
            route = game.route(seat, route[-1], steps)
        elif face is FLASH and walker.value < TOP:
            bonus = 12
        elif face is PRENDITEMPO:
            bonus = 2 if walker.value == TOP else -2
        elif face is LADRODIRULLINI:
            others = [square for square in game.free_thieves() if square != route[-1]]
            route = [min(others, key=game.to_go, default=route[-1])]
        elif face is SELFIE:
            rival = min(game.to_go(game.state.walkers[s].square) for s in game.others(seat))
            bonus = 2 * (game.to_go(route[-1]) - rival)
    if route[-1] == game.goal:
        exact = len(route) == steps
        if exact and walker.value == TOP:
            return WIN
        thieves = [] if exact else game.free_thieves()
        if not thieves:
            return standing(game, seat, game.start) + 12 * (walker.value < TOP)
        route = [min(thieves, key=game.to_go)]
    # Every die is used sooner or later, so a high one is no gain in itself.
    return standing(game, seat, route[-1], die) + bonus - 0.7 * die.value


def standing(game: SentieroPazzo, seat: int, square: int, spent: Face | None = None) -> float:
    """Near the finish is good, but only for a pawn that can win there."""
    walker, to_go = game.state.walkers[seat], game.to_go(square)
    left = [die.value for die in walker.dice.open if die is not spent]
    ready = walker.value == TOP or (walker.value == TOP - 1 and not left)
    if not ready:
        too_early = max(0, 3 * len(left) + 12 * (TOP - 1 - walker.value) - to_go)
        return -to_go - 2 * too_early
    left = left or [1, 2, 3, 4, 5]
    return -to_go + (15 if to_go in left else -15 if to_go < min(left) else 0)


def evaluate(game: SentieroPazzo) -> list[float]:
    walkers = game.state.walkers
    return [12 * walkers[s].value + standing(game, s, walkers[s].square) for s in game.seats]
