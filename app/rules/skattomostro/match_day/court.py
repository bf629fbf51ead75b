"""The court, each side's deck, and what a card can do there."""

from app.rules.engine import Face
from app.rules.skattomostro.boards import Route, grid
from app.rules.skattomostro.deck import (
    BASE,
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

WARM, COOL = SIDES = (0, 1)
COLOURS = (("orange", "yellow", "red"), ("blue", "green", "purple"))

#: Rows count from the warm end, which is drawn at the bottom.
COURT = grid(3, 6, lambda x, y: f"{'abc'[x]}{6 - y}")
ROW = {square: 6 - y for square, (_, y) in COURT.points.items()}
SIDE_OF = {square: WARM if row <= 3 else COOL for square, row in ROW.items()}
#: The Monster whose colour and number name each square.
NAME_OF = {
    square: monster(COLOURS[SIDE_OF[square]][x], ROW[square])
    for square, (x, _) in COURT.points.items()
}
HALF = [[square for square in COURT.squares if SIDE_OF[square] == side] for side in SIDES]
CENTRE = ("b2", "b5")
#: Each side's rows, from the net back.
ROWS = ((3, 2, 1), (4, 5, 6))
AT_NET = frozenset(square for square, row in ROW.items() if row in (3, 4))

#: How far a camera runs, which is also how many rows past the net it hits.
POWER = {BASE: 1, DOPPIO: 2, FLASH: 3}
LOB, VOLLEY = SELFIE, ZOOM

_CAMERAS = copies({BASE: 4, DOPPIO: 3, FLASH: 3, ZOOM: 2, SELFIE: 2})
_COMMON = [*_CAMERAS, *copies({PRENDITEMPO: 2, MOSTRODISPETTO: 1})]
DECKS = (
    [*monsters(COLOURS[COOL], (4, 5, 6)), *monsters(COLOURS[WARM], (4, 5)), *_COMMON],
    [*monsters(COLOURS[WARM], (1, 2, 3)), *monsters(COLOURS[COOL], (2, 3)), *_COMMON],
)


def _aims(half: int) -> dict[Face, list[str]]:
    squares = HALF[half]
    aims = {NAME_OF[square]: [square] for square in squares}
    for face, power in POWER.items():
        aims[face] = [square for square in squares if ROW[square] == ROWS[half][power - 1]]
    return aims | {PRENDITEMPO: [CENTRE[half]], MOSTRODISPETTO: squares}


#: For each side, where each card that can place the ball may put it.
AIMS = (_aims(COOL), _aims(WARM))


def reaches(face: Face, start: str, ball: str) -> bool:
    """Whether a card runs a pawn to the ball. A camera takes all its steps, even by a detour."""
    if face in POWER:
        distance = COURT.distance(start, ball)
        return distance == POWER[face] or (face is FLASH and distance == 1)
    return face is MOSTRODISPETTO or face.family == NAME_OF[ball].family


def route(face: Face, start: str, ball: str) -> Route:
    """The squares of a run, all in the runner's half."""
    walks = COURT.walks(start, POWER.get(face) or COURT.distance(start, ball))
    half = HALF[SIDE_OF[start]]
    return next(walk for walk in walks if walk[-1] == ball and all(s in half for s in walk))
