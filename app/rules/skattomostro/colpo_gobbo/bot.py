"""Colpo Gobbo: make a tris, or else leave none to the next player, and show the Jolly's colour."""

from collections.abc import Iterable
from functools import cache
from math import comb
from typing import Any

from app.rules.engine import Card, Face, Turn
from app.rules.skattomostro.colpo_gobbo.position import (
    LINES,
    LINES_THROUGH,
    ROUNDS_TO_WIN,
    Showing,
    cells_taking,
    tris_through,
)
from app.rules.skattomostro.colpo_gobbo.rules import END_TURN, ColpoGobbo
from app.rules.skattomostro.deck import MONSTERS, alike
from app.rules.skattomostro.shared import all_alike

WIN = 100
#: The risk in turning up a card that the seat does not remember.
BLIND_FLIP = 0.1

Faces = frozenset[Face]
ANY_CARD = frozenset(MONSTERS)

COST = 5.5
#: In rounds won, a card of the Jolly's colour on show.
JOLLY = 0.003


def choose(turn: Turn[ColpoGobbo]) -> Any:
    game, showing = turn.game, turn.game.showing()
    if turn.prompt == "hide_card":
        return turn.because(turn.any(), "hint_remember")
    hand = game.hands[turn.seat]
    jolly = game.jollies[turn.seat].top.face.family
    remembered = bottoms(game, turn.seat)

    def risk(shown: Showing, lines: list[tuple[str, ...]], placed: str = "") -> float:
        found = chances(shown, remembered, lines, placed)
        return min(1, 0.1 * sum(map(len, found))) if found else 0

    def risk_of_passing(card: Card, shown: Showing) -> float:
        worst = 0.0
        for cell in cells_taking(card.face, shown):
            after = {**shown, cell: card.face}
            if tris_through(cell, after):
                return 2
            worst = max(worst, risk(after, LINES_THROUGH[cell], cell))
        return worst

    def merit(shown: Showing) -> dict[str, float]:
        return {
            "hint_shows_jolly": 0.03 * sum(face.family == jolly for face in shown.values()),
            "hint_leaves_no_tris": -risk(shown, LINES),
        }

    def placing(cell: str) -> dict[str, float]:
        after = {**showing, cell: game.passed.top.face}
        if tris_through(cell, after):
            return {"hint_makes_tris": 2 * WIN}
        pairs = chances(after, remembered, LINES, cell)
        if any(card.face in faces for faces in pairs for card in hand):
            return {"hint_tris_next": WIN}
        return merit(after)

    def acting(answer: Any) -> dict[str, float]:
        if answer is END_TURN:
            return merit(showing)
        card, cell = answer
        if cell is None:
            return {**merit(showing), "hint_safe_pass": -risk_of_passing(card, showing)}
        face = card.face if card else remembered.get(cell)
        after = {**showing, cell: face} if face else showing
        if face and tris_through(cell, after):
            return {"hint_makes_tris": WIN}
        passing = least(risk_of_passing(other, after) for other in hand if other is not card)
        upset = 0.01 if face else BLIND_FLIP
        return {**merit(after), "hint_safe_pass": -passing, "hint_no_surprise": -upset}

    if turn.prompt == "pass_card":
        return turn.weigh(lambda card: {"hint_safe_pass": -risk_of_passing(card, showing)})
    return turn.weigh(placing if turn.prompt == "place_received" else acting)


def bottoms(game: ColpoGobbo, seat: int) -> Showing:
    """What a flip would turn up, where the seat remembers it."""
    cards = {str(card.at): card for card in reversed(game.grid)}
    return {cell: card.face for cell, card in cards.items() if card.known >> seat & 1}


def chances(
    shown: Showing, remembered: Showing, lines: list[tuple[str, ...]], placed: str = ""
) -> list[Faces]:
    """For each pair in these lines, the cards that finish it: all of them, if a flip does."""
    found = []
    for a, b, c in lines:
        if a in shown and b in shown and c in shown:
            for one, other, third in ((a, b, c), (a, c, b), (b, c, a)):
                if wanted := finishers(shown[one], shown[other]):
                    flip = third != placed and remembered.get(third) in wanted
                    found.append(ANY_CARD if flip else wanted & covers(shown[third]))
    return found


def least(risks: Iterable[float]) -> float:
    """They are slow to work out, so it stops at the first that is nil."""
    found = []
    for risk in risks:
        if not risk:
            return 0
        found.append(risk)
    return min(found, default=0)


@cache
def finishers(one: Face, other: Face) -> Faces:
    return frozenset(face for face in MONSTERS if all_alike(one, other, face)) - {one, other}


@cache
def covers(top: Face) -> Faces:
    return frozenset(face for face in MONSTERS if alike(face, top))


def round_of(game: ColpoGobbo) -> int:
    return game.state.turns


def evaluate(game: ColpoGobbo) -> list[float]:
    """The rounds won, the Jolly colours on show, and the next player's chance of a tris."""
    showing, seat = game.showing(), game.to_play
    worths: list[float] = [*game.scores()]
    rounds = game.state.rounds
    if game.options["jollies_end_match"] and rounds and rounds[-1].won_by == "jolly":
        return [ROUNDS_TO_WIN * (each in rounds[-1].winners) for each in game.seats]
    if not game.passed:
        return worths
    for each, jolly in enumerate(game.jollies):
        worths[each] += JOLLY * sum(f.family == jolly.top.face.family for f in showing.values())
    remembered, winning = bottoms(game, seat), set[Face]()
    for cell in cells_taking(game.passed.top.face, showing):
        after = {**showing, cell: game.passed.top.face}
        winning.update(*chances(after, remembered, LINES, cell))
        if tris_through(cell, after):
            winning.update(ANY_CARD)
    unseen = [*game.deck, *game.hands[seat]]
    useless = sum(card.face not in winning for card in unseen)
    held = len(game.hands[seat])
    worths[seat] += 1 - comb(useless, held) / comb(len(unseen), held)
    return worths
