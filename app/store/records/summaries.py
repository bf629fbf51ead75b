"""The tables that sum matches up, so that no statistic has to read them all."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import Any

from msgspec.structs import asdict
from sqlalchemy import Connection, Table, bindparam, select, text

from app.store.database.prepared import Prepared
from app.store.database.schema import EVERY_GAME, game_tallies, progress, rivalries, standings
from app.store.records.fairness import counts_for, new_skills
from app.store.records.ratings import Totals

#: A row of `matches` or `match_seats`.
Row = Mapping[str, Any]


def _upsert(table: Table, new_value: str) -> Prepared:
    # Both databases spell it alike, but SQLAlchemy has a construct for each.
    names = table.c.keys()
    keys = table.primary_key.columns.keys()
    changes = [f"{name} = {new_value.format(name)}" for name in names if name not in keys]
    sql = (
        f"INSERT INTO {table.name} AS kept ({', '.join(names)}) VALUES (:{', :'.join(names)}) "
        f"ON CONFLICT ({', '.join(keys)}) DO UPDATE SET {', '.join(changes)}"
    )
    return Prepared(text(sql))


_ADD_PROGRESS = Prepared(progress.insert())
_SET_STANDING = _upsert(standings, "excluded.{0}")
_ADD_RIVALRY = _upsert(rivalries, "kept.{0} + excluded.{0}")
_ADD_TALLY = _upsert(game_tallies, "kept.{0} + excluded.{0}")
_STANDING = Prepared(
    select(*standings.c[Totals.__struct_fields__]).where(
        standings.c.game == bindparam("game"), standings.c.player_id == bindparam("player")
    )
)


def count_in(connection: Connection, match: Row, seats: Sequence[Row]) -> None:
    if match["ending"] == "abandoned":
        # It counts for nothing, but its players have met, and so may see each other.
        _tally(connection, match, seats, 0)
        return
    _tally(connection, match, seats, 1)
    if any(map(counts_for, seats)):
        _advance(connection, match, [seat for seat in seats if seat["player_id"]])


def count_out(connection: Connection, match: Row, seats: Sequence[Row]) -> None:
    if match["ending"] == "abandoned":
        return
    _tally(connection, match, seats, -1)
    for seat in seats:
        if counts_for(seat):
            _retrace(connection, seat["player_id"], match["game"], without=match["number"])


def _advance(connection: Connection, match: Row, people: Sequence[Row]) -> None:
    game, number = match["game"], match["number"]
    before = {
        player: Totals(*_STANDING.first(connection, {"game": game, "player": player}) or ())
        for player in (seat["player_id"] for seat in people)
    }
    skills = new_skills(people, before) if match["rated"] else {}
    rows = []
    for seat in filter(counts_for, people):
        player, won = seat["player_id"], seat["won"]
        after = before[player].after(number, won, skills.get(player))
        step = {"match_number": number, "won": won, "rated": match["rated"]}
        rows.append({"player_id": player, "game": game, **step, **asdict(after)})
    _ADD_PROGRESS.run(connection, *rows)
    _SET_STANDING.run(connection, *rows)


def _retrace(connection: Connection, player: str, game: str, without: int) -> None:
    """Add a player's matches up again. Each of the others keeps the change it made to the skill."""
    key = {"player_id": player, "game": game}
    theirs = select(progress).filter_by(**key).order_by(progress.c.position)
    totals, rows = Totals(), []
    mu, sigma = totals.mu, totals.sigma
    for step in connection.execute(theirs).all():
        if step.match_number != without:
            skill = (totals.mu + step.mu - mu, totals.sigma * step.sigma / sigma)
            totals = totals.after(step.match_number, step.won, skill if step.rated else None)
            rows.append({**step._asdict(), **asdict(totals)})
        mu, sigma = step.mu, step.sigma
    for table in (progress, standings):
        connection.execute(table.delete().filter_by(**key))
    if rows:
        _ADD_PROGRESS.run(connection, *rows)
        _SET_STANDING.run(connection, rows[-1])


def _tally(connection: Connection, match: Row, seats: Sequence[Row], sign: int) -> None:
    people = [seat for seat in seats if seat["player_id"]]
    if pairs := [_meeting(mine, theirs, sign) for mine, theirs in permutations(people, 2)]:
        _ADD_RIVALRY.run(connection, *pairs, *({**pair, "game": EVERY_GAME} for pair in pairs))
    if match["ending"] != "played_out":
        return
    seconds = max(match["finished_at"] - match["started_at"], 0) / 1000
    shared = {
        "game": match["game"],
        "seats": len(seats),
        "with_bots": match["with_bots"],
        "matches": sign,
        "seconds": sign * seconds,
        "seconds_squared": sign * seconds**2,
        "moves": sign * match["moves"],
        "moves_squared": sign * match["moves"] ** 2,
    }
    share = sign / (len({seat["side"] for seat in seats if seat["won"]}) or 1)
    rows = [{**shared, "turn_order": s["turn_order"], "wins": share * s["won"]} for s in seats]
    _ADD_TALLY.run(connection, *rows)


def _meeting(mine: Row, theirs: Row, sign: int) -> dict[str, object]:
    if mine["side"] == theirs["side"]:
        outcome = "together"
    elif mine["rank"] == theirs["rank"]:
        outcome = "level"
    else:
        outcome = "ahead" if mine["rank"] < theirs["rank"] else "behind"
    weight = sign if counts_for(mine) and counts_for(theirs) else 0
    counts = {"ahead": 0, "level": 0, "behind": 0, "together": 0, outcome: weight}
    pair = {"player_id": mine["player_id"], "rival_id": theirs["player_id"]}
    return {**pair, "game": mine["game"], **counts}
