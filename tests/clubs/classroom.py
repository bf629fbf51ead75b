"""A club, as its organiser drives it through the API."""

from app.store.database.stamps import now
from tests.support.records import moment
from tests.support.server import Guest, ok


class Classroom:
    def __init__(self, server, *children, language="en", teacher=None):
        self.server, self.teacher = server, teacher or server.guest("Teacher")
        self.id = ok(self.teacher.post("/clubs", name="Class 2B", language=language))["id"]
        self.path = f"/clubs/{self.id}"
        self.children = self.enrol(*children) if children else []

    def enrol(self, *names):
        enrolled = ok(self.teacher.post(f"{self.path}/roster", names=names))["items"]
        return [child["id"] for child in enrolled]

    @property
    def invite(self):
        return ok(self.teacher.get(f"{self.path}/invite"))["invite"]

    def admit(self, guest):
        ok(guest.post("/clubs/join", invite=self.invite))
        return guest

    def remove(self, id, by=None):
        return (by or self.teacher).request("DELETE", f"{self.path}/members/{id}")

    def change(self, id, **changes):
        return self.teacher.request("PATCH", f"{self.path}/members/{id}", json=changes)

    def cards(self):
        cards = ok(self.teacher.get(f"{self.path}/cards"))["items"]
        return {card["player"]["id"]: card for card in cards}

    def show(self, **card):
        return self.server.stranger.post("/sign-in/card", **card)

    def sign_in(self, child):
        return Guest(self.server, ok(self.show(words=self.cards()[child]["words"])))

    def roles(self):
        return {it["name"]: it["role"] for it in ok(self.teacher.get(self.path))["members"]}

    def points(self, **query):
        table = ok(self.teacher.get(f"{self.path}/standings", **query))
        return [(row["rank"], row["name"], row["points"]) for row in table["items"]]


def just_now():
    """As the `at` of a made-up match."""
    return now() - moment("2026-01-01")
