"""The frames that a client may send, and what each asks of its table. See docs/socket.md."""

from collections.abc import Callable
from typing import assert_never

from msgspec import Struct, json

from app.tables.live.table import Table
from app.tables.live.viewers import Viewer
from app.tables.model import actions, undo, votes
from app.tables.model.round_table import refusal_of


class MoveFrame(Struct, tag="move", gc=False):
    prompt: str
    option: str
    text: list[str] | None = None


class BackFrame(Struct, tag="back", gc=False):
    prompt: str


class PingFrame(Struct, tag="ping", gc=False):
    pass


class HintFrame(Struct, tag="hint", gc=False):
    prompt: str


class WhyFrame(Struct, tag="why", gc=False):
    prompt: str
    tap: str
    after: list[str] = []


class ReadFrame(Struct, tag="read", gc=False):
    pass


class ChatFrame(Struct, tag="chat", gc=False):
    text: str | None = None
    reaction: str | None = None


class PauseFrame(Struct, tag="pause", gc=False):
    on: bool = True


class StandInFrame(Struct, tag="stand_in", gc=False):
    seat: int


class ResignFrame(Struct, tag="resign", gc=False):
    match: str


class AbandonFrame(Struct, tag="abandon", gc=False):
    on: bool = True


class AgainFrame(Struct, tag="again", gc=False):
    pass


class UndoFrame(Struct, tag="undo", gc=False):
    on: bool = True
    #: Either says which is meant, asking or agreeing, in case the frame crosses another's.
    ask: bool = False
    request: int | None = None


Frame = (
    MoveFrame | BackFrame | PingFrame | HintFrame | WhyFrame | ReadFrame | ChatFrame | PauseFrame
    | StandInFrame | ResignFrame | AbandonFrame | AgainFrame | UndoFrame
)  # fmt: skip
#: Each is stored, like a move, but needs no turn.
GESTURES = frozenset({PauseFrame, StandInFrame, AbandonFrame, AgainFrame, UndoFrame})

decode_frame: Callable[[str], Frame] = json.Decoder(Frame).decode


def deliver(frame: Frame, table: Table, viewer: Viewer) -> None:
    orders = table.seating.tournament
    if orders and (refusal := refusal_of(orders, viewer.seat, frame.__struct_config__.tag)):
        viewer.refuse(refusal)
        return
    match frame:
        case MoveFrame():
            table.play(viewer, frame.prompt, frame.option, frame.text)
        case PingFrame():
            viewer.line.write(b'{"type":"pong"}')
        case BackFrame():
            table.act(viewer, actions.take_back, frame.prompt)
        case HintFrame():
            table.hint(viewer, frame.prompt)
        case WhyFrame():
            table.why(viewer, frame.prompt, frame.tap, frame.after)
        case ReadFrame():
            table.has_read(viewer)
        case ChatFrame():
            table.act(viewer, actions.remark, frame.text, frame.reaction)
        case PauseFrame():
            table.act(viewer, actions.pause, frame.on)
        case StandInFrame():
            table.act(viewer, actions.hand_to_bot, frame.seat)
        case ResignFrame():
            table.act(viewer, votes.resign, frame.match)
        case AbandonFrame():
            table.act(viewer, votes.vote_to_abandon, frame.on)
        case AgainFrame():
            table.act(viewer, votes.vote_for_rematch)
        case UndoFrame(on=False):
            table.act(viewer, undo.withdraw_or_refuse)
        case UndoFrame(request=int(request)):
            table.act(viewer, undo.agree, request)
        case UndoFrame():
            table.act(viewer, undo.ask if frame.ask else undo.ask_or_agree)
        case _:
            assert_never(frame)
