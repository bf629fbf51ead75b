"""Taking back a move, with everyone's consent. `votes` counts the consents."""

from msgspec.structs import replace

from app.rules.engine import Refusal
from app.rules.engine.match import Match
from app.rules.engine.undo import Insight, UndoPoint
from app.tables.model import votes
from app.tables.model.checks import conducted, playing, running
from app.tables.model.conduct import Showed, UndoRequest
from app.tables.model.facts import Fact
from app.tables.model.state import TableState


def ask_or_agree(state: TableState, seat: int) -> list[Fact]:
    request = _open_request(state, seat)
    return agree(state, seat, request.id) if request else ask(state, seat)


def ask(state: TableState, seat: int) -> list[Fact]:
    if request := _open_request(state, seat):
        if request.seat == seat:
            return []
        raise Refusal("undo_pending", "Someone else has asked to take a move back.")
    current, match = running(state)
    votes.check_rival_left(state)
    point = current.history.last(seat)
    showed = point and _showed(match, seat, point)
    if not (point and showed):
        raise Refusal("nothing_to_undo", "You have no move that can be taken back.")
    request = UndoRequest(current.conduct.undos_asked + 1, seat, point.number, showed)
    return votes.settled(state, replace(current.conduct, undo=request, undos_asked=request.id))


def agree(state: TableState, seat: int, id: int) -> list[Fact]:
    """It names the request, so that a yes that comes late, or twice, does nothing."""
    request = _open_request(state, seat)
    if not request or request.id != id:
        return []
    agreed = replace(request, agreed=request.agreed | {seat} - {request.seat})
    return votes.settled(state, replace(state.conduct, undo=agreed))


def withdraw_or_refuse(state: TableState, seat: int) -> list[Fact]:
    """A refusal is kept for the asker to read, since they may be away."""
    current = playing(state, seat)
    request = current.conduct.undo
    if not request or request.seat == seat:
        return conducted(current, undo=None)
    if request.refused_by is not None:
        return []
    return conducted(current, undo=replace(request, refused_by=seat))


def _open_request(state: TableState, seat: int) -> UndoRequest | None:
    request = playing(state, seat).conduct.undo
    if not state.seating.house.undo:
        raise Refusal("undo_off", "The host has turned undo off.")
    return request if request and request.refused_by is None else None


def _showed(now: Match, seat: int, point: UndoPoint) -> Showed | None:
    """What the asker knows, and did not before the move. None if the rules have changed since."""
    then = Match.at(type(now.game), point.savepoint, point.since)
    if not then:
        return None
    before = Insight.of(then.game, seat)
    if not then.repeat(point.move):
        return None
    after, today = Insight.of(then.game, seat), Insight.of(now.game, seat)
    if after.faces - before.faces or after.disclosures > before.disclosures:
        return "cards"
    if after.draws > before.draws:
        return "chance"
    return "since" if today.faces - before.faces else "nothing"
