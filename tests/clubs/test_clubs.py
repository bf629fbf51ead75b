"""A club's members, what each may do to another, its seasons, and the end of it all."""

from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import func, select

from app.store.database import schema
from app.store.records.recording import void
from tests.clubs.classroom import Classroom, just_now
from tests.support.pages import ITALIAN, read, words
from tests.support.server import ok, problem
from tests.tables.quiz import register
from tests.tournaments.cup import Cup


def test_a_preview_saves_nothing_and_a_list_is_saved_whole_and_once(server):
    room = Classroom(server, "Ada Rossi")
    # Larger than any other body may be, and with a quotation mark that JSON would stumble on.
    file = ("Nome;Cognome\nAda;Rossi\nNoè;Neri\n" + ";\n" * 10_000 + f'"";"{" " * 600}"').encode(
        "cp1252"
    )
    preview = ok(room.teacher.request("POST", f"{room.path}/roster/preview", content=file))
    assert [(it["name"], it["add"]) for it in preview["lines"]] == [
        ("Ada Rossi", False),
        ("Noè Neri", True),
    ]

    def save(*names):
        return room.teacher.post(f"{room.path}/roster", names=names)

    assert problem(save("Bo", "")) == (422, "bad_name")
    assert problem(save("Bo", "ada rossi")) == (409, "name_taken")
    assert problem(save(*map(str, range(499)))) == (409, "club_full")
    assert room.roles() == {"Ada Rossi": "child", "Teacher": "organiser"}
    with ThreadPoolExecutor(4) as taps:
        statuses = sorted(taps.map(lambda _: save("Bo", "Cy").status_code, range(4)))
    assert statuses == [201, 409, 409, 409]
    assert len(room.cards()) == 3


def test_only_an_organiser_renames_a_child_who_stays_private_to_one_club(server):
    room, other = Classroom(server, "Ada", "Bo"), Classroom(server)
    ada = room.sign_in(room.children[0])
    for refused in (
        ada.request("PATCH", "/me", json={"name": "Queen"}),
        ada.request("PATCH", "/me", json={"private": False}),
        ada.post("/clubs/join", invite=other.invite),
        ada.post("/clubs", name="Mine"),
        room.change(ada.id, role="organiser"),
    ):
        assert problem(refused) == (403, "on_a_roster")
    assert problem(room.remove(ada.id, by=ada)) == (403, "not_club_organiser")
    assert problem(other.change(ada.id, name="Queen")) == (404, "unknown_member")
    assert problem(room.change(ada.id, name="bo")) == (409, "name_taken")
    assert 'data-task="rename"' not in read(server, "/me", **ada.headers)
    ok(ada.request("PATCH", "/me", json={"name": "Ada", "avatar": 3}))
    ok(room.change(ada.id, name="Ada R."))
    assert ok(ada.get("/me")) == {"id": ada.id, "name": "Ada R.", "avatar": 3}


def test_an_organiser_can_only_remove_someone_with_their_own_identity(server):
    room = Classroom(server)
    nonno = server.guest("Nonno")
    pia = ok(nonno.post("/me/children", name="Pia"))["id"]
    ok(nonno.post(f"/clubs/join?as={pia}", invite=room.invite))
    assert room.roles() == {"Nonno": "member", "Pia": "member", "Teacher": "organiser"}
    for id in (nonno.id, pia):
        for refused in (
            room.change(id, name="Renamed"),
            room.teacher.post(f"{room.path}/cards/{id}"),
            room.teacher.get(f"{room.path}/members/{id}/data"),
        ):
            assert problem(refused) == (403, "own_identity")
    assert room.cards() == {}
    ok(room.remove(pia, by=nonno))
    ok(room.remove(nonno.id))
    assert problem(nonno.get(room.path)) == (404, "unknown_club")
    assert [child["name"] for child in ok(nonno.get("/me/children"))["items"]] == ["Pia"]
    old = room.invite
    ok(room.teacher.post(f"{room.path}/invite"))
    assert problem(nonno.post("/clubs/join", invite=old)) == (404, "unknown_invite")


def test_a_club_always_has_an_organiser(server):
    room = Classroom(server)
    teacher, helper = room.teacher, room.admit(server.guest("Helper"))
    assert problem(room.remove(teacher.id)) == (409, "last_organiser")
    assert problem(room.change(teacher.id, role="member")) == (409, "last_organiser")
    ok(room.change(helper.id, role="organiser"))
    room.admit(helper)
    ok(room.remove(teacher.id))
    assert [club["role"] for club in ok(helper.get("/clubs"))["items"]] == ["organiser"]


