"""A club's members see each other, and a sync hears when that begins or ends."""

import pytest

from tests.clubs.classroom import Classroom, just_now
from tests.support.server import ok, problem


class Copy:
    """What a script keeps by syncing: each match's names."""

    def __init__(self, guest, **filters):
        self.guest, self.filters, self.after, self.names = guest, filters, 0, {}
        self.sync()

    def sync(self):
        page = ok(self.guest.get("/matches", after=self.after, limit=200, **self.filters))
        assert not page["more"]
        self.after = page["next"]
        self.names |= {it["id"]: [seat["name"] for seat in it["players"]] for it in page["items"]}
        return self.names


def test_a_child_is_seen_by_the_club_and_by_no_other(server, books):
    room, other = Classroom(server, "Zeb", "Bo"), Classroom(server, "Cy")
    zeb, bo = room.children
    match = books.finish(zeb, None, at=just_now())
    for member in (room.teacher, room.sign_in(bo), room.admit(server.guest("Nonno"))):
        assert ok(member.get(f"/matches/{match}"))["players"][0]["name"] == "Zeb"
        assert ok(member.get("/players/search", name="zeb"))["items"] == [
            {"id": zeb, "name": "Zeb"}
        ]
        assert "Zeb" in member.get("/games/leader/leaderboard", by="wins").text
    for outsider in (server.stranger, other.teacher, other.sign_in(other.children[0])):
        assert ok(outsider.get(f"/matches/{match}"))["players"][0]["name"] == ""
        assert problem(outsider.get(f"/players/{zeb}/statistics")) == (404, "unknown_player")
        assert ok(outsider.get("/matches", player=zeb, after=1))["items"] == []


def test_a_sync_learns_names_on_joining(server, books):
    room, shy = Classroom(server, "Ada"), server.guest("Shy")
    ok(shy.request("PATCH", "/me", json={"private": True}))
    hers, his = (books.finish(id, None, at=just_now()) for id in (room.children[0], shy.id))
    teachers, shys = Copy(room.teacher), Copy(shy)
    assert (teachers.names[his][0], shys.names[hers][0]) == ("", "")
    room.admit(shy)
    assert (teachers.sync()[his][0], shys.sync()[hers][0]) == ("Shy", "Ada")


@pytest.mark.parametrize("parting", ["reader leaves", "player leaves", "erased", "club closes"])
def test_a_sync_forgets_a_name_on_parting_and_learns_of_no_later_match(server, books, parting):
    room = Classroom(server)
    reader, shy = (room.admit(server.guest(name)) for name in ("Reader", "Shy"))
    ok(shy.request("PATCH", "/me", json={"private": True}))
    match = books.finish(shy.id, None, at=just_now())
    whole, filtered = Copy(reader), Copy(reader, player=shy.id)
    assert filtered.names == {match: ["Shy", "Robot"]}
    if parting == "erased":
        ok(shy.request("DELETE", "/me"))
    elif parting == "club closes":
        ok(room.teacher.request("DELETE", room.path))
    else:
        ok(room.remove(reader.id if parting == "reader leaves" else shy.id))
    if parting != "erased":
        books.finish(shy.id, None, at=just_now() + 1)
    assert whole.sync()[match] == ["", "Robot"]
    assert filtered.sync() == {match: ["", "Robot"]}
    # Erasing makes every seat a former one.
    if parting != "erased":
        ok(shy.request("DELETE", "/me"))
    assert list(filtered.sync()) == [match]


def test_two_who_were_never_members_at_once_cannot_follow_each_other(server, books):
    room = Classroom(server)
    gone = room.admit(server.guest("Gone"))
    shy = server.guest("Shy")
    ok(shy.request("PATCH", "/me", json={"private": True}))
    books.finish(shy.id, None, at=just_now())
    ok(room.remove(gone.id))
    ok(room.remove(room.admit(shy).id))
    assert ok(gone.get("/matches", player=shy.id, after=1))["items"] == []
