"""Whose word each vote still waits for. It is worked out afresh from today's company."""

from collections.abc import Container

from app.tables.model.conduct import Conduct
from app.tables.model.seating import Seating


def yet_to_abandon(seating: Seating, conduct: Conduct) -> set[int]:
    """The absent too. A child's guardian votes for it, for as long as the guardian plays."""
    playing = seating.people.keys() - conduct.resigned
    spoken_for = {
        seat
        for seat, who in enumerate(seating.seats)
        if who and who.guardian and seating.seat_of(who.guardian) in playing
    }
    return playing - spoken_for - conduct.abandon


def yet_to_allow_undo(seating: Seating, conduct: Conduct) -> set[int]:
    """The absent too, since an undo makes the match unrated."""
    if not conduct.undo:
        return set()
    return seating.people.keys() - conduct.resigned - conduct.undo.agreed - {conduct.undo.seat}


def yet_to_play_again(seating: Seating, conduct: Conduct, present: Container[str]) -> set[int]:
    here = {seat for seat, player in seating.grown_ups.items() if player in present}
    return here - conduct.again
