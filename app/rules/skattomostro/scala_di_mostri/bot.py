"""Scala di Mostri: lay all that can be laid, keep one sKatto!, and throw the least useful card."""

from typing import Any

from app.rules.engine import Card, Face, Turn
from app.rules.skattomostro.deck import BASE, MONSTERS
from app.rules.skattomostro.scala_di_mostri.position import NEIGHBOURS, TRIOS, TRIOS_TO_ADD
from app.rules.skattomostro.scala_di_mostri.rules import ScalaDiMostri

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
        if faces.count(BASE) < 2:
            return turn.because(game.deck, "hint_keep_skatto")
        wanted = game.discards.top
        if use(wanted.face) < 7:
            return turn.because(game.deck, "hint_not_worth_it", card=wanted)
        return turn.because(game.discards, "hint_worth_buying", card=wanted)
    choice = turn.best(
        lambda answer: -use(answer.face) if isinstance(answer, Card) else len(answer)
    )
    if not isinstance(choice, Card):
        return turn.because(choice, "hint_add" if len(choice) == 1 else "hint_lay")
    if choice.face is BASE and faces.count(BASE) > 1:
        return turn.because(choice, "hint_spare_skatto")
    return turn.because(choice, "hint_least_use")
