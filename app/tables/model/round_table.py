"""A tournament's table: what its players may do, and how it follows the organiser."""

from collections.abc import Set

from msgspec.structs import replace

from app.rules.engine import Refusal
from app.tables.model import actions
from app.tables.model.facts import Amendment, Fact
from app.tables.model.orders import ORGANISER, Orders, organisers_only
from app.tables.model.state import TableState

#: Whatever else a seated person can do is for the organiser, or for nobody.
_FORBIDDEN = (actions.pause, actions.vote_to_abandon, actions.vote_for_rematch)


def check_allowed(state: TableState, seat: int, action: object) -> None:
    orders = state.seating.tournament
    if not orders:
        return
    if action in _FORBIDDEN:
        raise organisers_only()
    if seat in orders.left:
        raise Refusal("seat_left", "You have left this tournament, and a bot has your seat.")
    if orders.finishing and action is not actions.remark:
        raise Refusal("round_over", "This round's time has run out.")


def obey(state: TableState, orders: Orders, paused: bool, chat: bool, hints: bool) -> list[Fact]:
    """Orders may come twice, or late from another node. The newest hold."""
    seating, old = state.seating, state.seating.tournament
    assert old
    outdated = (orders.revision, orders.finishing) < (old.revision, old.finishing)
    if outdated or state.status != "playing":
        return []
    facts: list[Fact] = []
    if paused != (state.conduct.paused is not None):
        facts.append(replace(state.conduct, paused=ORGANISER if paused else None))
    house = replace(seating.house, chat=chat, hints=hints)
    if facts or house != seating.house or orders != replace(old, revision=orders.revision):
        facts.insert(0, Amendment(replace(seating, house=house, tournament=orders)))
    return facts


def awaited_absentees(state: TableState) -> set[int]:
    """The seats whose people are away, at a table where someone else is kept waiting."""
    if state.status != "playing" or state.conduct.paused is not None or state.seating.house.slow:
        return set()
    playing = state.seating.people.keys() - state.bots().keys()
    return playing - state.present() if playing & state.here() else set()


def stand_in_for(state: TableState, seats: Set[int]) -> list[Fact]:
    """They have their seats again as soon as they return."""
    absent = awaited_absentees(state) & seats
    return [replace(state.conduct, stand_ins=state.conduct.stand_ins | absent)] if absent else []
