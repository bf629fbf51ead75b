"""A tournament's table: what its players may do, and how it follows the organiser."""

from collections.abc import Set

from msgspec.structs import replace

from app.rules.engine import Refusal
from app.tables.model import unattended
from app.tables.model.facts import Amendment, Fact
from app.tables.model.orders import ORGANISER, Orders, organisers_only
from app.tables.model.state import TableState

#: The types of frame that a seat may send. All others are refused.
_PLAY = ("move", "back", "hint", "why", "resign", "stand_in")
_TALK = "chat"
_ANYONE = ("ping", "read")


def refusal_of(orders: Orders, seat: int | None, frame: object) -> Refusal | None:
    """Why a frame of this type may not be sent, if it may not."""
    if frame in _ANYONE or seat is None:
        return None
    if frame != _TALK and frame not in _PLAY:
        return organisers_only()
    if seat in orders.left:
        return Refusal("seat_left", "You have left this tournament, and a bot has your seat.")
    if orders.finishing and frame != _TALK:
        return Refusal("round_over", "This round's time has run out.")
    return None


def obey(state: TableState, orders: Orders, paused: bool, chat: bool, hints: bool) -> list[Fact]:
    """Orders may come twice, or late from another node. The newest hold."""
    seating, old = state.seating, state.seating.tournament
    assert old
    if orders.revision < old.revision or state.status != "playing":
        return []
    facts: list[Fact] = []
    if orders.finishing or state.conduct.left_to_bots:
        orders = replace(orders, finishing=True)
        facts = unattended.leave_to_bots(state)
    elif paused != (state.conduct.paused is not None):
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
