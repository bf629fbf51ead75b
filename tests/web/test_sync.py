"""A sync hears of every change to a match that it was given, and of nothing that it may not see."""

import pytest

from app.store.records.recording import void
from tests.support.server import ok


class Copy:
    """A sync that keeps the names in each match."""

    def __init__(self, reader, **filters):
        self.reader, self.filters, self.after = reader, filters, 0

    def news(self):
        found, page = {}, {"more": True}
        while page["more"]:
            page = ok(self.reader.get("/matches", after=self.after, limit=1, **self.filters))
            found |= {it["id"]: [seat["name"] for seat in it["players"]] for it in page["items"]}
            self.after = page["next"]
        return found


def change(guest, **fields):
    ok(guest.request("PATCH", "/me", json=fields))


@pytest.mark.parametrize("how", ["erased", "private"])
def test_it_hears_that_the_player_whom_it_follows_has_gone(server, books, how):
    eva = server.guest("Eva")
    won, lost = books.finish(eva.id, "bob"), books.finish("bob", eva.id)
    books.finish("bob", "cy")
    both = {won: ["", "bob"], lost: ["bob", ""]}
    expected = [
        (Copy(server.stranger, player=eva.id), both),
        (Copy(server.stranger, player="bob", opponent=eva.id), both),
        (Copy(server.stranger, winner=eva.id), {won: both[won]}),
        (Copy(server.stranger, player="bob", winner=eva.id), {won: both[won]}),
    ]
    for copy, matches in expected:
        assert copy.news().keys() == matches.keys()
    if how == "private":
        change(eva, private=True)
        books.finish(eva.id, "bob")
    else:
        ok(eva.request("DELETE", "/me"))
    for copy, matches in expected:
        assert copy.news() == matches
    assert Copy(server.stranger, player=eva.id).news() == {}


def test_only_those_who_knew_a_child_hear_that_it_was_erased(server, books):
    parent, friend, nosy = (server.guest(name) for name in ("Parent", "Friend", "Nosy"))
    child = ok(parent.post("/me/children", name="Pia"))["id"]
    books.finish("ada", "bob")
    match = books.finish(child, friend.id)
    copies = [Copy(reader, player=child) for reader in (parent, friend, nosy, server.stranger)]
    assert [copy.news() for copy in copies] == [{match: ["Pia", "Friend"]}] * 2 + [{}] * 2
    ok(parent.request("DELETE", "/me", params={"as": child}))
    assert [copy.news() for copy in copies] == [{match: ["", "Friend"]}] * 2 + [{}] * 2


def test_only_a_real_change_resends_matches(server, books):
    eva, copy = server.guest("Eva"), Copy(server.stranger)
    match = books.finish(eva.id, "bob")
    copy.news()
    change(eva, name=" Eva ", private=False)
    assert copy.news() == {}
    for fields, name in (
        ({"name": "Evita"}, "Evita"),
        ({"private": True}, ""),
        ({"private": False}, "Evita"),
    ):
        change(eva, **fields)
        assert copy.news() == {match: [name, "bob"]}


def test_a_voided_win_leaves_the_list_of_wins_and_its_sync_is_told(server, books):
    match, copy = books.finish("ada", "bob"), Copy(server.stranger, winner="ada")
    copy.news()
    books.do(void, match)
    assert books.ids(winner="ada") == books.ids(player="bob", winner="ada") == []
    assert list(copy.news()) == [match]
    assert not any(seat["won"] for seat in books.read(f"/matches/{match}")["players"])
