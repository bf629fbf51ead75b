"""The ways in which a tournament changes.

Each runs in `Tournaments.change`, which holds the tournament's row. So what it reads stays true,
whichever nodes are writing. It must raise its `Refusal` before it writes anything.
"""

from collections.abc import Callable, Sequence

from msgspec import convert, to_builtins
from sqlalchemy import ColumnElement, Connection, Update, func, select

from app.rules.engine import Refusal
from app.store.database.schema import players
from app.store.database.schema.tournaments import (
    entrants,
    organisers,
    round_seats,
    round_tables,
    rounds,
    tournaments,
)
from app.store.database.stamps import could_be_id, now
from app.store.tables.log import Statements
from app.store.tournaments.snapshot import DrawnTable, EntrantStatus, TournamentSettings

MOST_ENTRANTS = 1000
MOST_ORGANISERS = 10
MINUTE_MS = 60_000


class StaleDrawError(Refusal):
    """The round was paired from what has changed since."""

    def __init__(self) -> None:
        super().__init__("unavailable", "The tournament changed meanwhile. Try again.")


def revising(which: ColumnElement[bool]) -> Update:
    """Takes these tournaments' rows until the transaction ends, and marks them as changed."""
    return tournaments.update().where(which).values(revision=tournaments.c.revision + 1, due_at=0)


# People


def enter(connection: Connection, id: str, player: str) -> None:
    """Entering twice changes nothing, and whoever dropped out returns."""
    status = _status(connection, id, player)
    if status == "removed":
        raise _removed()
    if status:
        _entrant(connection, id, player, status="playing")
        return
    settings = _settings(connection, id)
    if _started(connection, id) >= len(settings.plan):
        raise tournament_over()
    if settings.locked:
        raise Refusal("entries_closed", "The organiser has closed this tournament's entries.")
    count = select(func.count()).select_from(entrants).filter_by(tournament_id=id)
    if connection.execute(count).scalar_one() >= MOST_ENTRANTS:
        raise Refusal("tournament_full", f"A tournament has at most {MOST_ENTRANTS} entrants.")
    if connection.scalar(select(players.c.status).filter_by(id=player)) != "active":
        raise Refusal("bad_token", "This server does not know that token.")
    row = {"tournament_id": id, "player_id": player, "status": "playing", "entered_at": now()}
    connection.execute(entrants.insert(), row)


def drop_out(connection: Connection, id: str, player: str) -> None:
    if _known_status(connection, id, player) == "removed":
        raise _removed()
    _entrant(connection, id, player, status="out")


def amend_entrant(connection: Connection, id: str, /, player: str, **values: str | None) -> None:
    """An organiser's change to an entrant's `alias` or `status`."""
    _known_status(connection, id, player)
    if values:
        _entrant(connection, id, player, **values)


def add_organiser(connection: Connection, id: str, player: str) -> None:
    """An entrant who becomes an organiser stops playing, but may enter again."""
    present = _organisers(connection, id)
    if player in present:
        return
    if len(present) >= MOST_ORGANISERS:
        raise Refusal("too_many_organisers", f"There are at most {MOST_ORGANISERS} organisers.")
    connection.execute(organisers.insert(), {"tournament_id": id, "player_id": player})
    seated = select(round_seats.c.seat).join(round_tables)
    seated = seated.where(round_tables.c.tournament_id == id, round_seats.c.player_id == player)
    if connection.execute(seated).first():
        _entrant(connection, id, player, status="out")
    else:
        connection.execute(entrants.delete().filter_by(tournament_id=id, player_id=player))


def remove_organiser(connection: Connection, id: str, player: str) -> None:
    present = _organisers(connection, id)
    if player not in present:
        raise Refusal("unknown_player", "No organiser of this tournament has that id.")
    if len(present) == 1:
        raise Refusal("last_organiser", "A tournament needs an organiser.")
    connection.execute(organisers.delete().filter_by(tournament_id=id, player_id=player))


# Settings


def amend(
    connection: Connection,
    id: str,
    change: Callable[[TournamentSettings, int], TournamentSettings],
    paused: bool | None,
) -> None:
    """`change` is given the settings, and how many rounds have started."""
    settings = change(_settings(connection, id), _started(connection, id))
    its = tournaments.update().filter_by(id=id)
    connection.execute(its.values(settings=to_builtins(settings)))
    if paused:
        connection.execute(its.values(paused_at=func.coalesce(tournaments.c.paused_at, now())))
    elif paused is not None:
        _resume(connection, id)


def delete(connection: Connection, id: str) -> None:
    if _started(connection, id):
        raise Refusal("tournament_started", "A tournament that has started can only be ended.")
    for people in (entrants, organisers):
        connection.execute(people.delete().filter_by(tournament_id=id))
    connection.execute(tournaments.delete().filter_by(id=id))


