"""The votes at a table, and those who have left its match, as everyone is shown them."""

from collections.abc import Container

from app.tables.model import voters
from app.tables.model.seating import Seating
from app.tables.model.shapes import LeaverView, UndoView
from app.tables.model.table_match import TableMatch


def missing_votes(
    current: TableMatch | None, seating: Seating, present: Container[str]
) -> dict[str, list[int]]:
    """For each vote that is open, the seats that it waits for."""
    if not current:
        return {}
    conduct, missing = current.conduct, {}
    if current.result:
        if conduct.again:
            missing["again"] = voters.yet_to_play_again(seating, conduct, present)
    else:
        if conduct.abandon:
            missing["abandon"] = voters.yet_to_abandon(seating, conduct)
        if conduct.undo and conduct.undo.refused_by is None:
            missing["undo"] = voters.yet_to_allow_undo(seating, conduct)
    return {vote: sorted(seats) for vote, seats in missing.items()}


def undo_view(current: TableMatch | None) -> UndoView | None:
    if not current or current.result or not (request := current.conduct.undo):
        return None
    return {
        "id": request.id,
        "seat": request.seat,
        "showed": request.showed,
        "rated": current.rated,
        "refused_by": request.refused_by,
    }


def leaver_views(current: TableMatch | None) -> list[LeaverView]:
    if not current:
        return []
    return [
        {"seat": seat, "name": who.name, "avatar": who.avatar}
        for seat, who in current.leavers().items()
    ]
