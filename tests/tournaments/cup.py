"""A tournament, as its organiser drives it through the API."""

from tests.support.server import Client, ok, wait_until
from tests.tables.quiz import OPTIONS


class Cup:
    """Its game is the Quiz unless told, which the first player ends, and the second wins."""

    def __init__(self, server, entrants=0, organiser=None, **settings):
        self.server, self.organiser = server, organiser or server.guest("Teacher")
        usual = {"name": "Cup", "games": ["quiz"], "rounds": 2, "table_size": 3}
        self.code = ok(self.organiser.post("/tournaments", **usual | settings))["code"]
        self.path = f"/tournaments/{self.code}"
        self.guests = {}
        for number in range(entrants):
            self.enter(server.guest(f"Child {number}"))

    def enter(self, guest):
        ok(guest.post(f"{self.path}/entrants"))
        self.guests[guest.id] = guest
        return guest

    def ask(self, method, path="", by=None, **body):
        return (by or self.organiser).request(method, self.path + path, json=body or None)

    def view(self, by=None, **query):
        return ok((by or self.organiser).get(self.path, **query))

    def watch(self, by=None, query=""):
        return Client((by or self.organiser).dial(self.code, query, of="tournaments"))

    def start(self):
        """The new round's tables."""
        return ok(self.ask("POST", "/rounds"))["tables"]

    def sit(self, table):
        """A client for each person, in order of play."""
        return [self.guests[player].connect(table["code"]) for player in table["players"]]

    def finish(self, table):
        first, *others = self.sit(table)
        first.send(type="move", prompt=first.view["prompt"]["id"], option=OPTIONS["end"])
        first.until(lambda view: view["result"])
        for client in (first, *others):
            client.close()

    def play_round(self):
        tables = self.start()
        for table in tables:
            self.finish(table)
        return tables

    def points(self):
        return {row["player"]: row["points"] for row in self.view()["standings"]}

    def wait_for_tables(self):
        wait_until(lambda: not self.view()["unfinished"], "the round's tables")