def test_the_seasons_table_adds_up_places_across_games(server, books):
    room = Classroom(server, "Ada", "Bo", "Cy")
    ada, bo, cy = room.children
    books.finish(ada, bo, cy, at=just_now())
    books.finish(bo, None, None, ada, None, game="tana", at=just_now())
    books.finish(cy, ada, teams=[0, 0], ranks=[1, 1], winners=[], at=just_now())
    # None of these counts: against bots, against an outsider, called off, voided, and too early.
    books.finish(cy, None, at=just_now())
    books.finish(cy, "di", at=just_now())
    books.finish(cy, ada, ending="abandoned", at=just_now())
    books.do(void, books.finish(cy, ada, at=just_now()))
    books.finish(cy, ada, at=just_now() - 60_000)
    first = [(1, "Bo", 50 + 100), (2, "Ada", 100 + 25), (3, "Cy", 0)]
    assert room.points() == first
    assert "Bo 2 1 150" in words(read(server, room.path, **room.teacher.headers, **ITALIAN))

    ok(room.teacher.post(f"{room.path}/seasons"))
    assert room.points() == []
    books.finish(cy, ada, ranks=[1, 1], at=just_now())
    assert room.points() == [(1, "Ada", 50), (1, "Cy", 50)]
    assert room.points(season=1) == first
    missing = room.teacher.get(f"{room.path}/standings", season=3)
    assert problem(missing) == (404, "unknown_season")


def test_a_tournaments_tables_count_once_and_as_corrected(server, monkeypatch):
    register(monkeypatch)
    room = Classroom(server, "Ada", "Bo", "Cy")
    cup = Cup(server, organiser=room.teacher, club=room.id)
    for child in room.children:
        cup.enter(room.sign_in(child))
    (table,) = cup.play_round()
    ranks = [3 - room.children.index(player) for player in table["players"]]
    ok(cup.ask("PUT", "/rounds/1/tables/1/result", ranks=ranks))
    assert room.points() == [(1, "Cy", 100), (2, "Bo", 50), (3, "Ada", 0)]
    assert f'href="{cup.path}"' in read(server, room.path, **room.teacher.headers)
    ok(room.teacher.post(f"{room.path}/seasons"))
    assert room.points() == []


def test_points_won_against_someone_who_leaves_are_kept(server, books):
    room = Classroom(server, "Ada", "Bo")
    (ada, bo), nonno = room.children, room.admit(server.guest("Nonno"))
    for loser in (bo, nonno.id):
        books.finish(ada, loser, at=just_now())
        ok(room.remove(loser))
    assert room.points() == [(1, "Ada", 200)]


def test_a_download_has_the_clubs_and_no_card(server):
    room = Classroom(server, "Ada")
    ((ada, card),) = room.cards().items()
    download = room.teacher.get(f"{room.path}/members/{ada}/data")
    assert ok(download)["player"]["name"] == "Ada"
    assert [(it["name"], it["role"]) for it in ok(download)["clubs"]] == [("Class 2B", "child")]
    assert card["words"] not in download.text
    assert ok(room.teacher.get("/me/data"))["clubs"][0]["role"] == "organiser"


def rows_about(books, column, value):
    count = select(func.count()).where(column == value)
    return books.do(lambda connection: connection.scalar(count))


def test_the_children_go_with_the_club_or_its_last_organiser_and_nobody_else_does(server, books):
    for ending in ("/clubs/{}", "/me"):
        room = Classroom(server, "Ada")
        (card,) = room.cards().values()
        ada, nonno = room.sign_in(room.children[0]), room.admit(server.guest("Nonno"))
        match = books.finish(ada.id, nonno.id, at=just_now())
        ok(room.teacher.request("DELETE", ending.format(room.id)))
        assert problem(ada.get("/me")) == (401, "bad_token")
        assert problem(room.show(words=card["words"])) == (401, "bad_card")
        assert [it["name"] for it in ok(nonno.get(f"/matches/{match}"))["players"]] == ["", "Nonno"]
        assert ok(nonno.get("/clubs"))["items"] == []
        assert rows_about(books, schema.clubs.c.id, room.id) == 0
        assert rows_about(books, schema.club_cards.c.player_id, ada.id) == 0


def test_a_club_outlives_one_of_two_organisers(server, books):
    room = Classroom(server, "Ada")
    gone = room.admit(server.guest("Helper"))
    ok(room.change(gone.id, role="organiser"))
    ok(gone.request("DELETE", "/me"))
    assert room.roles() == {"Ada": "child", "Teacher": "organiser"}
    assert rows_about(books, schema.former_members.c.player_id, gone.id) == 0


def test_the_organisers_pages_send_everyone_else_away(server):
    room = Classroom(server, "Ada")
    for page in ("manage", "cards"):
        for guest in (server.stranger, room.sign_in(room.children[0])):
            sent = server.http.get(f"{room.path}/{page}", headers=guest.headers)
            assert (sent.status_code, sent.headers["location"]) == (303, room.path)


def test_names_stay_text_on_every_page(server):
    room = Classroom(server, "<i>Ada")
    ok(room.teacher.request("PATCH", room.path, json={"name": "<i>Club"}))
    for path in ("/clubs", "/me", *(room.path + end for end in ("", "/manage", "/cards"))):
        page = read(server, path, **room.teacher.headers, **ITALIAN)
        assert "&lt;i&gt;Club" in page
        assert "<i>Club" not in page
        assert "<i>Ada" not in page
