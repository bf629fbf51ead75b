"""What the actions of a match share: whether one may be taken now, and how it is refused."""

from msgspec.structs import replace

from app.rules.engine import Refusal
from app.rules.engine.match import Match
from app.tables.model.conduct import Conduct
from app.tables.model.facts import Fact
from app.tables.model.state import TableState
from app.tables.model.table_match import TableMatch


def conducted(current: TableMatch, **changes: object) -> list[Fact]:
    conduct = replace(current.conduct, **changes)
    return [] if conduct == current.conduct else [conduct]


def running(state: TableState) -> tuple[TableMatch, Match]:
    current = state.current
    if state.halted:
        raise game_fault()
    if not (current and current.match):
        raise _stale_prompt()
    return current, current.match


def open_to(state: TableState, seat: int) -> tuple[TableMatch, Match]:
    current, match = running(state)
    if current.conduct.paused is not None:
        raise Refusal("match_paused", "The match is paused.")
    _check_not_resigned(current.conduct, seat)
    return current, match


def playing(state: TableState, seat: int | None = None) -> TableMatch:
    """The match that is being played. Given a seat, that seat must still have a say in it."""
    if not state.current or state.status != "playing":
        raise wrong_moment()
    if seat is not None:
        _check_not_resigned(state.conduct, seat)
    return state.current


def check_asked(match: Match, seat: int, prompt: str) -> None:
    if seat not in match.prompts or match.prompts[seat]["id"] != prompt:
        raise _stale_prompt()


def game_fault() -> Refusal:
    return Refusal("game_fault", "A fault in the game's code stopped this match.")


def wrong_moment() -> Refusal:
    return Refusal("wrong_moment", "That cannot be done at this point of the match.")


def _check_not_resigned(conduct: Conduct, seat: int) -> None:
    if seat in conduct.resigned:
        raise Refusal("already_resigned", "You have resigned from this match.")


def _stale_prompt() -> Refusal:
    return Refusal("stale_prompt", "That prompt is no longer open.")
