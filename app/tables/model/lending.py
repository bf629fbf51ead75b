"""Getting back in without the cookie: someone asks for an absent person's seat, and the table
grants it. They get that seat's cards and moves as the player they are, and nothing else of the
owner's. The owner takes it back by opening the table.
"""

from msgspec.structs import replace

from app.rules.engine import Refusal
from app.store.players.accounts import Player
from app.tables.model.chat import Remark
from app.tables.model.facts import Amendment, Fact
from app.tables.model.lent_seats import handed_over, yet_to_agree
from app.tables.model.loan import Loan, Stage
from app.tables.model.orders import organisers_only
from app.tables.model.seating import Occupant, Seating
from app.tables.model.state import TableState

#: A no may be a slip of the finger, so one may ask again, but not for ever.
MOST_TRIES = 5
MOST_WAITING = 4
#: How many past loans a table remembers.
_PAST_KEPT = 8


def ask(state: TableState, by: Player, seat: int) -> list[Fact]:
    """Asking twice changes nothing, and asking for another seat withdraws the first wish."""
    seating, earlier = state.seating, _loan_of(state.seating, by.id)
    owner = seating.people.get(seat)
    if seating.tournament:
        raise organisers_only()
    if earlier and earlier.is_open and earlier.owner == owner:
        return []
    if seating.seat_for(by.id) is not None:
        raise Refusal("already_seated", "You have a seat at this table.")
    if owner is None or owner in state.presence:
        raise Refusal("not_absent", "Only the seat of a person who is away can be asked for.")
    if seat in state.conduct.resigned and state.status == "playing":
        raise Refusal("already_resigned", "That seat has resigned from this match.")
    if not set(seating.grown_ups.values()) - {owner}:
        raise Refusal("nobody_to_ask", "No other person sits here, who could grant that.")
    tries = earlier.tries + 1 if earlier else 1
    if tries > MOST_TRIES or by.id in seating.removed:
        raise Refusal("seat_refused", "This table has said no.")
    others = [loan for loan in seating.loans if loan is not earlier]
    if sum(loan.stage == "asked" for loan in others) >= MOST_WAITING:
        raise Refusal("too_many_askers", "Too many people are asking for a seat here.")
    past = [loan for loan in others if not loan.is_open][-_PAST_KEPT:]
    still_open = [loan for loan in others if loan.is_open]
    wish = Loan(owner, by.id, by.name, "asked", tries=tries)
    return [Amendment(replace(seating, loans=(*past, *still_open, wish)))]


def answer(state: TableState, by: Player, asker: str, agree: bool) -> list[Fact]:
    """One no is enough to refuse."""
    seating, loan = state.seating, _loan_of(state.seating, asker)
    voter = seating.grown_ups.get(seat) if (seat := seating.seat_for(by.id)) is not None else None
    if voter is None:
        raise Refusal("not_seated", "You have no seat at this table.")
    if not (loan and loan.stage == "asked"):
        if loan and loan.stage == ("granted" if agree else "refused"):
            return []
        raise Refusal("unknown_loan", "That player is not asking for a seat.")
    if not agree:
        return [Amendment(_ended(seating, loan, "refused"))]
    agreed = replace(loan, agreed=tuple(dict.fromkeys((*loan.agreed, voter))))
    return _settled(state, _with(seating, loan, agreed))


def give_up(state: TableState, by: Player) -> list[Fact]:
    """Stop asking, or give the seat back."""
    loan = _loan_of(state.seating, by.id)
    if not (loan and loan.is_open):
        return []
    return [Amendment(_ended(state.seating, loan, "withdrawn"))]


def remark(
    state: TableState, seat: int, player: str, text: str | None, reaction: str | None
) -> list[Fact]:
    """A borrower speaks in their own name."""
    if not state.seating.house.chat:
        raise Refusal("chat_off", "The host has turned chat off.")
    loan = _loan_of(state.seating, player)
    speaker = Occupant(loan.name, 0, player) if loan else state.seating.seats[seat]
    assert speaker
    return [Remark.by(speaker, text, reaction)]


def settle(state: TableState) -> list[Fact]:
    """What follows from people's coming and going. Usually nothing."""
    return _settled(state, state.seating)


def _settled(state: TableState, seating: Seating) -> list[Fact]:
    conduct = state.conduct
    for loan in [loan for loan in seating.loans if loan.is_open]:
        seat = seating.seat_of(loan.owner)
        if seat is None or seating.seat_of(loan.player) is not None:
            seating = _with(seating, loan, None)
        elif state.presence.in_person(loan.owner):
            seating = _ended(seating, loan, "returned" if loan.stage == "granted" else "withdrawn")
        elif _is_agreed(state, seating, loan):
            seating = _granted(seating, loan)
            # For all that anyone knows, whoever granted it is now looking at both hands.
            agreed = {each for each, player in seating.people.items() if player in loan.agreed}
            no_gain = conduct.no_gain | agreed | {seat}
            conduct = replace(conduct, excused=conduct.excused | {seat}, no_gain=no_gain)
    if state.status == "lobby" and seating.borrowers:
        return [handed_over(seating)]
    facts: list[Fact] = [] if seating == state.seating else [Amendment(seating)]
    return [*facts, conduct] if state.status == "playing" and conduct != state.conduct else facts


def _is_agreed(state: TableState, seating: Seating, loan: Loan) -> bool:
    is_asked = loan.stage == "asked" and loan in seating.loans
    return is_asked and bool(loan.agreed) and not yet_to_agree(seating, loan, state.presence)


def _granted(seating: Seating, loan: Loan) -> Seating:
    """In place of anyone else who asked for that seat, or had it and went away."""
    rivals = [each for each in seating.loans if each.owner == loan.owner and each.is_open]
    hosted = seating.host == loan.owner or any(each.hosted for each in rivals)
    loans = [each for each in seating.loans if each not in rivals]
    granted = replace(seating, loans=(*loans, replace(loan, stage="granted", hosted=hosted)))
    if seating.host != loan.owner:
        return granted
    # The host's role is not part of a seat.
    in_person = set(seating.grown_ups.values()) - granted.borrowers.keys()
    return replace(granted, host=next((it for it in loan.agreed if it in in_person), seating.host))


def _ended(seating: Seating, loan: Loan, stage: Stage) -> Seating:
    ended = _with(seating, loan, replace(loan, stage=stage, agreed=(), hosted=False))
    return replace(ended, host=loan.owner) if loan.hosted and stage == "returned" else ended


def _loan_of(seating: Seating, player: str) -> Loan | None:
    return next((loan for loan in seating.loans if loan.player == player), None)


def _with(seating: Seating, old: Loan, new: Loan | None) -> Seating:
    loans = (new if loan == old else loan for loan in seating.loans)
    return replace(seating, loans=tuple(loan for loan in loans if loan))
