"""Finished matches that are written straight to the store, without being played."""

from datetime import UTC, datetime

from app.store.database.schema import players, tables
from app.store.database.stamps import random_id
from app.store.records.recording import recording


def moment(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()) * 1000


def open_books(engine, *people):
    """A table, and players whose ids are their names."""
    with engine.begin() as connection:
        connection.execute(tables.insert(), {"id": 1, "code": "unused", "created_at": 0})
        connection.execute(
            players.insert(), [{"id": p, "name": p, "created_at": 0} for p in people]
        )


def result(*people, ranks=None, teams=None, winners=None, hinted=(), at=0, seconds=60, **match):
    """The id and statements of a match. None is a bot, and seats rank in order unless told."""
    ranks = ranks or range(1, len(people) + 1)
    seats = [
        {
            "seat": seat,
            "player_id": person,
            "bot": None if person else "easy",
            "bot_name": None if person else "Robot",
            "avatar": seat,
            "turn_order": seat,
            "team": teams and teams[seat],
            "rank": ranks[seat],
            "score": 0,
            "won": ranks[seat] == 1 if winners is None else seat in winners,
            "hinted": seat in hinted,
        }
        for seat, person in enumerate(people)
    ]
    at = moment(at) if isinstance(at, str) else moment("2026-01-01") + at
    match = {
        "id": random_id(),
        "table_id": 1,
        "first_entry": 0,
        "last_entry": 0,
        "game": "leader",
        "options": {},
        "rules_version": 1,
        "started_at": at - seconds * 1000,
        "finished_at": at,
        "moves": 48,
        "ending": "played_out",
        "unrated": False,
        "result": {"winners": [seat["seat"] for seat in seats if seat["won"]]},
        **match,
    }
    return match["id"], recording(match, seats)


class Books:
    """Writes to a server's database, and reads from its API as a stranger."""

    def __init__(self, server):
        self.engine = server.app.state.store.engine
        self.get = server.stranger.get
        open_books(self.engine, "ada", "bob", "cy", "di")

    def finish(self, *people, **details):
        id, statements = result(*people, **details)
        self.do(statements)
        return id

    def do(self, statements, *arguments):
        with self.engine.begin() as connection:
            return statements(connection, *arguments)

    def read(self, route, **query):
        response = self.get(route, **query)
        assert response.is_success, response.text
        return response.json()

    def ids(self, **query):
        return [match["id"] for match in self.read("/matches", **query)["items"]]

    def standing(self, player):
        (only,) = self.read(f"/players/{player}/statistics")["games"]
        return only
