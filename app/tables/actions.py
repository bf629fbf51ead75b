"""What happens during a match. Each function gives the facts to store, or raises a `Refusal`."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from app.rules.engine import Refusal, say
from app.rules.engine.audience import EVERYONE
from app.rules.engine.events import Said
from app.rules.engine.match import Match
from app.rules.engine.records import Move
from app.tables import hosting
from app.tables.chat import Remark
from app.tables.conduct import Conduct, abandoned, after_resignations
from app.tables.facts import Fact
from app.tables.sitting import Sitting
from app.tables.state import TableState
from app.tables.timing import Turn

#: Takes the table's state and, if a person acts, their seat.
Action = Callable[..., Sequence[Fact]]


# Moves


def answer(
    state: TableState, seat: int, prompt: str, option: str, text: list[str] | None
) -> list[Fact]:
    sitting, match = _open_to(state, seat)
    return [sitting.made(match.play(seat, prompt, option, text))]


def take_back(state: TableState, seat: int, prompt: str) -> list[Fact]:
    sitting, match = _open_to(state, seat)
    return [sitting.made(match.back(seat, prompt))]


def end_wait(state: TableState, _clock: object) -> list[Fact]:
    sitting, match = _running(state)
    return [sitting.made(match.time_up())]


def bot_move(state: TableState, turn: Turn) -> list[Fact]:
    sitting, match = _running(state)
    assert turn.choice is not None
    option = match.prompts[turn.seat]["options"][turn.choice]["id"]
    record = match.play(turn.seat, turn.prompt, option)
    record.move.stand_in = turn.seat in state.seating.people
    if not turn.level:
        # Before the result, which is always last, but after the savepoint's count of events.
        place = len(record.events) - bool(match.result)
        record.events.insert(place, Said(say("timed_out", seat=turn.seat), EVERYONE, shout=False))
    return [sitting.made(record)]


def take_hint(state: TableState, seat: int, prompt: str) -> list[Fact]:
    sitting, match = _open_to(state, seat)
    if not state.seating.house.hints:
        raise Refusal("hints_off", "The host has turned hints off.")
    if match.prompts.get(seat, {}).get("id") != prompt:
        raise _stale_prompt()
    return _conducted(sitting, hinted=sitting.conduct.hinted | {seat})


# Keeping the table going


def pause(state: TableState, seat: int, on: bool) -> list[Fact]:
    """Anyone may pause, and anyone may resume."""
    sitting = _playing(state)
    if on == (sitting.conduct.paused is not None):
        return []
    return _conducted(sitting, paused=seat if on else None)


def hand_to_bot(state: TableState, _seat: int, absent: int) -> list[Fact]:
    sitting = _playing(state)
    if absent not in state.seating.people or absent in state.present():
        raise Refusal("not_absent", "Only the seat of a person who is away can go to a bot.")
    stand_ins = sitting.conduct.stand_ins | ({absent} - sitting.conduct.resigned)
    return _settled(state, replace(sitting.conduct, stand_ins=stand_ins))


def welcome_back(state: TableState) -> list[Fact]:
    """Whoever returns has their seat again."""
    if not state.sitting or state.status != "playing":
        return []
    return _conducted(state.sitting, stand_ins=state.conduct.stand_ins - state.here())


def resign(state: TableState, seat: int, match: str) -> list[Fact]:
    """It names the match, so that a frame that comes late cannot give up the next one."""
    sitting = _playing(state)
    if match != sitting.opening.id:
        raise _no_match()
    conduct = replace(sitting.conduct, resigned=sitting.conduct.resigned | {seat})
    assert sitting.match
    result = after_resignations(sitting.match.game, state.seating.people, conduct.resigned)
    if result:
        return [conduct, sitting.made(sitting.match.end(Move("resign", seat), result))]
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
    if not state.sitting or state.status == "playing":
        raise _no_match()
    seating, votes = state.seating, state.conduct.again | {seat}
    voters = state.present() & seating.grown_ups.keys()
    if seat == seating.seat_of(seating.host) or votes >= voters:
        return hosting.open_match(state, state.tallied)
    return _conducted(state.sitting, again=votes)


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
    sitting, match = _running(state)
    voters = state.seating.grown_ups.keys() - conduct.stand_ins - conduct.resigned
    if voters and conduct.abandon >= voters:
        return [conduct, sitting.made(match.end(Move("abandon"), abandoned(match.game)))]
    return [] if conduct == sitting.conduct else [conduct]


def _conducted(sitting: Sitting, **changes: object) -> list[Fact]:
    conduct = replace(sitting.conduct, **changes)
    return [] if conduct == sitting.conduct else [conduct]


def _running(state: TableState) -> tuple[Sitting, Match]:
    sitting = state.sitting
    if state.halted:
        raise game_fault()
    if not (sitting and sitting.match):
        raise _stale_prompt()
    return sitting, sitting.match


def _open_to(state: TableState, seat: int) -> tuple[Sitting, Match]:
    sitting, match = _running(state)
    if sitting.conduct.paused is not None:
        raise Refusal("match_paused", "The match is paused.")
    _check_not_resigned(sitting.conduct, seat)
    return sitting, match


def _playing(state: TableState) -> Sitting:
    if not state.sitting or state.status != "playing":
        raise _no_match()
    return state.sitting


def _check_not_resigned(conduct: Conduct, seat: int) -> None:
    if seat in conduct.resigned:
        raise Refusal("already_resigned", "You have resigned from this match.")


def _no_match() -> Refusal:
    return Refusal("wrong_moment", "That cannot be done at this point of the match.")


def _stale_prompt() -> Refusal:
    return Refusal("stale_prompt", "That prompt is no longer open.")
