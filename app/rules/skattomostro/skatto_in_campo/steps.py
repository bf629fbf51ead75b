"""The steps that open a turn. Only rivals excuse a pawn, so team-mates must leave it a way out."""

from collections.abc import Sequence

from app.rules.skattomostro.skatto_in_campo.pitch import PITCH, State

#: A pawn, and the square that it steps to.
PawnStep = tuple[str, str]


def legal_steps(state: State) -> list[PawnStep]:
    """The steps after which as many pawns as possible can still make theirs."""
    places = state.places
    taken = set(places.values())
    steps = [
        (pawn, to)
        for pawn in state.to_step
        for to in PITCH.neighbours[places[pawn]]
        if to not in taken
    ]
    # Usually each pawn can be promised a free square, and only steps on to those need a search.
    promised: dict[str, str] = {}
    for pawn, to in steps:
        if to not in promised and pawn not in promised.values():
            promised[to] = pawn
    starts = [places[pawn] for pawn in state.to_step]
    all_promised = len(promised) == len(starts)
    most = len(starts) if all_promised else _most_steps(starts, taken)
    return [
        (pawn, to)
        for pawn, to in steps
        if (all_promised and promised.get(to, pawn) == pawn)
        or _most_steps_with(places[pawn], to, starts, taken) == most
    ]


def _most_steps(starts: Sequence[str], taken: set[str]) -> int:
    """How many of the pawns on these squares can step, in the best order."""
    most = 0
    for start in starts:
        for to in PITCH.neighbours[start]:
            if to not in taken:
                most = max(most, _most_steps_with(start, to, starts, taken))
                if most == len(starts):
                    return most
    return most


def _most_steps_with(start: str, to: str, starts: Sequence[str], taken: set[str]) -> int:
    return 1 + _most_steps([other for other in starts if other != start], taken ^ {start, to})
