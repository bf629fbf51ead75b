"""What each card can do in a position."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from app.rules.engine import Card, Face, Option
from app.rules.skattomostro.boards import STRAIGHT
from app.rules.skattomostro.deck import (
    ALBUMDEIRICORDI,
    BASE,
    CATTURAMOSTRI,
    DOPPIO,
    FLASH,
    MOSTRODISPETTO,
    PRENDITEMPO,
    SELFIE,
    ZOOM,
    copies,
    monster,
    monsters,
)
from app.rules.skattomostro.skatto_in_campo.pitch import GOAL, NUMBER, PITCH, State, shots

SHOT_LENGTH = {BASE: 1, DOPPIO: 2, FLASH: 3}
YELLOWS = monsters(["yellow"], (4, 5, 6))
RED = monster("red", 6)
CARDS = [
    *copies({BASE: 10, DOPPIO: 8, FLASH: 7, ZOOM: 5, SELFIE: 4, PRENDITEMPO: 4}),
    *copies({MOSTRODISPETTO: 3, ALBUMDEIRICORDI: 2, CATTURAMOSTRI: 1, RED: 1}),
    *YELLOWS,
]

#: A reaction: its kind, the cards that make it, and the squares to which it can take the ball.
Reaction = tuple[str, Sequence[Face], Sequence[str]]


class Play(NamedTuple):
    kind: str
    card: Card
    #: Where the ball goes, or where the pawn to be injured stands.
    square: str = ""


def options(plays: Iterable[Play]) -> list[Option]:
    """A tap on the card, and another on the square if it needs one."""
    return [
        Option(play, (play.card, play.square), then=f"aim_{play.kind}")
        if play.square
        else Option(play, (play.card,))
        for play in plays
    ]


def actions(
    state: State, seat: int, hand: Iterable[Card], only_at_goal: bool = False
) -> Iterator[Play]:
    ours, theirs, ball = state.team(seat), state.team(1 - seat), state.ball
    for card in hand:
        face = card.face
        if face is RED:
            yield Play("referee", card)
        elif face is CATTURAMOSTRI:
            yield from (Play("injury", card, square) for square in theirs if len(theirs) > 1)
        elif ball in ours:
            yield from _with_ball(state, seat, card, ours, theirs, only_at_goal)
        elif ball in GOAL[seat]:
            yield from (Play("goal_kick", card, square) for square in receivers(face, 1, ours))
        elif ball in theirs and face is PRENDITEMPO:
            yield Play("pressing", card)
        elif ball in theirs and face in (DOPPIO, FLASH):
            yield from (Play("tackle", card, by) for by in PITCH.neighbours[ball] if by in ours)


def _with_ball(
    state: State,
    seat: int,
    card: Card,
    ours: dict[str, str],
    theirs: dict[str, str],
    only_at_goal: bool,
) -> Iterator[Play]:
    face, ball = card.face, state.ball
    ends = shots(seat, ball, SHOT_LENGTH[face]) if face in SHOT_LENGTH else []
    mates = receivers(face, NUMBER[ours[ball]], ours)
    for end in ends:
        # A base to the next number is a pass, and can be offside, even one square ahead.
        if end not in mates and (end in GOAL[1 - seat] or not only_at_goal):
            yield Play("shot", card, end)
    yield from (Play("pass", card, square) for square in mates)
    if face is MOSTRODISPETTO:
        for way in STRAIGHT:
            beyond = PITCH.beside(ball, way, 2)
            if beyond and PITCH.beside(ball, way) in theirs and state.empty((beyond,)):
                yield Play("dribble", card, beyond)


def receivers(face: Face, passer: int, team: dict[str, str]) -> list[str]:
    """Where a pawn of this number can pass: to anyone by Zoom, to the next number by a base."""
    if face is ZOOM:
        return [square for square, pawn in team.items() if NUMBER[pawn] != passer]
    if face is BASE:
        return [square for square, pawn in team.items() if abs(NUMBER[pawn] - passer) == 1]
    return []
