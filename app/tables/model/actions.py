"""What happens during a match. Each function gives the facts to store, or raises a `Refusal`."""

from collections.abc import Callable, Sequence, Set
from typing import Protocol, TypeVarTuple

from msgspec.structs import replace

from app.rules.engine import Refusal, say
from app.rules.engine.audience import EVERYONE
from app.rules.engine.events import Said
from app.rules.engine.match import Match
from app.rules.engine.records import Move
from app.tables.model import hosting
from app.tables.model.chat import Remark
from app.tables.model.conduct import Conduct, abandoned, after_resignations
from app.tables.model.facts import Fact
from app.tables.model.state import TableState
from app.tables.model.table_match import TableMatch

Arguments = TypeVarTuple("Arguments")
#: Takes the table's state and, if a person acts, their seat before its other arguments.
Action = Callable[[TableState, *Arguments], Sequence[Fact]]


class BotAnswer(Protocol):
    seat: int
    prompt: str
    #: None if it answers for a person whose time ran out.
    level: str | None
    choice: int | None


# Moves


def answer(
    state: TableState, seat: int, prompt: str, option: str, text: list[str] | None
) -> list[Fact]:
    current, match = _open_to(state, seat)
    return [current.made(match.play(seat, prompt, option, text))]


def take_back(state: TableState, seat: int, prompt: str) -> list[Fact]:
    current, match = _open_to(state, seat)
    return [current.made(match.back(seat, prompt))]


def end_wait(state: TableState, _clock: object) -> list[Fact]:
    current, match = _running(state)
    return [current.made(match.time_up())]


def end_agreed_time(state: TableState) -> list[Fact]:
    current, match = _running(state)
    return [current.made(match.full_time())]


def bot_move(state: TableState, turn: BotAnswer) -> list[Fact]:
    current, match = _running(state)
    assert turn.choice is not None
    option = match.prompts[turn.seat]["options"][turn.choice]["id"]
    record = match.play(turn.seat, turn.prompt, option)
    record.move.stand_in = turn.seat in state.seating.people
    if not turn.level:
        # Before the result, which is always last, but after the savepoint's count of events.
        place = len(record.events) - bool(match.result)
        record.events.insert(place, Said(say("timed_out", seat=turn.seat), EVERYONE, shout=False))
    return [current.made(record)]


def take_hint(state: TableState, seat: int, prompt: str) -> list[Fact]:
    current, match = _open_to(state, seat)
    if not state.seating.house.hints:
        raise Refusal("hints_off", "The host has turned hints off.")
    _check_asked(match, seat, prompt)
    return _conducted(current, hinted=current.conduct.hinted | {seat})


def ask_why(state: TableState, seat: int, prompt: str) -> list[Fact]:
    """Nothing is stored: a reason is no hint."""
    _check_asked(_running(state)[1], seat, prompt)
    return []


# Keeping the table going


def note_readers(state: TableState, begun: Set[int], done: Set[int]) -> list[Fact]:
    current = _playing(state)
    reading, briefed = current.conduct.reading, current.conduct.briefed
    return _conducted(current, reading=(reading | begun - briefed) - done, briefed=briefed | begun)


def stop_waiting_for_readers(state: TableState) -> list[Fact]:
    return _conducted(_playing(state), reading=frozenset())


def pause(state: TableState, seat: int, on: bool) -> list[Fact]:
    """Anyone may pause, and anyone may resume."""
    current = _playing(state)
    if on == (current.conduct.paused is not None):
        return []
    return _conducted(current, paused=seat if on else None)


def hand_to_bot(state: TableState, _seat: int, absent: int) -> list[Fact]:
    current = _playing(state)
    if absent not in state.seating.people or absent in state.present():
        raise Refusal("not_absent", "Only the seat of a person who is away can go to a bot.")
    stand_ins = current.conduct.stand_ins | ({absent} - current.conduct.resigned)
    return _settled(state, replace(current.conduct, stand_ins=stand_ins))


