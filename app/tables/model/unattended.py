"""Play that goes on with nobody connected: at a slow table, and wherever bots have every seat."""

from msgspec.structs import replace

from app.rules.engine.match import Match
from app.rules.engine.questions import Together
from app.store.tables.seat_notes import StandingOrder
from app.tables.model import actions
from app.tables.model.facts import Fact
from app.tables.model.seating import Seating
from app.tables.model.state import TableState

#: In place of a bot's level, for the seat of someone who is away during a window.
BY_ORDER = "standing order"


def leave_to_bots(state: TableState) -> list[Fact]:
    """Bots play every seat to the end, whoever is there. Nothing happens if no match is running."""
    if state.status != "playing" or state.conduct.left_to_bots:
        return []
    return [replace(state.conduct, left_to_bots=True, paused=None, reading=frozenset())]


def only_bots_play(state: TableState) -> bool:
    return state.plays_on and len(state.bots()) == len(state.seating.seats)


def player_at(seating: Seating, seat: int) -> str:
    """Whose standing order and alerts count for a seat: its borrower's, if it is lent."""
    owner = seating.people[seat]
    return seating.borrowers.get(owner, owner)


def in_window(match: Match) -> bool:
    """With a clock or, at pace 0 and on a shared device, without."""
    question = match.runner.question
    return type(question) is Together and question.decline is not None


def is_busy(state: TableState) -> bool:
    """Whether the match has, or may soon have, a move to make that is no person's."""
    match = state.current and state.current.match
    if not match or state.status != "playing" or state.conduct.paused is not None:
        return False
    return bool(match.clock or in_window(match) or match.prompts.keys() & state.bots().keys())


def by_order(order: StandingOrder, choices: list[int], advised: int) -> int:
    """The answer to a window, given the good bot's. A window's last option declines."""
    decline = choices[-1]
    if order == "never":
        return decline
    return choices[0] if order == "always" and advised == decline else advised


def bot_move(state: TableState, turn: actions.BotAnswer) -> list[Fact]:
    return actions.bot_move(state, turn, by_order=turn.level == BY_ORDER)
