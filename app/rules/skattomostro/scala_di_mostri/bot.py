"""Scala di Mostri: lay all that can be laid, keep one sKatto!, and throw the least useful card."""

from typing import Any

from app.rules.engine import Card, Face, Turn
from app.rules.skattomostro.deck import BASE, MONSTERS
from app.rules.skattomostro.scala_di_mostri.rules import (
    NEIGHBOURS,
    TRIOS,
    TRIOS_TO_ADD,
    ScalaDiMostri,
)

#: For each Monster, the two others of every trio that it can be part of.
PARTNERS = {
    face: [{*trio} - {face} for trio in TRIOS.values() if face in trio] for face in MONSTERS
}

COST = 0.35


def choose(turn: Turn[ScalaDiMostri]) -> Any:
    game = turn.game
    faces = game.hands[turn.seat].faces
    held, laid = set(faces), set(game.runs.faces)
    trios = game.state.trios[turn.seat]
    # Three trios leave one card, so a smaller hand goes out only by adding.
    wants_trio = len(faces) > 3

    def use(face: Face) -> float:
        if face is BASE:
            return 9 if faces.count(BASE) == 1 else 0.9
        worth = 0.0
        if wants_trio:
            for partners in PARTNERS[face]:
                if laid.isdisjoint(partners):
                    worth += (0.3, 2, 8)[len(partners & held)]
        if not laid.isdisjoint(NEIGHBOURS[face]):
            worth += 7 if trios >= TRIOS_TO_ADD else trios * 1.5
        return worth

    if turn.prompt in ("draw", "draw_or_take"):
        return (
            game.discards
            if faces.count(BASE) > 1 and use(game.discards.top.face) >= 7
            else game.deck
        )
    return turn.best(lambda answer: -use(answer.face) if isinstance(answer, Card) else len(answer))
