"""A tournament's results, from its matches' records and the organiser's corrections."""

from app.store.tournaments.snapshot import DrawnTable, Snapshot
from app.tournaments.standings import EntrantStanding, Placing, standings


def placings(table: DrawnTable) -> list[Placing] | None:
    """None while the table has no result."""
    ranks = table.correction or _ranks(table)
    if ranks is None:
        return None
    return [Placing(it.player, rank, it.team) for it, rank in zip(table.seats, ranks, strict=True)]


def absent_seats(table: DrawnTable) -> set[int]:
    """The seats that lose their place for never coming. A correction has the last word."""
    if table.correction or not table.outcome:
        return set()
    return {seat for seat, it in enumerate(table.outcome) if it.unopened}


def _ranks(table: DrawnTable) -> list[int] | None:
    """Whoever never came is last, however well a bot played for them."""
    if not table.outcome or all(seat.unopened for seat in table.outcome):
        return None
    if _is_one_side(table):
        # Their record has them all first, whether they won or lost.
        return [1 if seat.won and not seat.unopened else 2 for seat in table.outcome]
    order = [(True, 0) if seat.unopened else (False, seat.rank) for seat in table.outcome]
    return [1 + sum(other < mine for other in order) for mine in order]


def _is_one_side(table: DrawnTable) -> bool:
    teams = {seat.team for seat in table.seats}
    return len(table.seats) == 1 or (len(teams) == 1 and None not in teams)


def standings_of(snapshot: Snapshot) -> list[EntrantStanding]:
    entrants = [it.id for it in snapshot.entrants.values() if it.status != "removed"]
    results = (placings(table) for round in snapshot.rounds for table in round.tables)
    return standings(entrants, [result for result in results if result])
