"""What tournaments hold about a player: for their download, and to be erased with them."""

from typing import Any

from sqlalchemy import ColumnElement, CompoundSelect, Connection, select, union

from app.store.database.schema.tournaments import (
    entrants,
    organisers,
    round_seats,
    round_tables,
    tournaments,
)
from app.store.database.stamps import as_datetime
from app.store.holdings import PlayerHolding
from app.store.tournaments.changes import revising


def download(connection: Connection, player: str) -> list[dict[str, Any]]:
    """Each tournament that they organise or have entered, and their seats in it."""
    found = {
        id: {"id": id, "name": settings["name"], "organiser": False, "entry": None, "seats": []}
        for id, settings in connection.execute(
            select(tournaments.c.id, tournaments.c.settings)
            .where(tournaments.c.id.in_(_theirs(player)))
            .order_by(tournaments.c.created_at)
        )
    }
    for id in connection.scalars(select(organisers.c.tournament_id).filter_by(player_id=player)):
        if id in found:
            found[id]["organiser"] = True
    for row in connection.execute(select(entrants).filter_by(player_id=player)):
        if row.tournament_id in found:
            entry = {"shown_as": row.alias, "status": row.status, "at": as_datetime(row.entered_at)}
            found[row.tournament_id]["entry"] = entry
    seats = select(round_tables, round_seats.c.seat).join(round_seats).filter_by(player_id=player)
    for row in connection.execute(seats.order_by(round_tables.c.round)):
        if row.tournament_id in found:
            seat = {"round": row.round, "table": row.number, "seat": row.seat}
            corrected = row.correction and row.correction[row.seat]
            found[row.tournament_id]["seats"].append(
                {**seat, "match": row.match_id, "corrected_rank": corrected}
            )
    return list(found.values())


def erase(connection: Connection, player: str) -> None:
    """Their seats stay, with nobody in them, so that the others keep their points."""
    ids = connection.scalars(_theirs(player)).all()
    connection.execute(revising(tournaments.c.id.in_(ids)))
    connection.execute(round_seats.update().filter_by(player_id=player).values(player_id=None))
    for people in (entrants, organisers):
        connection.execute(people.delete().filter_by(player_id=player))
    # Nobody is left to look at these, and their names are someone's own words.
    deserted: list[ColumnElement[bool]] = [
        tournaments.c.id.in_(ids),
        tournaments.c.club_id.is_(None),
    ]
    for kept in (entrants, organisers, round_tables):
        deserted.append(~select(kept).where(kept.c.tournament_id == tournaments.c.id).exists())
    connection.execute(tournaments.delete().where(*deserted))


def _theirs(player: str) -> CompoundSelect[str]:
    return union(
        *(select(it.c.tournament_id).filter_by(player_id=player) for it in (entrants, organisers))
    )


HOLDING = PlayerHolding(
    "tournaments",
    [organisers.c.player_id, entrants.c.player_id, round_seats.c.player_id],
    erase,
    download,
)
