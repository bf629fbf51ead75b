"""What loans mean for a seating. `lending.py` makes and ends them."""

from msgspec.structs import replace

from app.store.tables.log import Statements
from app.store.tables.sittings import sitting
from app.tables.model.loan import Loan
from app.tables.model.presence import Presence
from app.tables.model.seating import Occupant, Seating
from app.tables.model.shapes import LoanView


def yet_to_agree(seating: Seating, loan: Loan, presence: Presence) -> dict[int, str]:
    """Everyone who is at the table has a say. The absent have none, or nobody could get back."""
    return {
        seat: player
        for seat, player in seating.grown_ups.items()
        if player in presence and player not in (loan.owner, *loan.agreed)
    }


def handed_over(seating: Seating) -> Seating:
    """For the next match, a lent seat is the borrower's own: nobody is dealt in as another."""
    if not seating.loans:
        return seating
    lent = seating.borrowers
    heirs = {loan.owner: loan for loan in seating.loans if lent.get(loan.owner) == loan.player}

    def successor(who: Occupant | None) -> Occupant | None:
        if who and (loan := heirs.get(who.player or "")):
            return Occupant(loan.name, who.avatar, loan.player)
        return replace(who, guardian=None) if who and who.guardian in heirs else who

    return replace(
        seating,
        seats=tuple(map(successor, seating.seats)),
        host=lent.get(seating.host or "", seating.host),
        wins={lent.get(key, key): count for key, count in seating.wins.items()},
        loans=(),
    )


def loan_rows(table_id: int, old: Seating, new: Seating) -> list[Statements]:
    """The log now names whoever has asked, so erasing and renaming them must find this table."""
    askers = {loan.player for loan in new.loans} - {loan.player for loan in old.loans}
    return [sitting(table_id, askers)] if askers else []


def loans_without(player: str, loans: tuple[Loan, ...]) -> tuple[Loan, ...]:
    """With no trace of someone who is erased."""
    return tuple(
        replace(loan, agreed=tuple(each for each in loan.agreed if each != player))
        for loan in loans
        if player not in (loan.owner, loan.player)
    )


def loan_views(seating: Seating, presence: Presence, rated: bool) -> list[LoanView]:
    return [
        {
            "seat": seat,
            "player": loan.player,
            "name": loan.name if loan.is_open else None,
            "stage": loan.stage,
            "missing": list(yet_to_agree(seating, loan, presence)) if loan.stage == "asked" else [],
            "rated": rated,
        }
        for loan in seating.loans
        if (seat := seating.seat_of(loan.owner)) is not None
    ]