def part_from_club(connection: Connection, club: str) -> None:
    """Before a club is closed. Its tournaments stay, for those who organised or entered them."""
    its = revising(tournaments.c.club_id == club).returning(*tournaments.c["id", "settings"])
    for id, settings in connection.execute(its.values(club_id=None)).all():
        locked = {**settings, "locked": True}
        connection.execute(tournaments.update().filter_by(id=id).values(settings=locked))


# Rounds


def add_round(
    connection: Connection,
    id: str,
    paired_under: TournamentSettings,
    drawn: Sequence[DrawnTable],
    openings: Sequence[Statements],
) -> None:
    """A round, its tables and their matches' first deals, all or nothing."""
    number = drawn[0].round
    if _started(connection, id) >= number:
        raise round_running()
    still_in = select(entrants.c.player_id).filter_by(tournament_id=id, status="playing")
    seated = {seat.player for table in drawn for seat in table.seats if seat.player}
    if _settings(connection, id) != paired_under or seated - set(connection.scalars(still_in)):
        raise StaleDrawError
    started, minutes = now(), paired_under.round_minutes
    row = {"tournament_id": id, "number": number, "started_at": started}
    connection.execute(rounds.insert(), {**row, "ends_at": _in_minutes(minutes, started)})
    connection.execute(tournaments.update().filter_by(id=id).values(paused_at=None))
    for opening in openings:
        opening(connection)
    tables = [
        {"table_id": it.id, "number": it.number, "code": it.code, "match_id": it.match}
        for it in drawn
    ]
    connection.execute(round_tables.insert().values(tournament_id=id, round=number), tables)
    seats = [
        {"table_id": table.id, "seat": seat, "player_id": who.player}
        | {"bot_name": who.bot_name, "avatar": who.avatar, "team": who.team}
        for table in drawn
        for seat, who in enumerate(table.seats)
    ]
    connection.execute(round_seats.insert(), seats)


def set_clock(connection: Connection, id: str, number: int, seconds: int | None) -> None:
    """Give a round this long from now, or no limit. At 0 it ends, even in a pause."""
    its = rounds.update().filter_by(tournament_id=id, number=number)
    ends_at = connection.scalar(select(rounds.c.ends_at).filter_by(tournament_id=id, number=number))
    paused_at = connection.scalar(select(tournaments.c.paused_at).filter_by(id=id))
    if ends_at is not None and ends_at <= (paused_at or now()):
        if seconds != 0:
            raise Refusal("round_over", "This round's time has run out.")
        return
    if seconds == 0:
        connection.execute(tournaments.update().filter_by(id=id).values(paused_at=None))
        paused_at = None
    ends_at = None if seconds is None else (paused_at or now()) + seconds * 1000
    connection.execute(its.values(ends_at=ends_at))


def correct(connection: Connection, id: str, table_id: int, ranks: list[int] | None) -> None:
    its = round_tables.update().filter_by(tournament_id=id, table_id=table_id)
    connection.execute(its.values(correction=ranks))


def round_running() -> Refusal:
    return Refusal("round_running", "A round is being played. Wait for it, or end it.")


def tournament_over() -> Refusal:
    return Refusal("tournament_over", "This tournament's last round has begun.")


def _resume(connection: Connection, id: str) -> None:
    paused_at = connection.scalar(select(tournaments.c.paused_at).filter_by(id=id))
    if paused_at is not None:
        running = rounds.update().filter_by(tournament_id=id).where(rounds.c.ends_at > paused_at)
        connection.execute(running.values(ends_at=rounds.c.ends_at + (now() - paused_at)))
        connection.execute(tournaments.update().filter_by(id=id).values(paused_at=None))


def _in_minutes(minutes: int, since: int) -> int | None:
    return since + minutes * MINUTE_MS if minutes else None


def _settings(connection: Connection, id: str) -> TournamentSettings:
    stored = connection.scalar(select(tournaments.c.settings).filter_by(id=id))
    return convert(stored, TournamentSettings)


def _started(connection: Connection, id: str) -> int:
    return connection.scalar(select(func.max(rounds.c.number)).filter_by(tournament_id=id)) or 0


def _organisers(connection: Connection, id: str) -> Sequence[str]:
    return connection.scalars(select(organisers.c.player_id).filter_by(tournament_id=id)).all()


def _status(connection: Connection, id: str, player: str) -> EntrantStatus | None:
    query = select(entrants.c.status).filter_by(tournament_id=id, player_id=player)
    return connection.scalar(query) if could_be_id(player) else None


def _known_status(connection: Connection, id: str, player: str) -> EntrantStatus:
    if status := _status(connection, id, player):
        return status
    raise Refusal("unknown_player", "No entrant of this tournament has that id.")


def _entrant(connection: Connection, id: str, player: str, **values: str | None) -> None:
    its = entrants.update().filter_by(tournament_id=id, player_id=player)
    connection.execute(its.values(values))


def _removed() -> Refusal:
    return Refusal("entrant_removed", "The organiser has removed you from this tournament.")
