"""Colpo Gobbo: make a tris, or else leave none to the next player, and show the Jolly's colour."""

from functools import cache
from typing import Any

from app.bots.turn import Turn
from app.rules.engine import Card, Face
from app.rules.skattomostro.colpo_gobbo import (
    END_TURN,
    LINES,
    LINES_THROUGH,
    ColpoGobbo,
    Showing,
    cells_taking,
    tris_through,
)
from app.rules.skattomostro.deck import MONSTERS, alike
from app.rules.skattomostro.shared import all_alike

WIN = 100
#: The risk in turning up a card that the seat does not remember.
BLIND_FLIP = 0.1

HORIZON = 8
COST = 10


def choose(turn: Turn[ColpoGobbo]) -> Any:
    game, showing = turn.game, turn.game.showing()
    if turn.prompt == "hide_card":
        return turn.any()
    hand = game.hands[turn.seat]
    jolly = game.jollies[turn.seat].top.face.family
    bottoms = {str(card.at): card for card in reversed(game.grid)}
    remembered = {cell: card.face for cell, card in bottoms.items() if turn.knows(card)}

    def chances(shown: Showing, lines: list[tuple[str, ...]], placed: str = "") -> list[set[Face]]:
        """For each pair in these lines, the cards that finish it: all of them, if a flip does."""
        found = []
        for a, b, c in lines:
            for one, other, third in ((a, b, c), (a, c, b), (b, c, a)):
                if one in shown and other in shown and third in shown:
                    wanted = finishers(shown[one], shown[other])
                    if third != placed and remembered.get(third) in wanted:
                        found.append(set(MONSTERS))
                    elif wanted:
                        found.append({face for face in wanted if alike(face, shown[third])})
        return found

    def risk(shown: Showing, lines: list[tuple[str, ...]], placed: str = "") -> float:
        return min(1, 0.1 * sum(map(len, chances(shown, lines, placed))))

    def risk_of_passing(card: Card, shown: Showing) -> float:
        worst = 0.0
        for cell in cells_taking(card.face, shown):
            after = {**shown, cell: card.face}
            if tris_through(cell, after):
                return 2
            worst = max(worst, risk(after, LINES_THROUGH[cell], cell))
        return worst

    def merit(shown: Showing) -> float:
        return 0.03 * sum(face.family == jolly for face in shown.values()) - risk(shown, LINES)

    def placing(cell: str) -> float:
        after = {**showing, cell: game.passed.top.face}
        if tris_through(cell, after):
            return 2 * WIN
        if any(card.face in faces for faces in chances(after, LINES, cell) for card in hand):
            return WIN
        return merit(after)

    def acting(answer: Any) -> float:
        if answer is END_TURN:
            return merit(showing)
        card, cell = answer
        if cell is None:
            return merit(showing) - risk_of_passing(card, showing)
        face = card.face if card else remembered.get(cell)
        after = {**showing, cell: face} if face else showing
        if face and tris_through(cell, after):
            return WIN
        passing = [risk_of_passing(other, after) for other in hand if other is not card]
        return merit(after) - min(passing, default=0) - (0.01 if face else BLIND_FLIP)

    if turn.prompt == "pass_card":
        return turn.best(lambda card: -risk_of_passing(card, showing))
    return turn.best(placing if turn.prompt == "place_received" else acting)


@cache
def finishers(one: Face, other: Face) -> frozenset[Face]:
    return frozenset(face for face in MONSTERS if all_alike(one, other, face)) - {one, other}


def evaluate(game: ColpoGobbo) -> list[int]:
    return game.scores()
