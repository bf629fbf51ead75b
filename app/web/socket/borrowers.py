"""The frames that mean something else from someone who plays in a lent seat."""

from app.rules.engine import Refusal
from app.tables.live.table import Table
from app.tables.live.viewers import Viewer
from app.tables.model import lending
from app.tables.model.facts import Fact
from app.tables.model.state import TableState
from app.web.socket.frames import AbandonFrame, ChatFrame, Frame, ResignFrame, UndoFrame

_THE_OWNERS = (ChatFrame, ResignFrame, AbandonFrame, UndoFrame)


def deal_with(frame: Frame, table: Table, viewer: Viewer) -> bool:
    """False if the frame is to be delivered as anyone's.

    It covers everyone with no seat of their own, who may be lent one while the frame is queued.
    """
    if type(frame) not in _THE_OWNERS or not viewer.player:
        return False
    if table.seating.seat_of(viewer.player) is not None:
        return False
    match frame:
        case ChatFrame():
            table.act(viewer, lending.remark, viewer.player, frame.text, frame.reaction)
        case AbandonFrame(on=False) | UndoFrame(on=False):
            return False
        case _ if table.state.current and table.state.current.rated:
            table.act(viewer, _refuse)
        case _:
            return False
    return True


def _refuse(_state: TableState, _seat: int) -> list[Fact]:
    """Or a rival with a second browser could end or unrate the match of someone who is away."""
    raise Refusal("borrowed_seat", "In this match, only a seat's owner can do that.")
