"""Seats, settings and starts. Each function gives the facts to store, or raises a `Refusal`."""

from collections.abc import Callable

from msgspec.structs import replace

from app.rules.engine import Refusal
from app.store.players.accounts import Player
from app.tables.model.facts import Amendment, Fact
from app.tables.model.lent_seats import handed_over
from app.tables.model.orders import organisers_only
from app.tables.model.seating import Seating
from app.tables.model.settings import DAYS_IF_SLOWED
from app.tables.model.state import TableState
from app.tables.model.table_match import TableMatch


def reseat(state: TableState, change: Callable[[Seating], Seating]) -> list[Fact]:
    """A change of game, options or seats waits for the match's end, and then clears it away."""
    old, new = state.seating, change(state.seating)
    if old.tournament and new.seats != old.seats:
        raise organisers_only()
    if (new.game, new.options, new.seats) == (old.game, old.options, old.seats):
        new = _with_an_end_in_sight(state, new)
        if new.house.slow and not old.house.slow and state.conduct.stand_ins:
            # From now on, a seat waits for its owner.
            return [Amendment(new), replace(state.conduct, stand_ins=frozenset())]
        return [] if new == old else [Amendment(new)]
    _check_not_playing(state)
    return [replace(new, wins=state.tallied.wins)]


def clear(state: TableState, by: Player) -> list[Fact]:
    state.seating.check_host(by)
    _check_not_playing(state)
    return [] if state.status == "lobby" else [state.tallied]


def start(state: TableState, by: Player, fill: str | None, shrink: bool) -> list[Fact]:
    seating = state.tallied
    seating.check_host(by)
    _check_not_playing(state)
    return open_match(state, seating.filled(by, fill) if fill is not None or shrink else seating)


def open_match(state: TableState, seating: Seating) -> list[Fact]:
    seating = handed_over(seating).started()
    state.opened, record = TableMatch.begin(seating, state.length + 1, state.timed, state.presence)
    return [seating, state.opened.opening, record]


def heir(state: TableState) -> str | None:
    """Who would take over from a host who is not at the table."""
    seating, presence = state.seating, state.presence
    if presence.in_person(seating.host) or seating.house.slow or seating.tournament:
        return None
    return next(filter(presence.in_person, seating.grown_ups.values()), None)


def replace_absent_host(state: TableState) -> list[Fact]:
    host = heir(state)
    return [Amendment(replace(state.seating, host=host))] if host else []


def _with_an_end_in_sight(state: TableState, seating: Seating) -> Seating:
    """A host who is losing a rated match cannot make it wait for ever, unless it was dealt so."""
    current, house = state.current, seating.house
    if not (current and state.status == "playing" and current.rated and house.slow):
        return seating
    dealt = current.dealt.house
    most = dealt.turn_days if dealt.slow else DAYS_IF_SLOWED
    if not most or 0 < house.turn_days <= most:
        return seating
    return replace(seating, house=replace(house, turn_days=most))


def _check_not_playing(state: TableState) -> None:
    if state.status == "playing":
        raise Refusal("match_running", "A match is being played at this table.")
