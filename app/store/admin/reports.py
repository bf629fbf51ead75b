"""The names and chat lines that players have reported to the operator."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Select, bindparam, func, or_, select

from app.rules.engine import Refusal
from app.store.admin.chat import blank_lines, chat_line, latest_lines
from app.store.database.prepared import Prepared
from app.store.database.schema import log, players, tables
from app.store.database.schema.admin import reports
from app.store.database.stamps import as_datetime, could_be_id, now, random_id
from app.store.holdings import PlayerHolding

#: How many reports one player may make in a day.
MOST_A_DAY = 20
_DAY = 24 * 60 * 60 * 1000

Outcome = Literal["dismissed", "removed", "renamed"]

_OPEN = reports.c.settled_at.is_(None)
_ITS_LINE = (log.c.table_id == reports.c.table_id) & (log.c.number == reports.c.entry)
_REPORTER = players.alias()


@dataclass(frozen=True, slots=True)
class OpenReport:
    """One name or line, however many people reported it."""

    id: str
    player: str
    name: str
    banned: bool
    #: The line, or the name as it was.
    words: str
    is_line: bool
    code: str
    at: datetime
    reporters: list[str] = field(default_factory=list)


def add_report(
    connection: Connection, reporter: str, player: str, table_id: int, entry: int | None
) -> None:
    """Of a chat line or, without an `entry`, of the name. The same report twice counts once."""
    name = None
    if entry is None:
        name = connection.scalar(select(players.c.name).filter_by(id=player))
    theirs = select(func.count()).where(reports.c.reporter_id == reporter)
    if connection.scalar(theirs.where(_about(player, table_id, name, entry))):
        return
    if (connection.scalar(theirs.where(reports.c.created_at > now() - _DAY)) or 0) >= MOST_A_DAY:
        raise Refusal("too_many_reports", f"A player may make {MOST_A_DAY} reports a day.")
    row = {"reporter_id": reporter, "player_id": player, "table_id": table_id, "entry": entry}
    connection.execute(
        reports.insert(), {**row, "id": random_id(), "name": name, "created_at": now()}
    )


def open_reports(connection: Connection, limit: int) -> list[OpenReport]:
    """The oldest first."""
    query = (
        select(reports, players.c.name.label("now_called"), players.c.status, tables.c.code)
        .add_columns(_REPORTER.c.name.label("reporter"), log.c.body)
        .join(players, players.c.id == reports.c.player_id)
        .join(_REPORTER, _REPORTER.c.id == reports.c.reporter_id)
        .join(tables, tables.c.id == reports.c.table_id)
        .outerjoin(log, _ITS_LINE)
        .where(_OPEN)
        .order_by(reports.c.created_at, reports.c.id)
    )
    found: dict[object, OpenReport] = {}
    for row in connection.execute(query.limit(limit)):
        is_line = row.entry is not None
        about = (row.table_id, row.entry) if is_line else (row.player_id, row.name)
        if about not in found:
            found[about] = OpenReport(
                row.id,
                row.player_id,
                row.now_called,
                row.status == "banned",
                _words(row.name, row.body),
                is_line,
                row.code,
                as_datetime(row.created_at),
            )
        found[about].reporters.append(row.reporter)
    return list(found.values())


def settle(connection: Connection, id: str, outcome: Outcome) -> None:
    """Close a report, and others of the same thing. `removed` blanks a line and its repeats."""
    found = select(reports).where(reports.c.id == id, _OPEN)
    report = connection.execute(found).first() if could_be_id(id) else None
    if not report:
        raise Refusal("unknown_report", "No open report has that id.")
    if outcome == "removed":
        if report.entry is None:
            raise Refusal("not_a_line", "That report is of a name. Rename the player instead.")
        lines = dict(latest_lines(connection, report.table_id))
        repeats = [number for number, line in lines.items() if line == lines.get(report.entry)]
        blank_lines(connection, report.table_id, [report.entry, *repeats])
        of_repeats = (reports.c.table_id == report.table_id) & reports.c.entry.in_(repeats)
        _close(connection, of_repeats, outcome)
    _close(
        connection, _about(report.player_id, report.table_id, report.name, report.entry), outcome
    )


def settle_old_names(connection: Connection, player: str, name: str) -> None:
    """The operator has given a player this name, which answers the reports of any other."""
    _close(connection, (reports.c.player_id == player) & (reports.c.name != name), "renamed")


_REMOVALS = Prepared(
    select(reports.c.table_id, reports.c.entry).where(
        reports.c.settled_at > bindparam("moment"), reports.c.outcome == "removed"
    )
)


def removals_since(connection: Connection, moment: int) -> set[tuple[int, int]]:
    """The table and the entry of each line that was removed."""
    return {(table, entry) for table, entry in _REMOVALS.read(connection, {"moment": moment})}


def lines_under_review(table_id: int) -> Select[Any]:
    return select(reports.c.entry).where(
        _OPEN, reports.c.table_id == table_id, reports.c.entry >= 0
    )


def _about(player: str, table_id: int, name: str | None, entry: int | None) -> ColumnElement[bool]:
    line = (reports.c.table_id == table_id) & (reports.c.entry == entry)
    return (reports.c.player_id == player) & (reports.c.name == name if entry is None else line)


def _close(connection: Connection, which: ColumnElement[bool], outcome: Outcome) -> None:
    closing = reports.update().where(_OPEN, which)
    connection.execute(closing.values(outcome=outcome, settled_at=now()))


def _words(name: str | None, body: bytes | None) -> str:
    return name or (body and chat_line(body).text) or ""


def _involving(player: str) -> ColumnElement[bool]:
    return or_(reports.c.reporter_id == player, reports.c.player_id == player)


def _erase(connection: Connection, player: str) -> None:
    connection.execute(reports.delete().where(_involving(player)))


def _download(connection: Connection, player: str) -> list[dict[str, object]]:
    """Nobody learns who reported them."""
    query = select(reports, log.c.body).outerjoin(log, _ITS_LINE).where(_involving(player))
    return [
        {
            "made_by_you": row.reporter_id == player,
            "of": "name" if row.entry is None else "chat",
            "words": _words(row.name, row.body),
            "at": as_datetime(row.created_at),
            "outcome": row.outcome,
        }
        for row in connection.execute(query.order_by(reports.c.created_at))
    ]


HOLDING = PlayerHolding(
    "reports",
    columns=[reports.c.reporter_id, reports.c.player_id],
    erase=_erase,
    download=_download,
)