def welcome_back(state: TableState) -> list[Fact]:
    """Whoever returns has their seat again."""
    if not state.current or state.status != "playing":
        return []
    return _conducted(state.current, stand_ins=state.conduct.stand_ins - state.here())


def resign(state: TableState, seat: int, match: str) -> list[Fact]:
    """It names the match, so that a frame that comes late cannot give up the next one."""
    current = _playing(state)
    if match != current.opening.id:
        raise _no_match()
    conduct = replace(current.conduct, resigned=current.conduct.resigned | {seat})
    assert current.match
    result = after_resignations(current.match.game, state.seating.people, conduct.resigned)
    if result:
        return [conduct, current.made(current.match.end(Move("resign", seat), result))]
    return _settled(state, conduct)


def vote_to_abandon(state: TableState, seat: int, on: bool) -> list[Fact]:
    """One vote against ends the proposal."""
    conduct = _playing(state).conduct
    _check_not_resigned(conduct, seat)
    return _settled(
        state, replace(conduct, abandon=conduct.abandon | {seat} if on else frozenset())
    )


# Around the match


def vote_for_rematch(state: TableState, seat: int) -> list[Fact]:
    """The host's word is enough, and so is that of everyone who is still at the table."""
    if not state.current or state.status == "playing":
        raise _no_match()
    seating, votes = state.seating, state.conduct.again | {seat}
    voters = state.present() & seating.grown_ups.keys()
    if seat == seating.seat_of(seating.host) or votes >= voters:
        return hosting.open_match(state, state.tallied)
    return _conducted(state.current, again=votes)


def remark(state: TableState, seat: int, text: str | None, reaction: str | None) -> list[Fact]:
    if not state.seating.house.chat:
        raise Refusal("chat_off", "The host has turned chat off.")
    speaker = state.seating.seats[seat]
    assert speaker
    return [Remark.by(speaker, text, reaction)]


def game_fault() -> Refusal:
    return Refusal("game_fault", "A fault in the game's code stopped this match.")


def _settled(state: TableState, conduct: Conduct) -> list[Fact]:
    """This conduct, and the match's end if all who still play would abandon it."""
    current, match = _running(state)
    voters = state.seating.grown_ups.keys() - conduct.stand_ins - conduct.resigned
    if voters and conduct.abandon >= voters:
        return [conduct, current.made(match.end(Move("abandon"), abandoned(match.game)))]
    return [] if conduct == current.conduct else [conduct]


def _conducted(current: TableMatch, **changes: object) -> list[Fact]:
    conduct = replace(current.conduct, **changes)
    return [] if conduct == current.conduct else [conduct]


def _running(state: TableState) -> tuple[TableMatch, Match]:
    current = state.current
    if state.halted:
        raise game_fault()
    if not (current and current.match):
        raise _stale_prompt()
    return current, current.match


def _open_to(state: TableState, seat: int) -> tuple[TableMatch, Match]:
    current, match = _running(state)
    if current.conduct.paused is not None:
        raise Refusal("match_paused", "The match is paused.")
    _check_not_resigned(current.conduct, seat)
    return current, match


def _playing(state: TableState) -> TableMatch:
    if not state.current or state.status != "playing":
        raise _no_match()
    return state.current


def _check_asked(match: Match, seat: int, prompt: str) -> None:
    if seat not in match.prompts or match.prompts[seat]["id"] != prompt:
        raise _stale_prompt()


def _check_not_resigned(conduct: Conduct, seat: int) -> None:
    if seat in conduct.resigned:
        raise Refusal("already_resigned", "You have resigned from this match.")


def _no_match() -> Refusal:
    return Refusal("wrong_moment", "That cannot be done at this point of the match.")


def _stale_prompt() -> Refusal:
    return Refusal("stale_prompt", "That prompt is no longer open.")
