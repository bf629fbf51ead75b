"""Version 0.1.0 missed closed tables and late results when it erased someone."""

import json

from sqlalchemy import column, func, select, table

from app.store.database.connections import connect, parse_address
from app.store.database.migrations import changing_schema, upgrade
from app.store.database.schema import erasures, sittings, standings
from tests.support.server import serving, wait_until
from tests.support.stored import everything_stored


def seating(code, *people):
    seats = [{"avatar": 6 * place, **who} for place, who in enumerate(people)]
    return {"code": code, "game": "leader", "options": {}, "seats": seats, "host": "bob"}


def write_old_database(address):
    ada, bob = {"player": "ada", "name": "Zebedea"}, {"player": "bob", "name": "Bob"}
    entries = [
        (1, 0, "seating", seating("closed", ada, bob)),
        (1, 1, "remark", {**ada, "text": "Xanadu", "reaction": None}),
        (1, 2, "remark", {**bob, "text": "Bye, Zebedea", "reaction": None}),
        (1, 3, "remark", ["damaged"]),
        (2, 0, "seating", seating("lobby", bob, {"name": "?", "bot": "normal"})),
    ]
    match = {"number": 1, "revision": 1, "id": "late", "table_id": 2, "game": "leader"}
    match |= dict.fromkeys(("first_entry", "last_entry", "rules_version", "moves"), 0)
    match |= {"started_at": 0, "finished_at": 0, "ending": "played_out"}
    match |= {"options": "{}", "result": "{}"}
    match |= dict.fromkeys(("unrated", "with_bots", "rated", "voided"), False)
    seat = {"match_number": 1, "player_id": "cleo", "game": "leader"}
    seat |= dict.fromkeys(("seat", "avatar", "turn_order", "rank", "score", "side"), 0)
    seat |= dict.fromkeys(("won", "taken_over", "hinted", "resigned", "with_bots"), False)
    standing = {"player_id": "cleo", "game": "leader", "mu": 25, "sigma": 8, "position": 1}
    standing |= dict.fromkeys(("matches", "wins", "streak", "best_streak", "rated_matches"), 1)
    people = [("ada", "?", "erased"), ("bob", "Bob", "active"), ("cleo", "?", "erased")]
    rows = {
        "players": [{"id": i, "name": n, "status": s, "created_at": 0} for i, n, s in people],
        "tables": [{"id": i, "code": c, "created_at": 0} for i, c in ((1, "closed"), (2, "lobby"))],
        "closed_tables": [{"table_id": 1, "closed_at": 0}],
        "log": [
            {"table_id": id, "number": n, "kind": kind, "at": 0, "body": json.dumps(body).encode()}
            for id, n, kind, body in entries
        ],
        "matches": [match],
        "match_seats": [seat],
        "standings": [standing],
    }
    engine = connect(parse_address(address))
    with changing_schema(engine) as connection:
        upgrade(connection, "0003")
        for name, its in rows.items():
            connection.execute(table(name, *map(column, its[0])).insert(), its)
        upgrade(connection)
    engine.dispose()


def test_the_upgrade_finishes_them(database, tmp_path):
    write_old_database(database)

    with serving(tmp_path, database=database) as server:
        engine = server.app.state.store.engine

        def rows(query):
            with engine.connect() as connection:
                return connection.execute(query).all()

        wait_until(lambda: not rows(select(erasures)), "the erasures")
        stored = everything_stored(engine)
        assert [word for word in ("Zebedea", "Xanadu", "Bye, ?") if word in stored] == ["Bye, ?"]
        assert sorted(rows(select(sittings))) == [("bob", 1), ("bob", 2)]
        assert rows(select(func.count()).select_from(standings)) == [(0,)]
        lobby = server.stranger.get("/tables/lobby").json()
        assert [seat and seat["name"] for seat in lobby["seats"]] == ["Bob", None]
