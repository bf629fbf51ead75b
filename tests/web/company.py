"""Friends who are seated over HTTP and then play by socket, as scripts do."""

from tests.support.server import ok


class Friends:
    """Ada, who hosts and leads, and the others in order, in a match that has just been dealt."""

    def __init__(self, server, people=2, bots=0, game="leader", away=(), house=None, **options):
        self.server = server
        self.guests = [server.guest(name) for name in ("Ada", "Bob", "Cy", "Di")[:people]]
        self.host = self.guests[0]
        self.code = self.host.open_table(game, *self.guests[1:], bots=bots, **options)
        self.route = f"/tables/{self.code}"
        self.set(**house or {})
        self.match = self.host.start(self.code)
        self.clients = [self.connect(seat) for seat in range(people) if seat not in away]

    def connect(self, seat):
        return self.guests[seat].connect(self.code)

    def set(self, **house):
        ok(self.host.request("PATCH", self.route, json={"house": house}))

    def vacate(self, seat, by=0):
        return self.guests[by].request("DELETE", f"{self.route}/seats/{seat}")

    def reload(self):
        """Everyone connects again, to a table that is read from its log."""
        for client in self.clients:
            client.close()
        self.server.app.state.cache.live.clear()
        self.clients = [self.connect(seat) for seat in range(len(self.guests))]
        return self.clients

    def record(self):
        return ok(self.host.get(f"/matches/{self.match}"))

    def standing(self, seat):
        """Their matches, and their rating if they have one."""
        games = ok(self.host.get(f"/players/{self.guests[seat].id}/statistics"))["games"]
        return (games[0]["matches"], games[0]["rating"]) if games else (0, None)


def told(client, **wanted):
    """Wait until the table's summary has these values."""
    return client.until(lambda view: wanted.items() <= view["table"].items())


def goes_away(leaver, witness):
    seat = leaver.view["seat"]
    leaver.close()
    witness.catch_up()
    witness.until(lambda view: not view["table"]["seats"][seat]["present"])
