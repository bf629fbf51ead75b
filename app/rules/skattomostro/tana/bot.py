"""Tana: step towards home, and park the blocker on the doors that the other side needs."""

from typing import Any

from app.rules.engine import Face, Turn
from app.rules.skattomostro.tana.position import DEN, DOOR, FIELD
from app.rules.skattomostro.tana.rules import Tana

COST = 0.7


def choose(turn: Turn[Tana]) -> Any:
    game = turn.game
    places = game.state.places
    ours, theirs = game.still_out(turn.seat), game.still_out(game.after(turn.seat))

    def in_the_way(square: str, pawns: list[Face]) -> float:
        """How much a piece on this square would hinder these pawns."""
        hindrance = 0.0
        for face in pawns:
            here, door = places[face.id], DOOR[face]
            on_route = FIELD.distance(here, square) + FIELD.distance(square, door)
            if on_route == FIELD.distance(here, door):
                hindrance += 1 if square == door else 0.3
        return hindrance

    def progress(move: tuple[Face, str]) -> dict[str, float]:
        face, to = move
        if to == DEN[face]:
            return {"hint_home": 9}
        here, friends = places[face.id], [other for other in ours if other is not face]
        far = FIELD.distance(here, DOOR[face])
        return {
            "hint_nearer": 2 * (far - FIELD.distance(to, DOOR[face])),
            "hint_furthest": far / 5,
            "hint_makes_room": (in_the_way(here, friends) - in_the_way(to, friends)) / 2,
        }

    def nuisance(square: str) -> dict[str, float]:
        return {
            "hint_blocks": in_the_way(square, theirs),
            "hint_own_way": -in_the_way(square, ours),
        }

    if turn.prompt == "choose_stuck":
        face = turn.best(lambda face: FIELD.distance(places[face.id], DOOR[face]))
        return turn.because(face, "hint_jumper")
    return turn.weigh(nuisance if turn.prompt == "move_blocker" else progress)
