"""What happens during a match. Each function gives the facts to store, or raises a `Refusal`."""

from collections.abc import Callable, Sequence, Set
from typing import Protocol, TypeVarTuple

from app.rules.engine import Refusal, say
from app.rules.engine.audience import EVERYONE
from app.rules.engine.events import Said
from app.rules.engine.records import Record
from app.tables.model.chat import Remark
from app.tables.model.checks import check_asked, conducted, open_to, playing, running
from app.tables.model.checks import game_fault as game_fault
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
    current, match = open_to(state, seat)
    return _moved(current, match.play(seat, prompt, option, text))


def take_back(state: TableState, seat: int, prompt: str) -> list[Fact]:
    current, match = open_to(state, seat)
    return _moved(current, match.back(seat, prompt))


def end_wait(state: TableState, _clock: object) -> list[Fact]:
    current, match = running(state)
    return [current.made(match.time_up())]


def end_agreed_time(state: TableState) -> list[Fact]:
    current, match = running(state)
    return [current.made(match.full_time())]


def bot_move(state: TableState, turn: BotAnswer, by_order: bool = False) -> list[Fact]:
    current, match = running(state)
    assert turn.choice is not None
    option = match.prompts[turn.seat]["options"][turn.choice]["id"]
    record = match.play(turn.seat, turn.prompt, option)
    record.move.stand_in = turn.seat in current.dealt.people
    record.move.by_order = by_order
    record.move.passed &= record.move.stand_in
    if not turn.level:
        # Before the result, which is always last, but after the savepoint's count of events.
        place = len(record.events) - bool(match.result)
        record.events.insert(place, Said(say("timed_out", seat=turn.seat), EVERYONE, shout=False))
    return _moved(current, record)


def take_hint(state: TableState, seat: int, prompt: str) -> list[Fact]:
    current, match = open_to(state, seat)
    if not state.seating.house.hints:
        raise Refusal("hints_off", "The host has turned hints off.")
    check_asked(match, seat, prompt)
    return conducted(current, hinted=current.conduct.hinted | {seat})


def ask_why(state: TableState, seat: int, prompt: str) -> list[Fact]:
    """Nothing is stored: a reason is no hint."""
    check_asked(running(state)[1], seat, prompt)
    return []


# Keeping the table going


def note_readers(state: TableState, begun: Set[int], done: Set[int]) -> list[Fact]:
    current = playing(state)
    reading, briefed = current.conduct.reading, current.conduct.briefed
    return conducted(current, reading=(reading | begun - briefed) - done, briefed=briefed | begun)


def stop_waiting_for_readers(state: TableState) -> list[Fact]:
    return conducted(playing(state), reading=frozenset())


def pause(state: TableState, seat: int, on: bool) -> list[Fact]:
    """Anyone who still plays may pause, or resume."""
    current = playing(state, seat)
    if on == (current.conduct.paused is not None):
        return []
    return conducted(current, paused=seat if on else None)


def hand_to_bot(state: TableState, seat: int, absent: int) -> list[Fact]:
    current = playing(state, seat)
    if state.seating.house.slow:
        raise Refusal("not_absent", "At a slow table, a seat waits for its owner.")
    if absent not in state.seating.people or absent in state.present():
        raise Refusal("not_absent", "Only the seat of a person who is away can go to a bot.")
    stand_ins = current.conduct.stand_ins | ({absent} - current.conduct.resigned)
    return conducted(current, stand_ins=stand_ins)


def welcome_back(state: TableState) -> list[Fact]:
    """Whoever returns has their seat again."""
    if not state.current or state.status != "playing":
        return []
    return conducted(state.current, stand_ins=state.conduct.stand_ins - state.here())


# Around the match


def remark(state: TableState, seat: int, text: str | None, reaction: str | None) -> list[Fact]:
    if not state.seating.house.chat:
        raise Refusal("chat_off", "The host has turned chat off.")
    speaker = state.seating.seats[seat]
    assert speaker
    return [Remark.by(speaker, text, reaction)]


def _moved(current: TableMatch, record: Record) -> list[Fact]:
    """Whoever moves again no longer asks to take their last move back."""
    request, move = current.conduct.undo, record.move
    if request and request.seat == move.seat and (move.is_choice or move.kind == "back"):
        return [*conducted(current, undo=None), current.made(record)]
    return [current.made(record)]
