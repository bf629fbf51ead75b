"""Resigning, and what takes everyone's word: calling a match off, an undo and a rematch."""

from contextlib import suppress

from msgspec.structs import replace

from app.rules.engine import Refusal
from app.rules.engine.records import Move
from app.tables.model import hosting, voters
from app.tables.model.checks import conducted, playing, running, wrong_moment
from app.tables.model.conduct import Conduct, abandoned, after_resignations
from app.tables.model.facts import Fact
from app.tables.model.seating import Seating
from app.tables.model.state import TableState


def resign(state: TableState, seat: int, match: str) -> list[Fact]:
    """It names the match, so that a frame that comes late cannot give up the next one."""
    current = playing(state)
    if match != current.opening.id:
        raise wrong_moment()
    conduct = replace(current.conduct, resigned=current.conduct.resigned | {seat})
    return settled(state, conduct, by=seat)


def vote_to_abandon(state: TableState, seat: int, on: bool) -> list[Fact]:
    """One vote against ends the proposal."""
    conduct = playing(state, seat).conduct
    if on:
        check_rival_left(state)
    return settled(state, replace(conduct, abandon=conduct.abandon | {seat} if on else frozenset()))


def vote_for_rematch(state: TableState, seat: int) -> list[Fact]:
    """The host's word is enough, and so is that of everyone who is still at the table."""
    if not state.current or state.status == "playing":
        raise wrong_moment()
    conduct = replace(state.conduct, again=state.conduct.again | {seat})
    if _wants_rematch(state, conduct):
        return _rematch(state)
    return conducted(state.current, again=conduct.again)


def check_rival_left(state: TableState) -> None:
    if _is_one_sided(state, state.seating, state.conduct):
        raise Refusal("no_rival_left", "A rated match goes on when a rival has been removed.")


def needs_recount(state: TableState) -> bool:
    """Whether a change of company or of settings has decided a vote, or made it void."""
    conduct, seating = state.conduct, state.seating
    if state.status != "playing":
        return bool(conduct.again) and _wants_rematch(state, conduct)
    if not (conduct.abandon or conduct.undo):
        return False
    return (
        _still_standing(state, seating, conduct) != conduct
        or _all_would_abandon(seating, conduct)
        or _all_allow_undo(seating, conduct)
    )


def recount(state: TableState) -> list[Fact]:
    if not needs_recount(state):
        return []
    return settled(state, state.conduct) if state.status == "playing" else _rematch(state)


def settled(
    state: TableState, conduct: Conduct, seating: Seating | None = None, by: int | None = None
) -> list[Fact]:
    """This conduct of a running match, and the move that follows if it decides something."""
    current, match = running(state)
    seating = seating or state.seating
    conduct = _still_standing(state, seating, conduct)
    if conduct.resigned and (
        result := after_resignations(match.game, seating.people, conduct.resigned)
    ):
        return [conduct, current.made(match.end(Move("resign", by), result))]
    if _all_would_abandon(seating, conduct):
        return [conduct, current.made(match.end(Move("abandon"), abandoned(match.game)))]
    if conduct.undo and _all_allow_undo(seating, conduct):
        undone = current.undo(conduct.undo.seat)
        conduct = replace(conduct, undo=None)
        return [conduct, undone] if undone else [conduct]
    return [] if conduct == current.conduct else [conduct]


def _still_standing(state: TableState, seating: Seating, conduct: Conduct) -> Conduct:
    """Without the votes of those who no longer play, or that can no longer be carried out."""
    if _is_one_sided(state, seating, conduct):
        return replace(conduct, abandon=frozenset(), undo=None)
    players, request = seating.people.keys() - conduct.resigned, conduct.undo
    if request:
        point = playing(state).history.last(request.seat)
        is_last = point and point.number == request.move
        request = request if is_last and request.seat in players and seating.house.undo else None
    return replace(conduct, abandon=conduct.abandon & players, undo=request)


def _is_one_sided(state: TableState, seating: Seating, conduct: Conduct) -> bool:
    """Whether removals have left a rated match with nobody who would mind its being unrated."""
    current, match = running(state)
    if not (current.rated and conduct.left - conduct.resigned - current.unopened(conduct)):
        return False
    players = seating.people.keys() - conduct.resigned
    return len({match.game.side_of(seat)[0] for seat in players}) < 2


def _all_would_abandon(seating: Seating, conduct: Conduct) -> bool:
    return bool(conduct.abandon) and not voters.yet_to_abandon(seating, conduct)


def _all_allow_undo(seating: Seating, conduct: Conduct) -> bool:
    is_open = conduct.undo is not None and conduct.undo.refused_by is None
    return is_open and not voters.yet_to_allow_undo(seating, conduct)


def _wants_rematch(state: TableState, conduct: Conduct) -> bool:
    seating, voters_here = state.seating, conduct.again & state.present()
    if seating.seat_of(seating.host) in voters_here:
        return True
    return bool(voters_here) and not voters.yet_to_play_again(seating, conduct, state.presence)


def _rematch(state: TableState) -> list[Fact]:
    """Without the seats of those who have left. If too few remain, the lobby opens instead."""
    seating = state.tallied
    if None not in seating.seats:
        return hosting.open_match(state, seating)
    if len(seating.occupants) > 1:
        with suppress(Refusal):
            return hosting.open_match(state, replace(seating, seats=tuple(seating.occupants)))
    return [seating]
